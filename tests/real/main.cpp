// Holds the model against a real Redis cluster and a real Postgres. Exits with status 1 if any figure is off.

#include "tests/real/experiment.h"

#include <QCoreApplication>
#include <fmt/format.h>
#include <future>

int main(int argc, char** argv) try {
    using namespace hotlab::real;
    const QCoreApplication application(argc, argv);
    fmt::print(stderr, "Driving Redis and Postgres on the loopback address, for about three minutes.\n");
    // The servers mostly sleep, so the experiments can run side by side.
    std::vector<std::future<Findings>> experiments;
    for (const auto experiment : {redisLoads, redisSpike, redisSpikeWithRetries, redisFix, postgresRows, postgresFix})
        experiments.push_back(std::async(std::launch::async, experiment));
    // These keep the processors busy, so they wait until the others have ended.
    for (const auto experiment : {redisRollout, postgresRollout})
        experiments.push_back(std::async(std::launch::deferred, experiment));
    bool allAgree = true;
    fmt::print("| Figure | Measured | Predicted |\n|---|---|---|\n");
    for (std::future<Findings>& experiment : experiments)
        for (const Finding& finding : experiment.get()) {
            const auto text = [&](double value) {
                if (finding.unit == Finding::Unit::Count)
                    return fmt::format("{:.0f}", value);
                return finding.unit == Finding::Unit::Share ? fmt::format("{:.1f}%", 100 * value)
                                                            : fmt::format("{:.1f} s", value);
            };
            fmt::print("| {} | {} | {}{} |\n", finding.what, text(finding.measured), text(finding.predicted),
                       finding.agrees() ? "" : ": **missed**");
            allAgree = allAgree && finding.agrees();
        }
    return allAgree ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "hotlab_real: %s\n", error.what());
    return 2;
}
