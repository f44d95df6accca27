#include "model/results/key_rates.h"

#include "model/base/zipf.h"
#include "model/results/inspect.h"
#include "model/results/report.h"
#include "model/results/totals.h"
#include "model/traffic/key_groups.h"

#include <algorithm>

namespace hotlab {

KeyRates ratesOf(const Run& run, const Instant& now, Span span, const std::string& key) {
    const NamedKey named = keyNamed(now.settings, key);
    const Workload& workload = named.source.workload();
    KeyRates rates;
    rates.hotKey = named.source.isHot() ? std::optional(named.source.number) : std::nullopt;
    rates.source = named.source.number;
    rates.rank = named.rank;
    const std::vector<KeyGroup> groups = now.grouping.groupsOf(now.settings);
    const auto group = std::ranges::find_if(groups, [&](const KeyGroup& keys) {
        return keys.source == rates.source &&
               (keys.hotKey || (rates.rank >= keys.firstRank && rates.rank < keys.firstRank + keys.keys));
    });
    if (group == groups.end())
        return rates;
    const auto index = static_cast<std::size_t>(group - groups.begin());
    rates.group = index;
    rates.salted = group->salted;
    rates.inBand = group->keys > 1;

    // A far band's share can round to 0 under a steep skew.
    rates.partOfGroup =
        rates.inBand && group->share > 0 ? Zipf(workload.keys, workload.skew).shareOf(rates.rank) / group->share : 1;
    const std::span<const Frame> frames = run.framesIn(span);
    double seconds = 0;
    for (const Frame& frame : frames)
        seconds += frame.tally->seconds * partCovered(frame, span);
    for (const Frame& frame : frames)
        rates.perS.add(frame.tally->flows[index], rates.partOfGroup * partCovered(frame, span) / seconds);
    return rates;
}

} // namespace hotlab
