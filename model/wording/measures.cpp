#include "model/wording/measures.h"

#include "model/base/quantity.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {

std::vector<Yardstick> measuresFor(const Settings& settings) {
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    const Plan plan = compilePlan(settings);
    const Yardstick failing{fmt::format("Reads or writes {}, at worst", words.failing),
                            [](const Report& report) { return report.worst.failedShare; }, formatPercent, 0.05};
    const Yardstick lag{fmt::format("{}, at worst", words.lag), [](const Report& report) { return report.worst.lagS; },
                        formatDuration, 1};
    const Yardstick dollars{"Cost a month", [](const Report& report) { return report.units.bill.usd; }, formatDollars,
                            1};
    const Yardstick requests{"Cost in store requests",
                             [](const Report& report) { return report.store.readsPerS + report.store.writesPerS; },
                             [](double perS) { return formatCount(perS) + " /s"; }, 1};
    std::vector<Yardstick> all{
        words.lag.empty() ? failing : lag,
        {fmt::format("Hottest {}", words.shard), [](const Report& report) { return report.worst.load; }, formatPercent,
         1, false, healthyLoad},
        {"Latency, p99", [](const Report& report) { return std::max(report.reads.p99Ms, report.writes.p99Ms) / 1000; },
         formatDuration, 0.01, true},
        {"Fan-out of a read", [](const Report& report) { return report.store.widestFanOut; },
         [](double keys) { return formatCount(keys) + "×"; }, 10, true},
        isBilledByUnit(settings.cluster.kind) ? dollars : requests};
    const auto grows = [](const Source& key) { return !isOneItem(key.data()); };
    if (plan.contents.mostMb != never && std::ranges::any_of(hotKeysOf(settings), grows))
        all.push_back({"Largest stored key",
                       [](const Report& report) {
                           return std::ranges::max(report.hotKeys, {}, &HotKeyReport::largestNameMb).largestNameMb;
                       },
                       formatMegabytes, plan.contents.mostMb, true, plan.contents.mostMb});
    return all;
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

std::string safeRangeOf(const Setting& setting, const std::vector<SweepPoint>& points) {
    const auto isSafe = std::mem_fn(&SweepPoint::isSafe);
    if (std::ranges::none_of(points, isSafe))
        return "Healthy at none of these values.";
    if (std::ranges::all_of(points, isSafe))
        return "Healthy at all of these values.";
    std::vector<std::string> ranges;
    for (auto first = std::ranges::find_if(points, isSafe); first != points.end();) {
        const auto end = setting.isNumber() ? std::find_if_not(first, points.end(), isSafe) : first + 1;
        ranges.push_back(end - first == 1 ? "at " + setting.format(first->value)
                                          : fmt::format("from {} to {}", setting.format(first->value),
                                                        setting.format(std::prev(end)->value)));
        first = std::find_if(end, points.end(), isSafe);
    }
    if (ranges.size() > 1)
        ranges.back().insert(0, "and ");
    return fmt::format("Healthy {}.", fmt::join(ranges, ", "));
}

} // namespace hotlab
