#include "model/wording/captions.h"

#include "model/base/zipf.h"
#include "model/scenario/edits.h"
#include "model/scenario/profile.h"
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

/// The hot key in focus, or the whole background as if it were one.
HotKey keyInFocus(const Moment& moment) {
    const Workload& workload = moment.targets.workload;
    if (moment.hotKey)
        return workload.hotKeys[*moment.hotKey];
    HotKey background;
    background.key = moment.key;
    background.readsPerS = workload.readsPerS;
    background.writesPerS = workload.writesPerS;
    background.salted = moment.targets.mitigations.salt.topKeys > 0;
    return background;
}

double fanOutInFocus(const Moment& moment) {
    return moment.hotKey ? moment.effect.hotKeys[*moment.hotKey].fanOut : moment.effect.store.fanOut;
}

std::string rateCaption(const Field& field, const Moment& moment) {
    const Settings& settings = moment.targets;
    const double perS = std::get<double>(field.get(settings));
    const bool isMultiplied = settings.workload.scale != 1 || variesOverTime(settings.workload);
    if (const double nowPerS = std::get<double>(field.get(moment.settings)); nowPerS != perS)
        return fmt::format("{}: {} /s now", isMultiplied ? "scaled from this average" : "ramping to this value",
                           formatCount(nowPerS));
    const Plan plan = compilePlan(settings);
    const Op op = field.setting->pointer.ends_with("writes_per_s") ? Write : Read;
    const std::optional<std::size_t> hotKey = field.setting->perHotKey() ? std::optional(field.hotKey) : std::nullopt;
    const double loadOfOne = plan.loadOfARequest(hotKey, op);
    const Vocabulary& words = wordsAt(moment);
    const bool shared = plan.table().sharing.servers > 0;
    const std::string_view owner = shared ? words.server : words.shard;
    if (!field.setting->perHotKey())
        return "enough to fill " + countOf(perS * loadOfOne, owner, shared ? words.servers : words.shards);
    const HotKeyReport& now = moment.effect.hotKeys[field.hotKey];
    if (now.largestNameMb > plan.contents.slowAboveMb)
        return "each request costs more as the key grows";
    if (now.tombstones > 0 && field.setting->pointer.ends_with("reads_per_s"))
        return "each read costs more as tombstones pile up";
    // The limit is given as a rate, like the slider's own value. A percentage would be one more load on the screen,
    // beside the key's and the shard's.
    const double lockS = plan.chargeOf(hotKey, op).lockS;
    const double mostPerS = 1 / std::max(loadOfOne, lockS);
    if (!std::isfinite(mostPerS))
        return {};
    return fmt::format("one {} can take {} {} /s", lockS >= loadOfOne ? "row" : owner, formatCount(mostPerS),
                       op == Write ? "writes" : "reads");
}

std::string skewCaption(const Field& /*field*/, const Moment& moment) {
    const Workload& workload = moment.targets.workload;
    if (workload.skew == 0)
        return "all background keys are equally busy";
    return fmt::format("{} gets {} of the background traffic", backgroundKey(1),
                       formatPercent(Zipf(workload.keys, workload.skew).shareOf(1)));
}

std::string saltCaption(const Field& /*field*/, const Moment& moment) {
    const Vocabulary& words = wordsAt(moment);
    const Salt& salt = moment.targets.mitigations.salt;
    const std::string fetches = "a read fetches " + countOf(fanOutInFocus(moment), "key", "keys");
    if (!keyInFocus(moment).salted)
        return shortKey(moment.key) + " is not salted, so N does not spread its load";
    if (salt.n == 1 && moment.effect.store.keepsOrder)
        return fmt::format("off: salts would split {} into N keys, to spread its writes", shortKey(moment.key));
    if (salt.choice == SaltChoice::Weekday)
        return "one salt takes all of a day's writes, so the load only moves; " + fetches;
    if (moment.report.plan->chargeOf(moment.hotKey, Write).lockS > 0)
        return fmt::format("{}, each with its own lock; {}; write order is lost", countOf(salt.n, "row", "rows"),
                           fetches);
    std::map<int, int> saltsOn;
    int most = 0;
    for (const Landing& landing : moment.map.names)
        most = std::max(most, ++saltsOn[landing.shards.front()]);
    std::set<int> withCopies;
    for (const Landing& landing : moment.map.names)
        withCopies.insert(landing.shards.begin(), landing.shards.end());
    const auto reached = static_cast<double>(withCopies.size());
    if (salt.n > 2 && reached == 1 && moment.report.shards.size() > 1)
        return fmt::format("all salts land on one {} ({}); {}", words.shard,
                           words.hash.empty() ? "they sort together" : fmt::format("by their {}", words.hash), fetches);
    const bool complete = std::ssize(moment.map.names) >= salt.n;
    return fmt::format("reaches {}{}{}; {}; write order is lost", complete ? "" : "at least ",
                       countOf(reached, words.shard, words.shards),
                       most > 1 && complete ? fmt::format(" ({} salts share one)", most) : "", fetches);
}

std::string bucketCaption(const Field& /*field*/, const Moment& moment) {
    const Bucket& bucket = moment.targets.mitigations.bucket;
    if (bucket.sizeS == 0)
        return "off: time buckets keep a key small, but the newest bucket still takes every write";
    const std::string fetches = "a read fetches " + countOf(fanOutInFocus(moment), "key", "keys");
    if (moment.targets.workload.dataOf(keyInFocus(moment)) != Data::Counter)
        return fetches + "; the current bucket still takes every write";
    return fmt::format("{} and gets the count for the {}, not the total", fetches,
                       bucket.readWindowS > 0 ? "last " + formatDuration(bucket.readWindowS) : "current bucket");
}

