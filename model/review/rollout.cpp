#include "model/review/rollout.h"

#include "model/advice/fix_words.h"
#include "model/review/key_sets.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

namespace hotlab {
namespace {

/// Where each kind of step starts in a rollout. What takes load off the store goes in before any name changes, and
/// comes out last.
enum StepOrder : std::uint8_t {
    CacheSteps = 0,
    FlushSteps = 10,
    SaltSteps = 20,
    BucketSteps = 30,
    IndexSteps = 40,
    Removals = 50
};

/// Sentences about sets of keys. One that holds for several is said once.
class KeySentences {
public:
    /// Those with a lower `order` come first.
    void add(int order, const std::string& whose, std::string text) {
        const auto same = std::ranges::find_if(
            all_, [&](const Sentence& other) { return other.order == order && other.text == text; });
        (same == all_.end() ? all_.emplace_back(Sentence{order, std::move(text), {}}) : *same).whose.push_back(whose);
    }

    void appendTo(std::vector<std::string>& list) {
        std::ranges::stable_sort(all_, {}, &Sentence::order);
        for (const Sentence& sentence : all_)
            list.push_back(fmt::format("For {}. {}", fmt::join(sentence.whose, "; "), sentence.text));
    }

private:
    struct Sentence {
        int order;
        std::string text;
        std::vector<std::string> whose;
    };

