#include "model/results/stored_names.h"

#include "model/scenario/timeline.h"
#include "model/traffic/key_names.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr int listedRanks = 300;
constexpr double mostNamesOfAKey = 20000;

GroupLoads meanOf(const GroupLoads& sums, double seconds, Dimension dimension) {
    GroupLoads loads;
    loads.add(sums, 1 / seconds);
    return dimension == Dimension::LockTime ? GroupLoads{.stored = {0, loads.locked}} : loads;
}

} // namespace

Instant::Instant(const Run& run, double atS)
    : frame(&run.frameAt(atS)),
      timeS(std::clamp(atS, frame->span.fromS, std::max(frame->span.fromS, frame->span.toS - 2 * instantS))),
      settings(settingsAt(run.scenario, timeS)), grouping(run.scenario) {}

Naming Instant::namingOf(const Source& source, bool salted, std::optional<std::size_t> group) const {
    const Mitigations& mitigations = source.mitigations();
    Naming naming = namingAt(
        source, source.isHot() ? frame->snapshot.salts[source.number] : SaltHistory().at(mitigations, salted, timeS),
        timeS);
    // A background key that is not given its group reads as the top one does.
    if (const std::vector<double>& buckets = frame->snapshot.buckets;
        !buckets.empty() && mitigations.bucket.read == BucketRead::Latest)
        naming.buckets.first =
            naming.buckets.last + 1 - std::llround(buckets[group.value_or(grouping.groupOfSource(source.number))]);
    return naming;
}

void forEachStoredName(const Run& run, double timeS, const std::function<void(const StoredName&)>& visit,
                       Dimension dimension) {
    const Instant now(run, timeS);
    const Tally& tally = *now.frame->tally;
    const std::vector<KeyGroup> groups = now.grouping.groupsOf(now.settings);
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const KeyGroup& group = groups[index];
        const Source source = sourceAt(now.settings, group.source);
        const Naming naming = now.namingOf(source, group.salted, index);
        const double names = static_cast<double>(std::max(1, group.firstRank + group.keys - 1)) * naming.salts.asked();
        if (group.keys == 0 || group.firstRank > listedRanks / std::ssize(now.settings.families) ||
            (!group.hotKey && names > mostNamesOfAKey))
            continue;
        forEachKey(source, now.frame->snapshot.layout(), group, naming, [&](KeyNames& keyNames, double keyShare) {
            keyNames.forEachLoad(meanOf(tally.groups[index], tally.seconds, dimension), keyShare,
                                 names * naming.buckets.count() <= mostNamesOfAKey,
                                 [&](const std::string& name, int place, PerOp<double> load) {
                                     visit({name, group.hotKey, place, load});
                                 });
        });
    }
}

} // namespace hotlab
