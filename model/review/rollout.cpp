#include "model/review/rollout.h"

#include "model/advice/fix_words.h"
#include "model/scenario/setting.h"
#include "model/wording/headroom_words.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

bool hasCopies(const Family& family) {
    return family.mitigations.salt.choice == SaltChoice::Copies && !saltedKeyNames(family).empty();
}

/// Which of a family's stored names change.
struct Renaming {
    Renaming(const Family& from, const Family& to)
        : saltsBefore(saltedKeyNames(from).empty() ? 1 : from.mitigations.salt.n),
          salts(saltedKeyNames(from) != saltedKeyNames(to) ||
                (saltsBefore > 1 && from.mitigations.salt != to.mitigations.salt)),
          copies(salts && (hasCopies(from) || hasCopies(to))),
          buckets(from.mitigations.bucket.sizeS != to.mitigations.bucket.sizeS),
          // By an attribute, most of the old items belong under another salt.
          staysAtSaltZero(saltsBefore == 1 && to.mitigations.salt.keepsOldName &&
                          to.mitigations.salt.choice != SaltChoice::Attribute) {}

    int saltsBefore;
    bool salts;
    bool copies; // a read asks only one of the old names, or of the new ones, so these need steps of their own
    bool buckets;
    bool staysAtSaltZero;
};

bool anyKeyOf(const Settings& settings, std::size_t family, bool (Source::*test)() const) {
    return std::ranges::any_of(sourcesOf(settings, family), test);
}

bool indexKeysChange(const Settings& from, const Settings& to) {
    return !std::ranges::equal(from.cluster.indexes, to.cluster.indexes, {}, &GlobalIndex::saltN, &GlobalIndex::saltN);
}

bool anyNameChanges(const Settings& from, const Settings& to) {
    return indexKeysChange(from, to) ||
           !std::ranges::equal(from.families, to.families, [](const Family& was, const Family& is) {
               const Renaming renaming(was, is);
               return (!renaming.salts || renaming.copies) && !renaming.buckets;
           });
}

bool leavesOldNames(const Settings& from, const Settings& to) {
    return indexKeysChange(from, to) ||
           !std::ranges::equal(from.families, to.families, [](const Family& was, const Family& is) {
               const Renaming renaming(was, is);
               return !renaming.buckets && (!renaming.salts || renaming.copies || renaming.staysAtSaltZero);
           });
}

std::string oldSaltsNote(const Family& from, const Family& to, const Renaming& renaming, bool isStream) {
    if (isStream)
        return "Records that are already written stay where they are, and may be consumed after newer ones of the same "
               "key. If that matters, let the consumers catch up before the producers switch.";
    if (renaming.copies)
        return "A read of copies asks only one name, so it cannot fall back on another. Every new name must hold the "
               "value before any read uses it.";
    const int saltsBefore = renaming.saltsBefore;
    const Salt& was = from.mitigations.salt;
    const Salt& is = to.mitigations.salt;
    if (saltsBefore > 1 && is.n > saltsBefore && was.position == is.position && was.separator == is.separator &&
        was.keepsOldName == is.keepsOldName && saltedKeyNames(from) == saltedKeyNames(to))
        return fmt::format(
            "The {} old salts are among the new ones, so a read of all salts finds the old data.{}", saltsBefore,
            is.choice == SaltChoice::Attribute
                ? " A read by attribute must try its salt under the old N too, until the items are moved."
                : "");
    if (renaming.staysAtSaltZero)
        return "Salt 0 is the key's old name, so a read of all salts finds the old data, and none has to move.";
    if (is.keepsOldName && saltsBefore == 1)
        return "Salt 0 is the key's old name, so a read of all salts finds the old data. But most old items belong "
               "under another salt. Until they are moved, a read, an update or a delete of one item must try salt 0 "
               "too.";
    const bool counts = std::ranges::all_of(to.workload.hotKeys, [&](const HotKey& key) {
        return !key.salted || Source{.at = {}, .family = &to, .hotKey = &key}.data() == Data::Counter;
    });
    return fmt::format(
        "Until the old data is moved, a read also fetches the key's old {}, which the figures above leave "
        "out. {}",
        saltsBefore > 1 ? fmt::format("{} names", saltsBefore) : "name",
        counts
            ? "The read adds the old count to the sum. To move that count, add it to a new name and delete the old "
              "name in one transaction, or readers will count it twice."
            : "The read merges the items, and takes the newer copy of an item that is under two names. An update or a "
              "delete must find the name that holds its item.");
}