    std::vector<Sentence> all_;
};

using Steps = std::vector<std::string>;

/// A counter's or a log's data stays where it is, and a read puts it together.
Steps stepsThatMoveNothing(Data data, bool keepsNames) {
    const bool counts = data == Data::Counter;
    Steps steps{fmt::format("Deploy readers that {} {}. Wait until no older reader is left, since it would miss what "
                            "is written under a new name.",
                            counts ? "add up" : "merge by time",
                            keepsNames
                                ? "all N names, the old ones among them"
                                : "the new names and all the old ones, which is more than the figures above allow for"),
                "Only then switch the writers to the new names, a few servers at first. To go back, switch only the "
                "writers back: the readers must keep every name that was ever written."};
    if (!keepsNames)
        steps.emplace_back(
            counts ? "Once no writer, retry or flush uses the retired names, their counts are final. Readers may then "
                     "add their sum as a constant instead of fetching them. Do not add it to a name in use."
                   : "Stop reading the retired names only when their entries have expired, or are no longer wanted.");
    return steps;
}

Steps memberSteps(const Treatment& from) {
    const bool mayDiffer = from.isSalted() && from.mitigations.salt.choice != SaltChoice::Attribute;
    return {fmt::format("Deploy readers that fetch the old names and the new, and take each member once.{}",
                        mayDiffer ? " Today's salts can leave a member under several names: add those up if they are "
                                    "counts, and else take the newest."
                                  : ""),
            "Pause the key's writes. Copy each member that belongs under another name to that name. When the reads "
            "under way have ended, delete it from its old name.",
            "Switch every writer to the member's own name, and only then resume. An old writer beside a new one would "
            "keep a member under two names, so going back needs a pause too."};
}

/// A read of copies asks only one name, so here the writers go first.
Steps copySteps() {
    return {"Make every writer write both the old names and the new. Wait until all do.",
            "Pause each key's writes for a moment, and store the value that a read returns: in every new copy or, if "
            "the new names are not copies, in one of them.",
            "Only then switch the readers to the new names. To go back, switch the readers back. Stop writing a "
            "retired name only when you no longer need to."};
}

Steps streamSteps() {
    return {"Deploy consumers that understand both the old keys and the new. What they keep for each key must not "
            "depend on the order of its records, or on one consumer seeing them all.",
            "Only then switch the producers, a few at first. Records that are already written stay where they are, and "
            "may be consumed after newer ones; if that matters, let the consumers catch up first."};
}

Steps refusalOf(std::string_view fix, std::string_view breaks) {
    return {fmt::format("Do not roll out the {}, which can corrupt this data: {}.", fix, breaks)};
}

// The steps by which keys get other stored names while they are read and written. There are none where nothing changes.

Steps saltSteps(const KeySet& keys) {
    if (keys.was.salted == keys.is.salted && keys.was.mitigations.salt == keys.is.mitigations.salt)
        return {};
    if (!keys.saltsBreak.empty())
        return refusalOf("salts", keys.saltsBreak);
    if (keys.isAStream)
        return streamSteps();
    if (keys.was.hasCopies() || keys.is.hasCopies() || (isOneItem(keys.data) && keys.data != Data::Counter))
        return copySteps();
    return keys.data == Data::Collection ? memberSteps(keys.was)
                                         : stepsThatMoveNothing(keys.data, !keys.readsOldNames());
}

Steps bucketSteps(const KeySet& keys) {
    if (keys.was.mitigations.bucket.sizeS == keys.is.mitigations.bucket.sizeS)
        return {};
    if (!keys.bucketsBreak.empty())
        return refusalOf("buckets", keys.bucketsBreak);
    if (keys.isAStream)
        return streamSteps();
    return {fmt::format("Deploy readers that fetch the new names and also {}, and merge by time. Wait until no older "
                        "reader is left.",
                        keys.was.hasBuckets() ? "the buckets of the old size" : "the name without a bucket"),
            "Only then switch the writers, and note when the last one did. From then on, a read needs the old names "
            "only if it reaches back before that time.",
            "The old names stop growing but do not shrink. Let their entries expire, or delete them when no read wants "
            "them."};
}

Steps indexSaltSteps(int saltsBefore, int salts) {
    if (salts == saltsBefore)
        return {};
    if (saltsBefore > 1)
        return {fmt::format("Deploy queries that ask {} salts.", std::max(saltsBefore, salts)),
                "Only then give new items the new salts. An item that has a salt keeps it."};
    return {"Deploy queries that ask every salt and the key without one, and take each item once.",
            "Only then make the writers give a salt to each item that has none.",
            "Give the remaining items theirs, slowly: each costs two index writes, and needs a condition that the item "
            "is unchanged. Then stop asking the key without a salt."};
}

/// The keys that have salts in either design.
std::string saltedAmong(const Treatment& from, const Treatment& to) {
    std::vector<std::string> names = to.salted;
    const std::set known(names.begin(), names.end());
    std::ranges::copy_if(from.salted, std::back_inserter(names),
                         [&](const std::string& name) { return !known.contains(name); });
    return listOf(names);
}

std::string cacheStep(const Cache& from, const Cache& to) {
    if (to.ttlS == 0)
        return "Turn the cache off for a few app servers at a time.";
    constexpr std::array<std::string_view, 3> inOrderOfLocation{"on servers of its own", "in each app server's memory",
                                                                "in the cluster"};
    const bool isNew = from.ttlS == 0 || from.location != to.location;
    return fmt::format(
        "{}, before the peak. Any read that a write depends on must bypass it.{}",
        isNew ? fmt::format("Deploy the cache {}", inOrderOfLocation.at(static_cast<std::size_t>(to.location)))
              : "Change the cache to work as in the code above",
        to.warmUpS > 0 ? " From then on, restart or replace it only while a warm cache stands beside it." : "");
}

std::string flushStep(const Treatment& to) {
    return to.isMerged() ? "Turn the flush on for a few app servers. Check that a shutdown sends what is pending, then "
                           "turn it on for all."
                         : "Let each app server send what is pending, and turn the flush off.";
}

void addStepsFor(const KeySet& keys, KeySentences& steps) {
    const Treatment& was = keys.was;
    const Treatment& is = keys.is;
    const auto addInTurn = [&](int order, const Steps& texts) {
        const std::string whose = order == SaltSteps ? saltedAmong(was, is) : keys.name;
        for (const std::string& text : texts)
            steps.add(order++, whose, text);
    };
    if (was.mitigations.cache != is.mitigations.cache)
        addInTurn(is.isCached() ? CacheSteps : Removals, {cacheStep(was.mitigations.cache, is.mitigations.cache)});
    addInTurn(SaltSteps, saltSteps(keys));
    addInTurn(BucketSteps, bucketSteps(keys));
    if (is.isMerged() && !was.isMerged() && keys.data == Data::Item)
        addInTurn(FlushSteps,
                  {"Make every writer store the time of its change with the value, and write only if it is newer."});
    if (was.mitigations.flush.intervalS != is.mitigations.flush.intervalS)
        addInTurn(is.isMerged() ? FlushSteps + 1 : Removals, {flushStep(is)});
}

/// Caps and blocks, and capacity that is no longer set aside.
void addStepsForHotKeys(const Settings& from, const Settings& to, std::vector<std::string>& steps) {
    const auto addFor = [&](auto applies, std::string_view text) {
        std::vector<std::string> names;
        for (const Source& key : hotKeysOf(to))
            if (applies(sourceAt(from, key.at).key(), key.key()))
                names.push_back(key.name());
        if (!names.empty())
            steps.push_back(fmt::format(fmt::runtime(text), listOf(names)));
    };
    addFor(
        [](const HotKey& was, const HotKey& is) {
            return is.dedicatedShards < was.dedicatedShards || is.reservedConnections < was.reservedConnections;
        },
        "Let {} use the shared capacity again. Pause the writes of any key while it moves to another server.");
    addFor([](const HotKey& was, const HotKey& is) { return is.capPerS > 0 && is.capPerS != was.capPerS; },
           "Tell the owners of {}. Log what the cap would refuse, then enforce it.");
    addFor([](const HotKey& was,
              const HotKey& is) { return (was.capPerS > 0 && is.capPerS == 0) || (was.blocked && !is.blocked); },
           "Last, lift the limit on {}, a little at a time.");
}

} // namespace

std::vector<std::string> rolloutSteps(const Settings& from, const Settings& to) {
    std::vector<std::string> steps{"Set the alarms below, so that each later step can be seen to work."};
    std::ranges::move(systemOf(to.cluster.kind).handOff.steps(from, to), std::back_inserter(steps));
    KeySentences sentences;
    for (const KeySet& keys : keySetsOf(from, to))
        addStepsFor(keys, sentences);
    for (std::size_t index = 0; index < to.cluster.indexes.size(); ++index) {
        int order = IndexSteps;
        for (std::string& text : indexSaltSteps(from.cluster.indexes[index].saltN, to.cluster.indexes[index].saltN))
            sentences.add(order++, indexName(to.cluster, index), std::move(text));
    }
    sentences.appendTo(steps);
    addStepsForHotKeys(from, to, steps);
    return steps;
}

std::vector<std::string> cautionsFor(const Settings& from, const Settings& settings) {
    const HandOff& handOff = systemOf(settings.cluster.kind).handOff;
    KeySentences sentences;
    for (const KeySet& keys : keySetsOf(from, settings)) {
        const Treatment& is = keys.is;
        auto addIf = [&, order = 0](bool applies, std::string_view text, std::string_view more = {}) mutable {
            if (++order; applies && !text.empty())
                sentences.add(order, keys.name, fmt::format("{}{}{}", text, more.empty() ? "" : " ", more));
        };
        const bool counts = keys.data == Data::Counter;
        addIf(counts && (is.isSalted() || keys.was.isSalted()) && !is.hasCopies() && !keys.isAStream,
              "Never move a count from one name to another, and never delete the old name. A read between the two "
              "halves of a move would count it twice or not at all.");
        addIf(counts && (is.isSalted() || is.isMerged()),
              is.isMerged() ? "A flush that times out may still have been applied, so sending it again can count all "
                              "its increments twice."
                            : "An increment that times out may still have been applied, so a retry can count it twice.",
              handOff.increments);
        addIf(keys.data == Data::Item && (is.isMerged() || is.hasCopies()),
              "Each write must carry the time of its change, or a late one undoes a newer value.",
              keys.isAStream ? "Consumers must skip a record that is older than the value they have."
                             : handOff.overwrites);
        addIf(keys.data == Data::Collection && is.isSalted() && is.mitigations.salt.choice == SaltChoice::Attribute,
              "Every writer must use the same hash, in every language and release. Another hash, or another N, puts a "
              "member under a second name.");
        addIf(is.isSalted() && !is.hasCopies(), handOff.salts);
    }
    for (const Tier& tier : compilePlan(settings).tiers)
        if (tier.keys.salts > 1)
            sentences.add(IndexSteps, tier.name,
                          "An item's salt must never change. Drawn anew on each write, it would move the entry nearly "
                          "every time, at two index writes.");
    std::vector<std::string> cautions;
    sentences.appendTo(cautions);
    return cautions;
}

std::vector<std::string> alarmsFor(const Design& design, const Settings& settings) {
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    std::vector<std::string> alarms{std::string(systemOf(settings.cluster.kind).handOff.alarm)};
    alarms.push_back(
        fmt::format("Look again when the busiest {} passes {} of its limit.", words.shard, formatPercent(healthyLoad)));
    for (std::size_t family = 0; family < settings.families.size(); ++family) {
        const Mitigations& mitigations = settings.families[family].mitigations;
        const std::string whose = forFamily(settings, family, "of");
        if (std::ranges::any_of(sourcesOf(settings, family), &Source::isCached))
            alarms.push_back(fmt::format("Alarm when the cache answers far fewer than this run's {} of reads{}, since "
                                         "every miss goes to the store.",
                                         formatPercent(design.report.families[family].hitShare), whose));
        if (std::ranges::any_of(sourcesOf(settings, family), &Source::isMerged))
            alarms.push_back(fmt::format("Alarm when a pending write{} is older than {}, twice the flush interval.",
                                         whose, formatDuration(2 * mitigations.flush.intervalS)));
    }
    if (design.price.refusedShare > 0)
        alarms.emplace_back("Count the refusals of each capped key, since the store's own metrics will not show them.");
    return alarms;
}

} // namespace hotlab