std::string cacheCaption(const Field& /*field*/, const Moment& moment) {
    constexpr double mostlyWrites = 0.6;
    const Cache& cache = moment.targets.mitigations.cache;
    const HotKey key = keyInFocus(moment);
    const double writeShare = key.writesPerS / std::max(key.writesPerS + key.readsPerS * fanOutInFocus(moment), 1e-9);
    if (cache.ttlS == 0)
        return writeShare > mostlyWrites
                   ? fmt::format("off: a cache only answers reads, and {} of the requests are writes",
                                 formatPercent(writeShare))
                   : "off: a cache answers repeated reads, but its answers can be stale";
    const std::string hits = formatPercent(moment.effect.cache.hitShare) + " of all reads hit the cache";
    if (cache.invalidateOnWrite)
        return hits + "; each write removes its key from the cache";
    return fmt::format("{}; an answer can be {} old", hits, formatDuration(moment.effect.cache.stalenessS));
}

std::string flushCaption(const Field& /*field*/, const Moment& moment) {
    if (moment.targets.workload.dataOf(keyInFocus(moment)) != Data::Counter)
        return shortKey(moment.key) + " is not a counter, so its writes cannot be merged";
    if (moment.targets.mitigations.flush.intervalS == 0)
        return "off: the app could merge writes and send fewer, but a crash would lose unsent ones";
    const Report& effect = moment.effect;
    const double askedPerS = moment.hotKey ? effect.hotKeys[*moment.hotKey].writes.perS : effect.writes.perS;
    const double sentPerS = moment.hotKey ? effect.hotKeys[*moment.hotKey].storeWritesPerS : effect.store.writesPerS;
    return fmt::format("{} writes /s are merged into {}; in all, {} unsent writes are at risk", formatCount(askedPerS),
                       formatCount(sentPerS), formatCount(effect.flush.unflushedWrites));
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
                       formatCount(moment.report.plan->table().ceilingPerS(Read)), wordsAt(moment).units[Read],
                       formatCount(moment.report.plan->table().ceilingPerS(Write)), wordsAt(moment).units[Write]);
}

/// "post:24 gets 800 reads and 7,000 writes /s". Empty unless the change sets only rates, all of one hot key.
std::string newRatesLabel(const Settings& start, const Change& change) {
    const std::size_t hotKey = fieldAt(change.set.front().pointer).hotKey;
    std::vector<std::string> rates;
    for (const Assignment& assignment : change.set) {
        const Field field = fieldAt(assignment.pointer);
        const bool writes = field.setting->pointer == "/workload/hot_keys/*/writes_per_s";
        const bool reads = field.setting->pointer == "/workload/hot_keys/*/reads_per_s";
        if (field.hotKey != hotKey || !(writes || reads))
            return {};
        const double perS = std::get<double>(assignment.value);
        rates.push_back(writes ? countOf(perS, "write", "writes") : countOf(perS, "read", "reads"));
    }
    return fmt::format("{} gets {} /s", shortKey(start.workload.hotKeys[hotKey].key), fmt::join(rates, " and "));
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
    std::string note = idle.noteOn(field);
    const auto found = captions.find(field.setting->pointer);
    return note.empty() && found != captions.end() ? found->second(field, moment) : note;
}

std::string saltedKeysOf(const Settings& settings) {
    const std::vector<HotKey>& hotKeys = settings.workload.hotKeys;
    const auto count = std::ranges::count(hotKeys, true, &HotKey::salted) +
                       std::min(settings.mitigations.salt.topKeys, settings.workload.keys);
    if (count != 1)
        return count == 0 ? "no key" : formatCount(static_cast<double>(count)) + " keys";
    const auto salted = std::ranges::find(hotKeys, true, &HotKey::salted);
    return salted == hotKeys.end() ? backgroundKey(1) : shortKey(salted->key);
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
        return "how much of the time each row is locked";
    // The list is of one frame, and the shard's load of its worst second. Under bursts the two differ.
    constexpr double mostGapShare = 0.03;
    if (const auto shard = static_cast<std::size_t>(moment.shard);
        shard < moment.loads.size() &&
        std::abs(moment.contents.load - moment.loads[shard]) <= mostGapShare * moment.loads[shard])
        return "these add up to the load of " + formatPercent(moment.loads[shard]);
    const double frameS = moment.settings.durationS / RunOptions().frames;
    return frameS > 1 ? "each key's mean load over " + formatDuration(frameS) : "each key's part of the load now";
}

std::string shardNoteOf(const Moment& moment) {
    const std::string_view shard = wordsAt(moment).shard;
    if (moment.contents.areOfLocks)
        return "Each row has its own lock.";
    if (moment.contents.dedicatedTo)
        return fmt::format("Dedicated to {}.",
                           shortKey(moment.settings.workload.hotKeys[*moment.contents.dedicatedTo].key));
    const auto salts = std::ranges::count_if(
        moment.map.names, [&](const Landing& landing) { return std::ranges::count(landing.shards, moment.shard) > 0; });
    return salts > 1 ? fmt::format("{} salts landed on this {}.", salts, shard) : "";
}

} // namespace hotlab
