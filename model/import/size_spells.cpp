#include "model/import/size_spells.h"

#include <algorithm>

namespace hotlab {
namespace {

/// Steps are joined into this many windows at most, and into fewer so that each has enough requests for a mean.
constexpr std::size_t mostSizeWindows = 2880;
constexpr double requestsForAMean = 100;
/// By which a window's mean size, and its bytes, must exceed what the overall mean gives.
constexpr double notablyLarger = 1.25;

Sizes sumOfSizes(std::span<const Sizes> windows) {
    Sizes sum;
    for (const Sizes& window : windows)
        sum.add(window);
    return sum;
}

std::optional<SizeSpell> spellIn(std::span<const Sizes> fine, Op op) {
    const Sizes all = sumOfSizes(fine);
    const auto joined = static_cast<std::size_t>(
        std::ceil(requestsForAMean / std::max(std::ranges::max(fine, {}, &Sizes::requests).requests, 0.01)));
    std::vector<Sizes> windows;
    for (std::size_t at = 0; at < fine.size(); at += joined)
        windows.push_back(sumOfSizes(fine.subspan(at, std::min(joined, fine.size() - at))));
    const auto peak = std::ranges::max_element(windows, {}, &Sizes::bytes);
    if (peak->bytes <= notablyLarger * all.meanBytes() * std::ranges::max(windows, {}, &Sizes::requests).requests)
        return std::nullopt;
    const auto isUsual = [&](const Sizes& window) { return window.meanBytes() < 0.8 * peak->meanBytes(); };
    const auto first = std::find_if(std::make_reverse_iterator(peak), windows.rend(), isUsual).base();
    const auto last = std::find_if(peak, windows.end(), isUsual);
    const auto shareAt = [&](auto window) {
        return std::min(1.0, static_cast<double>(window - windows.begin()) * static_cast<double>(joined) /
                                 static_cast<double>(fine.size()));
    };
    return SizeSpell{shareAt(first), shareAt(last), op, sumOfSizes({first, last})};
}

} // namespace

std::vector<std::optional<SizeSpell>> sizeSpellsOf(const SampleLog& log, const TimeGrid& grid,
                                                   std::span<const std::uint16_t> curveOfKey, std::size_t curves) {
    const std::size_t steps = grid.shares.size();
    const std::size_t windows = std::min(steps, mostSizeWindows);
    std::vector<PerOp<std::vector<Sizes>>> sizes(curves, {std::vector<Sizes>(windows), std::vector<Sizes>(windows)});
    log.forEach([&](const KeySample& sample) {
        if (sample.sizeCode > 0 && sample.hasTime() && grid.holds(sample))
            sizes[curveOfKey[sample.key]][opOf(sample.side)][grid.stepOf(sample) * windows / steps].add(
                Sizes::of(sample.amount, sample.bytes(), opOf(sample.side)));
    });
    std::vector<std::optional<SizeSpell>> spells;
    for (const PerOp<std::vector<Sizes>>& ofCurve : sizes) {
        const std::optional<SizeSpell> ofWrites = spellIn(ofCurve[Write], Write);
        spells.push_back(ofWrites ? ofWrites : spellIn(ofCurve[Read], Read));
    }
    return spells;
}

} // namespace hotlab
