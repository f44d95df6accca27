#include "model/wording/key_stages.h"

#include "model/base/quantity.h"
#include "model/results/totals.h"
#include "model/wording/vocabulary.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

PathStop askedStop(const KeyRates& rates) {
    std::string what = rates.hotKey ? "a hot key" : "not a key of this workload";
    if (rates.rank > 0)
        what = fmt::format("the background key of rank {}", rates.rank);
    return {"App asks", what, rates.at(OfGroup::Asked)};
}

PathStop bufferStop(const Settings& settings, const KeyRates& rates) {
    const PerOp<double> perS{rates.perS(OfGroup::Admitted, Read), rates.perS(OfGroup::Passed, Write)};
    const Source source = sourceAt(settings, rates.source);
    const double intervalS = source.mitigations().flush.intervalS;
    if (!source.isMerged())
        return {"Buffer", intervalS == 0 ? "off" : "this key's writes cannot be merged", perS, true};
    return {"Buffer",
            fmt::format("{} for {} on {}",
                        source.data() == Data::Item ? "only the last write is kept" : "writes are merged",
                        formatDuration(intervalS), countOf(settings.client.appServers, "app server", "app servers")),
            perS};
}

PathStop cacheStop(const Source& source, const KeyRates& rates) {
    const Cache& cache = source.mitigations().cache;
    const PerOp<double> perS = rates.at(OfGroup::Passed);
    if (!source.isCached())
        return {"Cache", cache.ttlS == 0 ? "off" : "exact data is never cached", perS, true};
    const double reads = rates.perS(OfGroup::Admitted, Read);
    const std::string hits = reads > 0 ? "; " + formatPercent(1 - shareOf(perS[Read], reads)) + " of reads hit" : "";
    return {"Cache", "TTL " + formatDuration(cache.ttlS) + hits, perS};
}

PathStop bucketStop(const BucketWindow& buckets, PerOp<double> perS) {
    perS[Read] *= buckets.count();
    if (!buckets.on)
        return {"Bucket", "off", perS, true};
    return {"Bucket",
            fmt::format("writes go to bucket {}; a read fetches {}", buckets.last,
                        countOf(buckets.count(), "bucket", "buckets")),
            perS};
}

PathStop saltStop(const Salt& salt, const Salts& salts, PerOp<double> perS) {
    if (salts.asked() == 1)
        return {"Salt", salt.n > 1 ? "this key is not salted" : "off", perS, true};
    const double point = pointReadShare(salt, salts);
    const double asked = point + (1 - point) * salts.asked();
    perS[Read] *= asked;
    perS[Write] *= salts.namesForAWrite();
    if (salts.areCopies)
        return {"Copies", fmt::format("a write goes to all {}; a read fetches 1", salts.written), perS};
    const std::string written =
        salts.written > 1 ? fmt::format("a write picks 1 of {} salts", salts.written) : "writes are not salted";
    return {"Salt", fmt::format("{}; a read fetches {}", written, formatCount(asked)), perS};
}

PathStop hashStop(const Vocabulary& words, const Landing& first, const PerOp<double>& perS) {
    if (first.hash.empty())
        return {"Sort order", "no hash: names are kept in sorted ranges", perS};
    return {capitalized(words.hash),
            !words.hashNote.empty() ? std::string(words.hashNote)
                                    : fmt::format("a number from the name picks its {}", words.shard),
            perS};
}

} // namespace

std::vector<PathStop> stagesBeforePlacement(const Settings& settings, const KeyRates& rates, const Naming& naming,
                                            const std::string& key) {
    std::vector<PathStop> stages{askedStop(rates)};
    const Source source = sourceAt(settings, rates.source);
    if (const HotKey& hot = source.key(); hot.blocked || hot.capPerS > 0)
        stages.push_back({"Cap", hot.blocked ? "blocked" : fmt::format("at most {} /s", formatCount(hot.capPerS)),
                          rates.at(OfGroup::Admitted)});

    stages.push_back(bufferStop(settings, rates));
    stages.push_back(cacheStop(source, rates));
    stages.push_back(bucketStop(naming.buckets, stages.back().perS));
    stages.push_back(saltStop(source.mitigations().salt, naming.salts, stages.back().perS));
    if (source.isCached() && source.mitigations().cache.location == CacheLocation::Cluster) {
        PerOp<double> perS = stages.back().perS;
        for (const Op op : bothOps)
            perS[op] += rates.perS(OfGroup::CacheEntry, op);
        stages.push_back({"Cache entry", "every read also fetches " + cacheName(shortKey(key)), perS});
    }
    return stages;
}

std::vector<PathStop> stagesOfPlacement(const Instant& now, const PerOp<double>& perS, const Landing& first,
                                        std::size_t shards) {
    const Layout& layout = now.frame->snapshot.layout();
    const Vocabulary& words = vocabularyOf(now.settings.cluster.kind);
    const Replication& replication = now.frame->snapshot.plan->table().copies;
    const double copies = layout.copies() * replication.readReplicas;
    const PathStop shard{capitalized(words.shard),
                         shards == 1 ? fmt::format("all on {} {}", words.shard, first.shards.front())
                                     : fmt::format("on {} of the {} {}", shards, layout.shardsInUse(), words.shards),
                         perS};
    const PathStop replicas{"Replicas",
                            copies > 1
                                ? fmt::format("a write goes to {} copies, and a read to {}", copies, replication.needed)
                                : "one copy is modelled",
                            {perS[Read] * replication.needed, perS[Write] * copies},
                            copies == 1};
    return {hashStop(words, first, perS), shard, replicas};
}

} // namespace hotlab
