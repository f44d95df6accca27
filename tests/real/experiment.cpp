#include "tests/real/experiment.h"

#include "model/base/zipf.h"
#include "model/results/simulate.h"
#include "model/scenario/timeline.h"

#include <fmt/format.h>
#include <poll.h>

namespace hotlab::real {

std::vector<Arrival> arrivalsOf(const Scenario& scenario) {
    std::mt19937_64 random(std::random_device{}());
    const auto uniform = [&] { return std::uniform_real_distribution<>()(random); };
    const Zipf zipf(scenario.start.families[0].workload.keys, scenario.start.families[0].workload.skew);
    Timeline timeline(scenario);
    std::vector<Arrival> arrivals;
    for (double timeS = 0; timeS < scenario.start.durationS;) {
        timeline.advanceTo(timeS);
        const Settings& now = timeline.settings();
        const HotKey& key = now.families[0].workload.hotKeys.front();
        const double perS = key.writesPerS + now.families[0].workload.writesPerS;
        const int salts = now.families[0].mitigations.salt.n;
        if (uniform() * perS >= key.writesPerS)
            arrivals.push_back({timeS, backgroundKey(Workload().keyPrefix, zipf.rankAt(uniform()))});
        else
            arrivals.push_back({timeS, salts > 1 ? fmt::format("{}#{}", key.key, random() % salts) : key.key, true});
        timeS += std::exponential_distribution<>(perS)(random);
    }
    return arrivals;
}

double failedShareOf(const std::vector<Arrival>& arrivals, bool ofHotKey, Span span) {
    double asked = 0;
    double failed = 0;
    for (const Arrival& arrival : arrivals)
        if (arrival.isHot == ofHotKey && arrival.atS >= span.fromS && arrival.atS < span.toS) {
            ++asked;
            failed += arrival.failed ? 1 : 0;
        }
    return failed / asked;
}

Report predictionFor(const Scenario& scenario, Span span) {
    return reportOn(*simulate(scenario, {.span = span, .engine = EngineChoice::Fluid}), span);
}

void waitForAny(const std::vector<int>& sockets) {
    std::vector<pollfd> polled;
    polled.reserve(sockets.size());
    for (const int socket : sockets)
        polled.push_back({socket, POLLIN, 0});
    poll(polled.data(), polled.size(), 1);
}

} // namespace hotlab::real