/// The settings under /cluster that differ, but for those with steps of their own.
std::vector<std::string> capacityChanges(const Settings& from, const Settings& to) {
    std::vector<std::string> changes;
    for (const Field& field : fieldsOf(to)) {
        const std::string_view pointer = field.setting->pointer;
        const bool isCapacity = pointer.starts_with("/cluster/") || pointer.ends_with("/dedicated_shards") ||
                                pointer.ends_with("/reserved_connections");
        // The number of partitions is the model's guess, and nothing that an operator sets.
        const bool isOwnStep = pointer == "/cluster/quota_units" || pointer == "/cluster/new_table" ||
                               pointer == "/cluster/index/salt_n" || field.setting->assumed;
        if (isCapacity && !isOwnStep && field.get(from) != field.get(to))
            changes.push_back(fmt::format("{} to {}", labelWithKey(field, to, KeyLength::Whole),
                                          field.setting->format(field.get(to))));
    }
    return changes;
}

/// Writers go first here, and readers last.
void addStepsForCopies(std::vector<std::string>& steps, const std::string& whose) {
    steps.push_back(fmt::format("Make every writer{} write both the old names and the new. Wait until all do.", whose));
    steps.emplace_back("Pause each key's writes for a moment, and store the value that a read returns: in every new "
                       "copy or, if the new names are not copies, in one of them.");
    steps.emplace_back("Only then switch those readers to the new names. To go back, switch the readers back. Stop "
                       "writing the old names only when you no longer need to.");
}

bool capsDiffer(const Settings& from, const Settings& to) {
    const auto capOf = [](const Source& source) { return source.key().capPerS; };
    return !std::ranges::equal(hotKeysOf(from), hotKeysOf(to), {}, capOf, capOf);
}

} // namespace

std::vector<std::string> oldDataNotes(const Settings& from, const Settings& to) {
    const Vocabulary& words = vocabularyOf(to.cluster.kind);
    std::vector<std::string> notes;
    for (std::size_t family = 0; family < to.families.size(); ++family) {
        const Family& was = from.families[family];
        const Renaming renaming(was, to.families[family]);
        const std::string whose = to.families.size() > 1 ? fmt::format("Keys{}: ", forFamily(to, family, "of")) : "";
        if (renaming.salts)
            notes.push_back(whose +
                            oldSaltsNote(was, to.families[family], renaming, systemOf(to.cluster.kind).isAStream));
        if (renaming.buckets)
            notes.push_back(
                whose +
                fmt::format(
                    "A read that reaches back before the switch also fetches the {}, which {} growing then. Keep "
                    "the time of the switch, so that a read can tell whether it must.",
                    was.mitigations.bucket.sizeS > 0 ? "buckets of the old size" : "name without a bucket",
                    was.mitigations.bucket.sizeS > 0 ? "stop" : "stops"));
    }
    if (indexKeysChange(from, to))
        notes.emplace_back("An old item keeps its old index key until it is written again, so a query also asks the "
                           "old keys until every item has been rewritten.");
    if (from.cluster.shards != to.cluster.shards)
        notes.push_back(
            systemOf(to.cluster.kind).isAStream
                ? fmt::format("New records of a key may go to another {}, while its old ones stay. Where order "
                              "matters, consume the old ones first.",
                              words.shard)
                : fmt::format("Keys move to the new {}. Unless the store moves them itself, copy them "
                              "first, and read from the old owner until the copy is complete.",
                              words.shards));
    if (notes.empty())
        notes.emplace_back("No stored name changes, so old data is read as before.");
    return notes;
}

