#include "model/analysis/measures.h"

#include "model/analysis/vocabulary.h"
#include "model/scenario/quantity.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {

std::vector<Yardstick> measuresFor(Kind kind) {
    const Vocabulary& words = vocabularyOf(kind);
    const Yardstick failing{fmt::format("Reads or writes {}, at worst", words.failing), worstFailedShare, formatPercent,
                            0.05};
    const Yardstick lag{"Consumer lag", [](const Report& report) { return report.store.lagS; }, formatDuration, 1};
    const Yardstick dollars{"Cost a month", [](const Report& report) { return report.dynamodb.usdPerMonth; },
                            formatDollars, 1};
    const Yardstick requests{"Cost in store requests",
                             [](const Report& report) { return report.store.readsPerS + report.store.writesPerS; },
                             [](double perS) { return formatCount(perS) + " /s"; }, 1};
    return {words.lags ? lag : failing,
            {fmt::format("Hottest {}", words.shard),
             [](const Report& report) { return std::max(report.load.peak, report.dynamodb.indexLoad); }, formatPercent,
             1, false, healthyLoad},
            {"Latency, p99",
             [](const Report& report) { return std::max(report.reads.p99Ms, report.writes.p99Ms) / 1000; },
             formatDuration, 0.01, true},
            {"Fan-out of a read", [](const Report& report) { return report.store.widestFanOut; },
             [](double keys) { return formatCount(keys) + "×"; }, 10, true},
            words.metered ? dollars : requests};
}

double worstFailedShare(const Report& report) {
    return std::max(report.reads.failedShare, report.writes.failedShare);
}

double failedShareOfAll(const TrafficReport& traffic) {
    const double perS = traffic.reads.perS + traffic.writes.perS;
    const double failedPerS =
        traffic.reads.perS * traffic.reads.failedShare + traffic.writes.perS * traffic.writes.failedShare;
    return perS > 0 ? failedPerS / perS : 0;
}

std::string verdictTitle(VerdictKind kind) {
    std::string title = capitalized(nameOf(kind));
    std::ranges::replace(title, '_', ' ');
    return title;
}

} // namespace hotlab
