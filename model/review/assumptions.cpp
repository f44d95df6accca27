#include "model/review/assumptions.h"

#include "model/advice/fix_words.h"
#include "model/advice/luck.h"
#include "model/wording/no_effect.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {

std::vector<std::string> assumptionsUnder(const Settings& settings) {
    const Cluster& cluster = settings.cluster;

    const Vocabulary& words = vocabularyOf(cluster.kind);
    std::vector<std::string> all;
    const auto addIf = [&](bool applies, std::string sentence) {
        if (applies && std::ranges::count(all, sentence) == 0)
            all.push_back(std::move(sentence));
    };
    addIf(true,
          "Requests arrive at random at the given rates. Short bursts that these averages hide are not modelled.");
    for (std::size_t family = 0; family < settings.families.size(); ++family)
        if (const Workload& workload = settings.families[family].workload; workload.readsPerS + workload.writesPerS > 0)
            all.push_back(fmt::format("The background traffic{} follows a Zipf law over {} keys, with skew {:.3g}.",
                                      forFamily(settings, family, "of"), formatCount(workload.keys), workload.skew));
    addIf(!whyPlacementIsUnknown(settings).empty(),
          fmt::format("Which keys share a {} is only an example here.", words.shard));
    if (const auto ownAssumptions = systemOf(cluster.kind).assumptions)
        std::ranges::move(ownAssumptions(settings), std::back_inserter(all));
    else
        all.push_back(fmt::format("A {} is one queue that serves {} operations a second. Measure yours.", words.shard,
                                  formatCount(cluster.shardOpsPerS)));
    for (std::size_t family = 0; family < settings.families.size(); ++family) {
        const Mitigations& mitigations = settings.families[family].mitigations;
        const std::vector<Source> sources = sourcesOf(settings, family);
        addIf(std::ranges::any_of(sources, &Source::isCached) && mitigations.cache.location != CacheLocation::Cluster,
              "The cache never overloads or evicts, a hit takes no time, and its own cost is left out.");
        addIf(std::ranges::any_of(sources, &Source::isMerged),
              fmt::format("{} can be merged, and each one reaches one of the {} app servers at random.",
                          mitigations.flush.overwrites ? "A key's writes" : "Increments of a counter",
                          formatCount(settings.client.appServers)));
        addIf(mitigations.bucket.sizeS > 0,
              fmt::format("A read{} needs only the {}.", forFamily(settings, family, "of"),
                          mitigations.bucket.readWindowS > 0 ? "last " + formatDuration(mitigations.bucket.readWindowS)
                                                             : "current bucket"));
    }
    const Plan plan = compilePlan(settings);
    addIf(plan.retries.attempts == 1 && words.lag.empty(), "Clients do not retry.");
    for (const Field& field : fieldsOf(settings))
        if (const Setting& setting = *field.setting;
            setting.assumed && setting.appliesTo(settings) && whyNoEffect(field, settings).empty())
            all.push_back(fmt::format("Not published by the vendor: {} = {}. {}", labelWithKey(field, settings),
                                      field.textIn(settings), setting.help));
    return all;
}

} // namespace hotlab
