#include "model/wording/key_path.h"

#include "model/base/quantity.h"
#include "model/wording/key_stages.h"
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
