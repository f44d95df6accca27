#include "model/wording/measures.h"

#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {

std::vector<ComparedFigure> measuresFor(const Settings& settings) {
    const Kind kind = settings.cluster.kind;
    std::vector<ComparedFigure> all{
        vocabularyOf(kind).lag.empty() ? ComparedFigure{figureAt("/worst/failed_share"), 0.05}
                                       : ComparedFigure{figureAt("/worst/lag_s"), 1},
        {figureAt("/worst/load"), 1, false, healthyLoad},
        {figureAt("/reads_or_writes/p99_ms"), 10, true},
        {figureAt("/store/widest_fan_out"), 10, true},
        {figureAt(isBilledByUnit(kind) ? "/dynamodb/usd_per_month" : "/store/requests_per_s"), 1}};
    const auto grows = [](const Source& key) { return !isOneItem(key.data()); };
    if (const double mostMb = compilePlan(settings).contents.mostMb;
        mostMb != never && std::ranges::any_of(hotKeysOf(settings), grows))
        all.push_back({figureAt("/store/largest_name_mb"), mostMb, true, mostMb});
    for (ComparedFigure& measure : all)
        measure.label = measure.figure.label(kind);
    return all;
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
