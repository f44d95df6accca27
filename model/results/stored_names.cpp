#include "model/results/stored_names.h"

#include "model/scenario/timeline.h"
#include "model/traffic/key_names.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr int listedRanks = 300;
constexpr double mostNamesOfAKey = 20000;

GroupLoads meanOf(GroupLoads loads, double seconds) {
    for (const Op op : bothOps) {
        loads.stored[op] /= seconds;
        loads.cached[op] /= seconds;
    }
    return loads;
}

} // namespace

Instant::Instant(const Run& run, double atS)
    : frame(&run.frameAt(atS)),
      timeS(std::clamp(atS, frame->span.fromS, std::max(frame->span.fromS, frame->span.toS - 2 * instantS))),
      settings(settingsAt(run.scenario, timeS)) {}

Naming Instant::namingOf(std::optional<std::size_t> hotKey, bool salted) const {
    if (hotKey)
        return namingAt(settings, settings.workload.hotKeys[*hotKey].timestamp, frame->snapshot.salts[*hotKey], timeS);
    return namingAt(settings, false, SaltHistory().at(settings.mitigations, salted, timeS), timeS);
}

void forEachStoredName(const Run& run, double timeS, const std::function<void(const StoredName&)>& visit) {
    const Instant now(run, timeS);
    const Tally& tally = now.frame->tally;
    const std::vector<KeyGroup> groups = keyGroupsOf(now.settings);
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const KeyGroup& group = groups[index];
        const Naming naming = now.namingOf(group.hotKey, group.salted);
        const double names = static_cast<double>(std::max(1, group.firstRank + group.keys - 1)) * naming.salts.asked();
        if (group.keys == 0 || group.firstRank > listedRanks || (!group.hotKey && names > mostNamesOfAKey))
            continue;
        forEachKey(now.settings, now.frame->snapshot.layout(), group, naming, [&](KeyNames& keyNames, double keyShare) {
            keyNames.forEachLoad(meanOf(tally.groups[index], tally.seconds), keyShare,
                                 names * naming.buckets.count() <= mostNamesOfAKey,
                                 [&](const std::string& name, int place, PerOp<double> load) {
                                     visit({name, group.hotKey, place, load});
                                 });
        });
    }
}

} // namespace hotlab
