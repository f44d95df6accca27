#include "model/wording/key_path.h"

#include "model/base/quantity.h"
#include "model/results/totals.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

namespace hotlab {
namespace {

constexpr std::size_t mostNamesShown = 256;
constexpr double mostNamesHashed = 20000;

struct NameAtPlace {
    std::string name;
    int place = 0;
    PerOp<double> share{};
};

std::vector<NameAtPlace> storedNamesOf(KeyNames& keyNames, bool withOlderBuckets) {
    std::vector<NameAtPlace> names;
    keyNames.forEachLoad({{1, 1}, {}}, 1, withOlderBuckets,
                         [&](const std::string& name, int place, PerOp<double> share) {
                             names.push_back({name, place, share});
                         });
    std::ranges::stable_sort(names, std::greater<>(), [](const NameAtPlace& name) { return name.share[Write]; });
    return names;
}

/// What a name's hash is, and how that picks its shards.
std::string arithmeticOf(const Landing& landing, bool dedicated, const Placement& placement, const Vocabulary& words,
                         std::size_t mostDigits) {
    const std::string shards =
        fmt::format("{} {}", landing.shards.size() > 1 ? words.shards : words.shard, fmt::join(landing.shards, ", "));
    if (dedicated)
        return "goes straight to dedicated " + shards;
    if (landing.hash.empty())
        return "no hash: it sorts into a range of " + shards;
    const std::string hash =
        landing.position >= 0 ? landing.hash : std::to_string(static_cast<std::uint64_t>(std::stoll(landing.hash)));
    const bool isWhole = hash.size() <= mostDigits;
    // A range goes by a hash's first digits, and a remainder by its last.
    constexpr std::size_t digitsKept = 4;
    if (landing.position >= 0)
        return fmt::format("{} {} belongs to {}", words.hash, isWhole ? hash : hash.substr(0, digitsKept) + "...",
                           shards);
    return fmt::format("{} {} mod {} = {}", words.hash, isWhole ? hash : "..." + hash.substr(hash.size() - digitsKept),
                       placement.shardCount(), shards);
}

PathName pathNameOf(const Instant& now, const NameAtPlace& name, bool dedicated) {
    const Vocabulary& words = vocabularyOf(now.settings.cluster.kind);
    const Layout& layout = now.frame->snapshot.layout();
    Landing landing = landingOf(layout, name.name);
    if (layout.copies() == 1)
        landing.shards = {name.place};
    constexpr std::size_t mostDigitsAtAGlance = 10; // a 32-bit hash is shown whole
    const auto arithmetic = [&](std::size_t digits) {
        return arithmeticOf(landing, dedicated, layout.placement(), words, digits);
    };
    return {
        {.label = name.name, .detail = arithmetic(mostDigitsAtAGlance), .wholeDetail = arithmetic(std::string::npos)},
        name.share,
        landing.shards};
}

std::string pathSummary(const KeyRates& rates, const Naming& naming) {
    const PerOp<double> asked = rates.at(OfGroup::Asked);
    if (asked[Read] + asked[Write] <= 0)
        return "This key has no traffic now. Its requests would land here.";
    const double names = naming.buckets.count() * naming.salts.asked();
    std::string summary = "The key is stored under a single name.";
    if (naming.salts.namesForAWrite() > 1)
        summary = fmt::format("A write goes to all {} copies; a read fetches one.", naming.salts.written);
    else if (names > 1)
        summary =
            fmt::format("Writes {} {}; a full read fetches {}.", naming.salts.written > 1 ? "spread over" : "go to",
                        countOf(naming.salts.written, "name", "names"), formatCount(names));
    return rates.inBand ? summary + " Cache hits and merged writes are averages over similar keys." : summary;
}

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

/// From the application to the salts, and the cache's own entry where that is in the cluster.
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

/// The hash, the shards and their copies. `first` is the most written name, and `shards` how many the key reaches.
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

} // namespace

KeyPath pathOf(const Run& run, double timeS, Span span, const std::string& key) {
    const Instant now(run, timeS);
    const Layout& layout = now.frame->snapshot.layout();
    KeyPath path;
    path.key = key;
    path.rates = ratesOf(run, now, span, key);
    const Source source = sourceAt(now.settings, path.rates.source);
    const Naming naming = now.namingOf(source, path.rates.salted);
    path.salts = naming.salts;
    path.summary = pathSummary(path.rates, naming);
    path.stages = stagesBeforePlacement(now.settings, path.rates, naming, key);

    KeyNames keyNames(source, layout, naming, key);
    const bool allHashed =
        naming.buckets.count() * naming.salts.asked() <= mostNamesHashed || naming.buckets.count() == 1;
    const std::vector<NameAtPlace> names = storedNamesOf(keyNames, allHashed);
    const Tier& table = now.frame->snapshot.plan->table();
    path.allNames = static_cast<double>(names.size());
    path.shardShares.resize(static_cast<std::size_t>(layout.shardCount()));
    std::set<int> reached;
    for (const NameAtPlace& name : names) {
        for (const int shard : layout.shardsOf(name.place)) {
            reached.insert(shard);
            for (const Op op : bothOps)
                path.shardShares[static_cast<std::size_t>(shard)][op] += name.share[op] * table.shareOfACopy(op);
        }
        if (path.names.size() == mostNamesShown)
            continue;
        PathName& listed = path.names.emplace_back(pathNameOf(now, name, keyNames.isDedicated()));
        listed.isOldName = naming.salts.keepsOldName && naming.salts.asked() > 1 && name.name == key;
        for (const Op op : bothOps)
            listed.perS[op] = name.share[op] * path.rates.perS(OfGroup::Passed, op);
    }
    path.namesTitle = allHashed ? "Stored names" : "Names in the current bucket";
    if (names.size() > mostNamesShown)
        path.namesTitle += fmt::format(": {} of {}", mostNamesShown, formatCount(path.allNames));

    if (source.isCached() && source.mitigations().cache.location == CacheLocation::Cluster) {
        const int place = keyNames.placesOfCacheEntry().front().place;
        path.cacheEntry = pathNameOf(now, {keyNames.name(), place, {1, 1}}, keyNames.isDedicated());
        path.cacheEntry->perS = path.rates.at(OfGroup::CacheEntry);
        reached.insert(path.cacheEntry->shards.begin(), path.cacheEntry->shards.end());
    }
    Landing first = landingOf(layout, path.names.front().label);
    first.shards = path.names.front().shards;
    for (PathStop& stage : stagesOfPlacement(now, path.stages.back().perS, first, reached.size()))
        path.stages.push_back(std::move(stage));
    return path;
}

std::string describe(const PathStop& stop) {
    return fmt::format("{}: {}; {} writes and {} reads a second", stop.label,
                       stop.wholeDetail.empty() ? stop.detail : stop.wholeDetail, formatRate(stop.perS[Write]),
                       formatRate(stop.perS[Read]));
}

std::string formatRate(double perS) {
    constexpr double leastShown = 0.001;
    return perS > 0 && perS < leastShown ? "<0.001" : formatCount(perS);
}

} // namespace hotlab
