#include "model/review/rollout.h"

#include "model/advice/fix_words.h"
#include "model/review/key_sets.h"
#include "model/review/renaming.h"
#include "model/wording/fix_effects.h"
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
class Sayings {
public:
    /// Those with a lower `order` come first.
    void add(int order, const std::string& whose, std::string text) {
        const auto same =
            std::ranges::find_if(all_, [&](const Saying& other) { return other.order == order && other.text == text; });
        (same == all_.end() ? all_.emplace_back(Saying{order, std::move(text), {}}) : *same).whose.push_back(whose);
    }

    void appendTo(std::vector<std::string>& list) {
        std::ranges::stable_sort(all_, {}, &Saying::order);
        for (const Saying& saying : all_)
            list.push_back(fmt::format("For {}. {}", fmt::join(saying.whose, "; "), saying.text));
    }

private:
    struct Saying {
        int order;
        std::string text;
        std::vector<std::string> whose;
    };

    std::vector<Saying> all_;
};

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

void addStepsFor(const KeySet& keys, const Settings& from, const Settings& to, Sayings& steps) {
    const Treatment was = keys.treatmentIn(from);
    const Treatment is = keys.treatmentIn(to);
    const Source first = sourceAt(to, keys.sources.front());
    const bool isStream = systemOf(to.cluster.kind).isAStream;
    const auto addInTurn = [&](int order, const std::vector<std::string>& texts) {
        const std::string whose = order == SaltSteps ? saltedAmong(was, is) : keys.name;
        for (const std::string& text : texts)
            steps.add(order++, whose, text);
    };
    const auto unless = [](std::string_view breaks, std::string_view fix, const std::vector<std::string>& texts) {
        return breaks.empty() || texts.empty()
                   ? texts
                   : std::vector{fmt::format("Do not roll out the {}, which can corrupt this data: {}.", fix, breaks)};
    };
    if (was.mitigations.cache != is.mitigations.cache)
        addInTurn(is.isCached() ? CacheSteps : Removals, {cacheStep(was.mitigations.cache, is.mitigations.cache)});
    addInTurn(SaltSteps, unless(is.isSalted() ? whatSaltsBreak(first, to.cluster.kind) : "", "salts",
                                saltSteps(keys.data, was, is, isStream)));
    addInTurn(BucketSteps, unless(is.hasBuckets() ? whatBucketsBreak(first, to.cluster.kind) : "", "buckets",
                                  bucketSteps(was, is, isStream)));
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

bool anyKeyOf(const Settings& settings, std::size_t family, bool (Source::*test)() const) {
    return std::ranges::any_of(sourcesOf(settings, family), test);
}

} // namespace

std::vector<std::string> rolloutSteps(const Settings& from, const Settings& to) {
    std::vector<std::string> steps{"Set the alarms below, so that each later step can be seen to work."};
    std::ranges::move(systemOf(to.cluster.kind).handOff.steps(from, to), std::back_inserter(steps));
    Sayings sayings;
    for (const KeySet& keys : keySetsOf(to))
        addStepsFor(keys, from, to, sayings);
    for (std::size_t index = 0; index < to.cluster.indexes.size(); ++index) {
        int order = IndexSteps;
        for (std::string& text : indexSaltSteps(from.cluster.indexes[index].saltN, to.cluster.indexes[index].saltN))
            sayings.add(order++, indexName(to.cluster, index), std::move(text));
    }
    sayings.appendTo(steps);
    addStepsForHotKeys(from, to, steps);
    return steps;
}

std::vector<std::string> cautionsFor(const Settings& from, const Settings& settings) {
    const HandOff& handOff = systemOf(settings.cluster.kind).handOff;
    const bool isStream = systemOf(settings.cluster.kind).isAStream;
    Sayings sayings;
    for (const KeySet& keys : keySetsOf(settings)) {
        const Treatment is = keys.treatmentIn(settings);
        auto addIf = [&, order = 0](bool bears, std::string_view text, std::string_view more = {}) mutable {
            if (++order; bears && !text.empty())
                sayings.add(order, keys.name, fmt::format("{}{}{}", text, more.empty() ? "" : " ", more));
        };
        const bool counts = keys.data == Data::Counter;
        addIf(counts && (is.isSalted() || keys.treatmentIn(from).isSalted()) && !is.hasCopies() && !isStream,
              "Never move a count from one name to another, and never delete the old name. A read between the two "
              "halves of a move would count it twice or not at all.");
        addIf(counts && (is.isSalted() || is.isMerged()),
              is.isMerged() ? "A flush that times out may still have been applied, so sending it again can count all "
                              "its increments twice."
                            : "An increment that times out may still have been applied, so a retry can count it twice.",
              handOff.increments);
        addIf(keys.data == Data::Item && (is.isMerged() || is.hasCopies()),
              "Each write must carry the time of its change, or a late one undoes a newer value.",
              isStream ? "Consumers must skip a record that is older than the value they have." : handOff.overwrites);
        addIf(keys.data == Data::Collection && is.isSalted() && is.mitigations.salt.choice == SaltChoice::Attribute,
              "Every writer must use the same hash, in every language and release. Another hash, or another N, puts a "
              "member under a second name.");
        addIf(is.isSalted() && !is.hasCopies(), handOff.salts);
    }
    for (const Tier& tier : compilePlan(settings).tiers)
        if (tier.keys.salts > 1)
            sayings.add(IndexSteps, tier.name,
                        "An item's salt must never change. Drawn anew on each write, it would move the entry nearly "
                        "every time, at two index writes.");
    std::vector<std::string> cautions;
    sayings.appendTo(cautions);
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
        if (anyKeyOf(settings, family, &Source::isCached))
            alarms.push_back(fmt::format("Alarm when the cache answers far fewer than this run's {} of reads{}, since "
                                         "every miss goes to the store.",
                                         formatPercent(design.report.families[family].hitShare), whose));
        if (anyKeyOf(settings, family, &Source::isMerged))
            alarms.push_back(fmt::format("Alarm when a pending write{} is older than {}, twice the flush interval.",
                                         whose, formatDuration(2 * mitigations.flush.intervalS)));
    }
    if (design.price.refusedShare > 0)
        alarms.emplace_back("Count the refusals of each capped key, since the store's own metrics will not show them.");
    return alarms;
}

} // namespace hotlab
