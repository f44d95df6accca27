#include "model/wording/captions.h"

#include "model/base/text.h"
#include "model/base/zipf.h"
#include "model/scenario/edits.h"
#include "model/scenario/profile.h"
#include "model/wording/fix_effects.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <set>

namespace hotlab {
namespace {

const Vocabulary& wordsAt(const Moment& moment) {
    return vocabularyOf(moment.settings.cluster.kind);
}

/// The key that is followed or, for a setting of another family, that family's first.
Source keyFor(const Field& field, const Moment& moment) {
    return sourceAt(moment.targets, field.at.family == moment.at.family ? moment.at : field.at);
}

double fanOutOf(const Source& key, const Moment& moment) {
    return key.isHot() ? moment.report.hotKeys[key.number].fanOut : moment.report.families[key.at.family].fanOut;
}

std::string fetchesOf(const Source& key, const Moment& moment) {
    return "a read fetches " + countOf(fanOutOf(key, moment), "key", "keys");
}

std::string rateCaption(const Field& field, const Moment& moment) {
    const Settings& settings = moment.targets;
    const double perS = std::get<double>(field.get(settings));
    const bool isMultiplied = settings.scale != 1 || variesOverTime(settings);
    if (std::get<double>(field.get(moment.settings)) != perS)
        return isMultiplied ? "the rate follows the scale and the curve over time, from this value"
                            : "the rate is ramping to this value";
    const Plan& plan = *moment.report.plan;
    const Op op = field.setting->pointer.ends_with("writes_per_s") ? Write : Read;
    const std::size_t source =
        (field.setting->perHotKey() ? sourceAt(settings, field.at) : backgroundOf(settings, field.at.family)).number;
    // A shard's share of a table's capacity may be less than what it could take.
    const double loadOfOne =
        std::max(plan.loadOfARequest(source, op), plan.chargeOf(source, op).work / plan.table().limitPerS(op));
    const Vocabulary& words = wordsAt(moment);
    const bool shared = plan.table().sharing.servers > 0;
    const std::string_view owner = shared ? words.server : words.shard;
    if (!field.setting->perHotKey())
        return "enough to fill " + countOf(perS * loadOfOne, owner, shared ? words.servers : words.shards);
    const HotKeyReport& now = moment.report.hotKeys[source];
    if (now.largestNameMb > plan.contents.slowAboveMb)
        return "each request costs more as the key grows";
    if (now.tombstones > 0 && field.setting->pointer.ends_with("reads_per_s"))
        return "each read costs more as tombstones pile up";
    // The limit is given as a rate, like the slider's own value. A percentage would be one more load on the screen,
    // beside the key's and the shard's.
    const double lockS = plan.chargeOf(source, op).lockS;
    const double mostPerS = 1 / std::max(loadOfOne, lockS);
    if (!std::isfinite(mostPerS))
        return {};
    return fmt::format("with no other traffic, one {} can take {} {} /s", lockS >= loadOfOne ? "row" : owner,
                       formatCount(mostPerS), op == Write ? "writes" : "reads");
}

std::string skewCaption(const Field& field, const Moment& moment) {
    const Workload& workload = keyFor(field, moment).workload();
    if (workload.skew == 0)
        return "all background keys are equally busy";
    return fmt::format("{} gets {} of the background traffic", shortKey(backgroundKey(workload.keyPrefix, 1)),
                       formatPercent(Zipf(workload.keys, workload.skew).shareOf(1)));
}

/// Where the salts of the key that is followed land.
std::string reachOf(const Salt& salt, const Moment& moment) {
    const Vocabulary& words = wordsAt(moment);
    std::map<int, int> saltsOn;
    std::set<int> withCopies;
    int most = 0;
    for (const Landing& landing : moment.map.names) {
        most = std::max(most, ++saltsOn[landing.shards.front()]);
        withCopies.insert(landing.shards.begin(), landing.shards.end());
    }
    const auto reached = static_cast<double>(withCopies.size());
    if (salt.n > 2 && reached == 1 && moment.report.shards.size() > 1)
        return fmt::format("all salts land on one {} ({})", words.shard,
                           words.hash.empty() ? "they sort together" : fmt::format("by their {}", words.hash));
    const bool complete = std::ssize(moment.map.names) >= salt.n;
    return fmt::format("reaches {}{}{}", complete ? "" : "at least ", countOf(reached, words.shard, words.shards),
                       most > 1 && complete ? fmt::format(", with up to {} salts on one", most) : "");
}

std::string saltCaption(const Field& field, const Moment& moment) {
    const Source key = keyFor(field, moment);
    const Salt& salt = key.mitigations().salt;
    const std::string fetches = fetchesOf(key, moment);
    if (!key.isSalted())
        return shortKey(key.name()) + " is not salted, so N does not spread its load";
    const std::string_view breaks = whatSaltsBreak(key, moment.report.system);
    const bool areCopies = salt.choice == SaltChoice::Copies;
    if (salt.n == 1 && isOneItem(key.data()) && !breaks.empty())
        return fmt::format("off: salts would be wrong for {}: {}", shortKey(key.name()), breaks);
    if (salt.n == 1 && fanOutOf(key, moment) <= (key.mitigations().bucket.sizeS > 0 ? never : fullLoad))
        return fmt::format(fmt::runtime(areCopies ? "off: N copies of {} would spread its reads"
                                                  : "off: salts would split {} into N keys, to spread its writes"),
                           shortKey(key.name()));
    if (isOneItem(key.data()) && !breaks.empty())
        return fmt::format("wrong for {}: {}; {}", shortKey(key.name()), breaks, fetches);
    if (areCopies)
        return fmt::format("a read asks one of {} copies; every write goes to all, and they can differ for a moment",
                           salt.n);
    if (dividesReads(salt) && key.itemsPerRead() > 1)
        return fmt::format("{}, and gets 1/{} of its items from each; write order is lost", fetches, salt.n);
    if (salt.keepsOldName)
        return fmt::format("salt 0 is the old name, with its data; {}; write order is lost", fetches);
    if (salt.choice == SaltChoice::Weekday)
        return "one salt takes all of a day's writes, so the load only moves; " + fetches;
    if (moment.report.plan->chargeOf(key.number, Write).lockS > 0)
        return fmt::format("{}, each with its own lock; {}; write order is lost", countOf(salt.n, "row", "rows"),
                           fetches);
    const std::string reach = key.at.family == moment.at.family ? reachOf(salt, moment) + "; " : "";
    return reach + fetches + (reach.starts_with("all") ? "" : "; write order is lost");
}

std::string bucketCaption(const Field& field, const Moment& moment) {
    const Source key = keyFor(field, moment);
    const Bucket& bucket = key.mitigations().bucket;
    if (bucket.sizeS == 0)
        return "off: time buckets keep a key small, but the newest bucket still takes every write";
    if (const std::string_view breaks = whatBucketsBreak(key, moment.report.system); !breaks.empty())
        return fmt::format("wrong for {}: {}; {}", shortKey(key.name()), breaks, fetchesOf(key, moment));
    if (key.data() != Data::Counter)
        return fetchesOf(key, moment) + "; the current bucket still takes every write";
    return fmt::format("{} and gets the count for the {}, not the total", fetchesOf(key, moment),
                       bucket.readWindowS > 0 ? "last " + formatDuration(bucket.readWindowS) : "current bucket");
}

std::string cacheCaption(const Field& field, const Moment& moment) {
    constexpr double mostlyWrites = 0.6;
    const Source key = keyFor(field, moment);
    const Cache& cache = key.mitigations().cache;
    const double writeShare = moment.contents.writeShare;
    if (key.data() == Data::Exact)
        return shortKey(key.name()) + " is exact, so every read must reach the store";
    if (cache.ttlS == 0)
        return writeShare > mostlyWrites
                   ? fmt::format("off: a cache only answers reads, and writes are {} of {} {}'s load",
                                 formatPercent(writeShare), wordsAt(moment).shard, moment.shard)
                   : "off: a cache answers repeated reads, but its answers can be stale";
    const std::string hits =
        fmt::format("{} of {} reads hit the cache", formatPercent(moment.report.families[key.at.family].hitShare),
                    moment.targets.families.size() > 1 ? "these keys'" : "all");
    if (cache.invalidateOnWrite)
        return hits + "; each write removes its key from the cache";
    double stalenessS = 0;
    for (const Source& source : sourcesOf(moment.targets, key.at.family))
        stalenessS = std::max(stalenessS, source.stalenessS());
    return fmt::format("{}; an answer can be {} old", hits, formatDuration(stalenessS));
}

std::string whyNotMerged(const Source& key) {
    const std::string name = shortKey(key.name());
    if (key.data() == Data::Unknown)
        return fmt::format("what does {} hold? Set Data, under More settings: a counter can be merged", name);
    if (key.data() == Data::Item)
        return name + " is one item: turn on Merge overwrites to send only its last value";
    return name + (key.data() == Data::Exact ? " is exact, so every write must reach the store"
                                             : " is not a counter, so its writes cannot be merged");
}

std::string flushCaption(const Field& field, const Moment& moment) {
    const Source key = keyFor(field, moment);
    if (!key.isMergeable())
        return whyNotMerged(key);
    if (!key.isMerged())
        return "off: the app could merge writes and send fewer, but a crash would lose unsent ones";
    const Report& report = moment.report;
    const FamilyReport& family = report.families[key.at.family];
    const double askedPerS = key.isHot() ? report.hotKeys[key.number].writes.perS : family.writes.perS;
    const double sentPerS = key.isHot() ? report.hotKeys[key.number].storeWritesPerS : family.storeWritesPerS;
    return fmt::format("{} writes /s are {} {}; in all, {} unsent writes are at risk", formatCount(askedPerS),
                       key.data() == Data::Item ? "cut to the last" : "merged into", formatCount(sentPerS),
                       formatCount(report.flush.unflushedWrites));
}

std::string shardsCaption(const Field& /*field*/, const Moment& moment) {
    const Plan plan = compilePlan(moment.targets);
    const Tier& tier = plan.table();
    const Vocabulary& words = wordsAt(moment);
    if (tier.rule() == Discipline::Pool)
        return countOf(moment.targets.cluster.pool, "connection", "connections") + " each";
    if (tier.sharing.servers > 0)
        return fmt::format("read by {} at {} /s each", countOf(tier.sharing.servers, words.server, words.servers),
                           formatCount(tier.ceilingPerS(Write)));
    return fmt::format("{} {}{} a second each", formatCount(tier.ceilingPerS(Write)), words.requests,
                       tier.bytesPerS(Write) == never ? "" : " or " + formatMegabytes(tier.bytesPerS(Write) / 1e6));
}

std::string partitionsCaption(const Field& /*field*/, const Moment& moment) {
    return fmt::format("{} now, each up to {} {}, {} {}",
                       std::ranges::count_if(moment.map.loads, [](double load) { return load >= 0; }),
                       formatCount(moment.report.plan->table().limitPerS(Read)), wordsAt(moment).units[Read],
                       formatCount(moment.report.plan->table().limitPerS(Write)), wordsAt(moment).units[Write]);
}

/// "post:24 gets 800 reads and 7,000 writes /s". Empty unless the change sets only rates, all of one hot key.
std::string newRatesLabel(const Settings& start, const Change& change) {
    const ListIndexes at = fieldAt(change.set.front().pointer).at;
    std::vector<std::string> rates;
    for (const Assignment& assignment : change.set) {
        const Field field = fieldAt(assignment.pointer);
        const bool writes = field.setting->pointer == "/workload/hot_keys/*/writes_per_s";
        const bool reads = field.setting->pointer == "/workload/hot_keys/*/reads_per_s";
        if (field.at != at || !(writes || reads))
            return {};
        const double perS = std::get<double>(assignment.value);
        rates.push_back(writes ? countOf(perS, "write", "writes") : countOf(perS, "read", "reads"));
    }
    return fmt::format("{} gets {} /s", shortKey(sourceAt(start, at).name()), fmt::join(rates, " and "));
}

} // namespace

std::string captionOf(const Field& field, const Moment& moment, const IdleSettings& idle) {
    static const std::map<std::string_view, std::string (*)(const Field&, const Moment&)> captions{
        {"/workload/reads_per_s", rateCaption},
        {"/workload/writes_per_s", rateCaption},
        {"/workload/hot_keys/*/reads_per_s", rateCaption},
        {"/workload/hot_keys/*/writes_per_s", rateCaption},
        {"/workload/skew", skewCaption},
        {"/mitigations/salt/n", saltCaption},
        {"/mitigations/bucket/size_s", bucketCaption},
        {"/mitigations/cache/ttl_s", cacheCaption},
        {"/mitigations/flush/interval_s", flushCaption},
        {"/cluster/shards", shardsCaption},
        {"/cluster/partitions", partitionsCaption},
    };
    if (!field.existsIn(moment.targets))
        return {};
    // The flush slider says better why it cannot merge the key's writes.
    const bool saysWhy = field.setting->pointer == "/mitigations/flush/interval_s" &&
                         !keyFor(field, moment).isMergeable() && isOneItem(keyFor(field, moment).data());
    const bool isNeverCached =
        field.setting->pointer == "/mitigations/cache/ttl_s" && keyFor(field, moment).data() == Data::Exact;
    std::string note = saysWhy || isNeverCached ? "" : idle.noteOn(field);
    const auto found = captions.find(field.setting->pointer);
    return note.empty() && found != captions.end() ? found->second(field, moment) : note;
}

std::string saltedKeysOf(const Family& family) {
    const std::vector<HotKey>& hotKeys = family.workload.hotKeys;
    const auto count = std::ranges::count(hotKeys, true, &HotKey::salted) +
                       std::min(family.mitigations.salt.topKeys, family.workload.keys);
    if (count != 1)
        return count == 0 ? "no key" : formatCount(static_cast<double>(count)) + " keys";
    const auto salted = std::ranges::find(hotKeys, true, &HotKey::salted);
    return shortKey(salted == hotKeys.end() ? backgroundKey(family.workload.keyPrefix, 1) : salted->key);
}

std::string clusterLabel(const Settings& settings) {
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    const std::string name = fieldAt("/cluster/kind").textIn(settings);
    const double size = std::get<double>(fieldAt(words.sizePointer).get(settings));
    if (name.ends_with(words.shards))
        return countOf(size, lowered(name.substr(0, name.size() - 1)), lowered(name));
    return size > 0 ? name + ", " + countOf(size, words.shard, words.shards) : name;
}

std::string changeLabel(const Settings& start, const Change& change) {
    if (change.set.size() <= bothOps.size())
        if (std::string rates = newRatesLabel(start, change); !rates.empty())
            return rates;
    return change.set.size() == 1 ? describeChange(start, change).front()
                                  : fmt::format("{} settings change", change.set.size());
}

std::string shardKeysSubtitle(const Moment& moment) {
    if (moment.contents.areOfLocks)
        return "shares of the locked time";
    return "shares of its load";
}

std::string shardNoteOf(const Moment& moment) {
    const std::string_view shard = wordsAt(moment).shard;
    if (moment.contents.areOfLocks)
        return "Each row has its own lock.";
    if (moment.contents.dedicatedTo)
        return fmt::format("Dedicated to {}.",
                           shortKey(sourceAt(moment.settings, *moment.contents.dedicatedTo).name()));
    const auto salts = std::ranges::count_if(
        moment.map.names, [&](const Landing& landing) { return std::ranges::count(landing.shards, moment.shard) > 0; });
    return salts > 1 ? fmt::format("{} salts landed on this {}.", salts, shard) : "";
}

} // namespace hotlab
