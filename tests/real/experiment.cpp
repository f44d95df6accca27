#include "tests/real/experiment.h"

#include "model/advice/advisor.h"
#include "model/base/zipf.h"
#include "model/results/simulate.h"
#include "model/scenario/timeline.h"

#include <algorithm>
#include <fmt/format.h>
#include <poll.h>

namespace hotlab::real {

std::string saltedName(const std::string& key, const Salt& salt, std::uint64_t number) {
    return salt.n == 1 || (number == 0 && salt.keepsOldName) ? key : fmt::format("{}{}{}", key, salt.separator, number);
}

Fix advisedSalts(const Scenario& scenario) {
    const auto isOfSalts = [](const Assignment& assignment) {
        return assignment.pointer.starts_with("/mitigations/salt/");
    };
    for (const Fix& fix : advise(scenario, {.writesAtRisk = 0, .shards = scenario.start.cluster.shards}).fixes)
        if (fix.kind == Fix::Kind::Sure && std::ranges::all_of(fix.set, isOfSalts))
            return fix;
    throw std::runtime_error("the advisor offers no salts alone");
}

Findings findingsOnAFix(const std::string& words, const Scenario& unfixed, double atS,
                        const std::function<std::vector<Arrival>(const Scenario&)>& drive) {
    const Fix fix = advisedSalts(unfixed);
    Scenario scenario = unfixed;
    scenario.changes.push_back({atS, 0, fix.set});
    const std::vector<Arrival> arrivals = drive(scenario);
    const Span before{atS / 2, atS - 1};
    const Span end{scenario.start.durationS - 10, scenario.start.durationS};
    const auto failures = std::ranges::count_if(
        arrivals, [&](const Arrival& arrival) { return arrival.failed && arrival.atS >= end.fromS; });
    const Report atTheEnd = predictionFor(scenario, end);
    return {{words + ": the hot key's writes that fail", failedShareOf(arrivals, true, before),
             predictionFor(scenario, before).hotKeys[0].writes.failedShare},
            recoveryOf(fmt::format("the same: recovery, after the advice \"{}\"", fix.title), arrivals, scenario, atS),
            {fmt::format("the same: failed writes, {} to {} s after that advice", end.fromS - atS, end.toS - atS),
             static_cast<double>(failures),
             std::round(atTheEnd.writes.failedShare * atTheEnd.writes.perS * end.lengthS()), Finding::Unit::Count}};
}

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
        const Salt& salt = now.families[0].mitigations.salt;
        if (uniform() * perS >= key.writesPerS)
            arrivals.push_back({timeS, backgroundKey(Workload().keyPrefix, zipf.rankAt(uniform()))});
        else
            arrivals.push_back({timeS, saltedName(key.key, salt, random() % salt.n), true});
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

Finding recoveryOf(std::string what, const std::vector<Arrival>& arrivals, const Scenario& scenario, double fromS) {
    Finding recovery{std::move(what), 0, 0, Finding::Unit::Seconds};
    for (const Arrival& arrival : arrivals)
        if (arrival.failed)
            recovery.measured = std::max(0.0, arrival.atS - fromS);
    const std::shared_ptr<const Run> run = simulate(scenario, {.engine = EngineChoice::Fluid});
    for (const Frame& frame : run->frames)
        if (hotlab::failedShareOf(frame.tally->traffic.front().sums) > 0.1)
            recovery.predicted = std::max(0.0, frame.span.toS - fromS);
    return recovery;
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