std::vector<std::string> rolloutSteps(const Settings& from, const Settings& to) {
    const bool renames = anyNameChanges(from, to);
    const bool isStream = systemOf(to.cluster.kind).isAStream;
    const std::vector<std::string> capacity = capacityChanges(from, to);
    std::vector<std::string> steps{"Set the alarms below, so that each later step can be seen to work."};
    const auto addIf = [&](bool isNeeded, std::string step) {
        if (isNeeded)
            steps.push_back(std::move(step));
    };
    addIf(to.cluster.quotaUnits > from.cluster.quotaUnits,
          fmt::format("Ask {} for a table quota of {} units a second, and wait until it is granted.",
                      vocabularyOf(to.cluster.kind).vendor, formatCount(to.cluster.quotaUnits)));
    addIf(from.cluster.newTable && !to.cluster.newTable,
          "Create the table with split keys, taken from a sample of real requests so that each range gets as many.");
    addIf(!capacity.empty(), fmt::format("At a quiet time, set {}. Wait until that has finished; the model does not "
                                         "count the load of moving data.",
                                         fmt::join(capacity, ", and ")));
    addIf(capsDiffer(from, to), "Tell the owners of the capped keys. Log what the cap would refuse, then enforce it.");
    for (std::size_t family = 0; family < to.families.size(); ++family)
        addIf(from.families[family].mitigations.cache != to.families[family].mitigations.cache &&
                  (anyKeyOf(from, family, &Source::isCached) || anyKeyOf(to, family, &Source::isCached)),
              fmt::format("Deploy the cache{}, before the peak{}.", forFamily(to, family),
                          renames ? " and before reads start to fan out" : ""));
    bool anyCopies = false;
    for (std::size_t family = 0; family < to.families.size(); ++family)
        if (Renaming(from.families[family], to.families[family]).copies) {
            anyCopies = true;
            addStepsForCopies(steps, forFamily(to, family, "of"));
        }
    addIf(renames, fmt::format("Deploy the {}{} everywhere, so that they understand both the old names and the new.",
                               anyCopies ? "other keys' " : "", isStream ? "consumers" : "readers"));
    addIf(renames, fmt::format("Only then switch the {} to the new names, a few servers at first. To go back, "
                               "switch them back and leave the rest as it is.",
                               isStream ? "producers" : "writers"));
    for (std::size_t family = 0; family < to.families.size(); ++family) {
        const Flush& flush = to.families[family].mitigations.flush;
        const std::string whose = forFamily(to, family, "of");
        addIf(from.families[family].mitigations.flush != flush &&
                  (anyKeyOf(from, family, &Source::isMerged) || anyKeyOf(to, family, &Source::isMerged)),
              flush.intervalS > 0
                  ? fmt::format("Turn the flush{} on for a few app servers. Check that a shutdown sends what is "
                                "pending, then turn it on for all.",
                                whose)
                  : fmt::format("Let each app server send what is pending, and turn the flush{} off.", whose));
    }
    addIf(renames && !isStream && leavesOldNames(from, to),
          "Move the old data slowly, or let it expire. Then stop reading the old names.");
    return steps;
}

std::vector<std::string> alarmsFor(const Design& design, const Settings& settings) {
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    std::vector<std::string> alarms{std::string(systemOf(settings.cluster.kind).alarm)};
    if (const std::string limit = limitName(design.headroom); !limit.empty())
        alarms.push_back(fmt::format("The first limit is {}. Expect the busiest {} to peak at {}, and look again when "
                                     "it passes {}.",
                                     limit, words.shard, formatPercent(design.report.worst.load),
                                     formatPercent(healthyLoad)));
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
