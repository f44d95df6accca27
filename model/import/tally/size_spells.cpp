#include "model/import/tally/size_spells.h"

#include "model/systems/system.h"

#include <algorithm>

namespace hotlab {
namespace {

/// Steps are joined into this many windows at most, and into fewer so that each has enough requests for a mean.
constexpr std::size_t mostSizeWindows = 2880;
constexpr double requestsForAMean = 100;
/// By which a window's cost must exceed what the most requests in a window would cost at the overall mean.
constexpr double notablyLarger = 1.25;

Sizes sumOfSizes(std::span<const Sizes> windows) {
    Sizes sum;
    for (const Sizes& window : windows)
        sum.add(window);
    return sum;
}

std::optional<SizeSpell> spellIn(std::span<const Sizes> fine, double Sizes::*cost) {
    const auto meanOf = [&](const Sizes& sizes) { return sizes.requests > 0 ? sizes.*cost / sizes.requests : 0; };
    const Sizes all = sumOfSizes(fine);
    const auto joined = static_cast<std::size_t>(
        std::ceil(requestsForAMean / std::max(std::ranges::max(fine, {}, &Sizes::requests).requests, 0.01)));
    std::vector<Sizes> windows;
    for (std::size_t at = 0; at < fine.size(); at += joined)
        windows.push_back(sumOfSizes(fine.subspan(at, std::min(joined, fine.size() - at))));
    const auto peak = std::ranges::max_element(windows, {}, cost);
    if ((*peak).*cost <= notablyLarger * meanOf(all) * std::ranges::max(windows, {}, &Sizes::requests).requests)
        return std::nullopt;
    const auto isUsual = [&](const Sizes& window) { return meanOf(window) < 0.8 * meanOf(*peak); };
    const auto first = std::find_if(std::make_reverse_iterator(peak), windows.rend(), isUsual).base();
    const auto last = std::find_if(peak, windows.end(), isUsual);
    const auto shareAt = [&](auto window) {
        return std::min(1.0, static_cast<double>(window - windows.begin()) * static_cast<double>(joined) /
                                 static_cast<double>(fine.size()));
    };
    return SizeSpell{shareAt(first), shareAt(last), sumOfSizes({first, last})};
}

} // namespace

std::vector<PerOp<SizesOverTime>> sizesOverTimeOf(const SampleLog& log, const TimeGrid& grid,
                                                  std::span<const std::uint16_t> curveOfKey, std::size_t curves) {
    const std::size_t windows = std::min(grid.shares.size(), mostSizeWindows);
    std::vector<PerOp<std::shared_ptr<std::vector<Sizes>>>> sizes(curves);
    log.forEach([&](const KeySample& sample) {
        if (sample.sizeCode == 0 || !sample.hasTime() || !grid.holds(sample))
            return;
        const Op op = opOf(sample.side);
        std::shared_ptr<std::vector<Sizes>>& its = sizes[curveOfKey[sample.key]][op];
        if (!its)
            its = std::make_shared<std::vector<Sizes>>(windows);
        (*its)[grid.windowOf(sample, windows)].add(Sizes::of(sample.amount, sample.bytes(), op));
    });
    std::vector<PerOp<SizesOverTime>> all;
    all.reserve(curves);
    for (const auto& ofCurve : sizes)
        all.push_back({ofCurve[Read], ofCurve[Write]});
    return all;
}

PerOp<std::optional<SizeSpell>> sizeSpellsOf(const KeyFacts& facts, Kind kind) {
    PerOp<std::optional<SizeSpell>> spells;
    for (const Op op : bothOps)
        if (facts.sizesOverTime[op] && facts.sizes[op].requests > 0)
            spells[op] = spellIn(*facts.sizesOverTime[op], isBilledByUnit(kind) ? &Sizes::units : &Sizes::bytes);
    return spells;
}

} // namespace hotlab
