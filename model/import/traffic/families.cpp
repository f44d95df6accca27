#include "model/import/traffic/measured_traffic.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/tally/key_names.h"
#include "model/import/traffic/kinds_of_data.h"
#include "model/placement/hashes.h"
#include "model/systems/system.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <utility>

namespace hotlab {
namespace {

bool areSizesAlike(double a, double b) {
    return a == 0 || b == 0 || std::max(a, b) < 2 * std::min(a, b);
}

double itemBytesOf(const Measurement& measurement, std::size_t group) {
    KeyFacts facts = measurement.groups[group].facts;
    for (const MeasuredKey& key : measurement.busiest)
        facts.add(key.group == group ? key.facts : KeyFacts());
    return facts.itemBytes();
}

/// The numbers up to 109,757 reach every slot.
std::string plainPrefixInSlot(int slot) {
    int number = 0;
    while (redisSlot(std::to_string(number)) != slot)
        ++number;
    return fmt::format("{{{}}}:", number);
}

/// Replaces the traffic's family for each group of keys with fewer: the plan's, and one for each set of groups that are
/// alike in their data, their size and their hash tag.
class GroupJoiner {
public:
    GroupJoiner(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                const Settings& settings, const KindsOfData& dataKinds)
        : groups_(std::exchange(traffic.families, {})), families_(&traffic.families), measurement_(&measurement),
          settings_(&settings), dataKinds_(&dataKinds), planned_(answers.plan ? settings.families.size() : 0),
          none_(traffic.pieces.size()),
          scattersATag_(measurement.lacksBusyTags && systemOf(settings.cluster.kind).hasHashTags) {
        for (std::size_t number = 0; number < planned_; ++number)
            putFamily(number, settings.families[number], {.planned = number});
    }

    /// Each hash tag's first group, the groups without a tag, then the rest: so they get a family while there is room.
    std::vector<std::size_t> order() const {
        std::vector<std::size_t> order(groups_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t group) {
            if (tagOf(group).empty())
                return 1;
            return group == 0 || tagOf(group - 1) != tagOf(group) ? 0 : 2;
        });
        return order;
    }

    /// Returns the group's family.
    std::size_t join(std::size_t group) {
        const Data data = dataKinds_->ofGroup(group);
        const Origin origin{plannedFor(group, data), itemBytesOf(*measurement_, group)};
        std::optional<std::size_t> found = familyLike(group, data, origin);
        if (const std::optional<std::size_t> place = found ? std::nullopt : freePlaceFor(group))
            found = putFamily(*place, newFamily(group, origin.planned), origin);
        const std::size_t number = found ? *found : familyForTheRest(group);
        FamilyTraffic& family = (*families_)[number];
        Data& its = family.family.workload.data;
        // No answer could be true of a mix, and every fix that suits exact data suits the others too.
        const bool mixes = !found && its != data;
        mixesKinds_ = mixesKinds_ || mixes;
        its = mixes ? Data::Exact : data;
        origins_[number].hasGroups = true;
        addRates(family.background, groups_[group].background);
        family.keys += groups_[group].keys;
        family.busiestPerS = std::max(family.busiestPerS, groups_[group].busiestPerS);
        family.facts.add(groups_[group].facts);
        return number;
    }

    void note(ImportNotes& notes) const {
        std::vector<std::string> tagged;
        std::vector<std::string> unplanned;
        for (std::size_t number = 0; number < families_->size(); ++number) {
            if (origins_[number].planned == number)
                continue;
            const FamilyTraffic& family = (*families_)[number];
            const std::string name = cited(family.family.workload.keyPrefix + "*");
            if (!family.hashTag.empty())
                tagged.push_back(name);
            if (planned_ > 0 && !origins_[number].planned)
                unplanned.push_back(name);
        }
        if (!tagged.empty())
            notes.push_back(fmt::format(
                "Small keys that share a busy hash tag are all on one shard, so they are a family of their own: {}.",
                fmt::join(tagged, ", ")));
        if (scattersATag_)
            notes.emplace_back("More hash tags are busy than can have a family. The keys of the least busy ones are "
                               "spread over all shards, so their own shards may be hotter than shown.");
        if (mixesKinds_)
            notes.push_back(fmt::format("There are more sorts of keys than fit in {} families. Where a family mixes "
                                        "kinds of data, it is exact, so that no fix salts, merges or caches it.",
                                        limits::families));
        if (!unplanned.empty())
            notes.push_back(fmt::format("Keys that are like none in the plan get none of its mitigations: {}.",
                                        fmt::join(unplanned, ", ")));
    }

private:
    /// What a family was made for.
    struct Origin {
        std::optional<std::size_t> planned; // the plan's family whose mitigations it has
        double itemBytes = 0;               // of its first group
        bool hasGroups = false;
    };

    /// Empty if the name has none, or if the cluster does not place keys by it.
    std::string_view hashTagOf(std::string_view name) const {
        return systemOf(settings_->cluster.kind).hasHashTags ? redisHashTag(name) : "";
    }
    std::string_view tagOf(std::size_t group) const { return hashTagOf(measurement_->groups[group].taggedPrefix); }

    /// A plan's family changes its kind only for its first group, and locks that it did not know of get their own.
    std::optional<std::size_t> plannedFor(std::size_t group, Data data) const {
        const std::optional<std::size_t> planned = dataKinds_->plannedFamilyOf(group);
        return planned && ((*families_)[*planned].family.workload.data == data ||
                           (data != Data::Exact && !origins_[*planned].hasGroups))
                   ? planned
                   : std::nullopt;
    }

    std::optional<std::size_t> familyLike(std::size_t group, Data data, const Origin& origin) const {
        for (std::size_t number = 0; number < families_->size(); ++number) {
            const FamilyTraffic& family = (*families_)[number];
            const bool isAlike =
                family.family.workload.data == data && areSizesAlike(origins_[number].itemBytes, origin.itemBytes);
            if (family.hashTag == tagOf(group) && origins_[number].planned == origin.planned &&
                (isAlike || number == origin.planned))
                return number;
        }
        return std::nullopt;
    }

    /// Whether none of the measured keys belongs to this family of the plan.
    bool isIdle(std::size_t number) const {
        for (std::size_t group = 0; group < groups_.size(); ++group)
            if (dataKinds_->plannedFamilyOf(group) == number)
                return false;
        return origins_[number].planned == number &&
               std::ranges::none_of(settings_->families[number].workload.hotKeys, [&](const HotKey& listed) {
                   return std::ranges::count(measurement_->busiest, listed.key, &MeasuredKey::key) > 0;
               });
    }

    /// One place is kept for keys without a hash tag. The busy tenants change, so a plan's idle tag gives up its place.
    std::optional<std::size_t> freePlaceFor(std::size_t group) const {
        const auto hasTag = [](const FamilyTraffic& family) { return !family.hashTag.empty(); };
        const auto tagged = static_cast<std::size_t>(std::ranges::count_if(*families_, hasTag));
        if (families_->size() < limits::families && (tagOf(group).empty() || tagged + 1 < limits::families))
            return families_->size();
        for (std::size_t number = 0; number < planned_; ++number)
            if (hasTag((*families_)[number]) && isIdle(number))
                return number;
        return std::nullopt;
    }

    /// With no room for another: the last family with the group's hash tag or, failing that, with none.
    std::size_t familyForTheRest(std::size_t group) {
        for (const std::string_view tag : {tagOf(group), std::string_view()}) {
            for (std::size_t number = families_->size(); number-- > 0;)
                if ((*families_)[number].hashTag == tag)
                    return number;
            scattersATag_ = true;
        }
        if (families_->size() == limits::families)
            throw InputError(fmt::format("each of the plan's {} families has a hash tag, which leaves none for the "
                                         "log's other keys; remove one from the plan",
                                         limits::families));
        return putFamily(families_->size(), {{.hotKeys = {}, .data = dataKinds_->ofGroup(group)}, {}}, {});
    }

    /// What the stand-in names of a family that starts with this group begin with.
    std::string keyPrefixFor(std::size_t group) const {
        constexpr std::size_t longest = 200;
        const auto isUsable = [](const std::string& text) { return isAllowedName(text) && text.size() <= longest; };
        const PrefixGroup& its = measurement_->groups[group];
        if (!tagOf(group).empty())
            return isUsable(its.taggedPrefix) ? its.taggedPrefix : plainPrefixInSlot(redisSlot(its.taggedPrefix));
        // Other groups may join it, and a hash tag would put them all on one shard.
        return its.prefix && isUsable(*its.prefix) && hashTagOf(*its.prefix).empty() ? *its.prefix
                                                                                     : Workload().keyPrefix;
    }

    Family newFamily(std::size_t group, std::optional<std::size_t> planned) const {
        Family family = settings_->families[planned.value_or(0)];
        if (planned_ > 0 && !planned) // the plan's mitigations were not meant for these keys
            family = {{.hotKeys = {}, .itemBytes = family.workload.itemBytes}, {}};
        if (planned || family.workload.keyPrefix == Workload().keyPrefix || !tagOf(group).empty())
            family.workload.keyPrefix = keyPrefixFor(group);
        return family;
    }

    std::size_t putFamily(std::size_t number, const Family& family, const Origin& origin) {
        families_->resize(std::max(families_->size(), number + 1));
        origins_.resize(families_->size());
        (*families_)[number] = {.family = family,
                                .background = none_,
                                .hashTag = std::string(hashTagOf(family.workload.keyPrefix)),
                                .givenReadFactor = family.workload.readUnitsFactor};
        origins_[number] = origin;
        return number;
    }

    std::vector<FamilyTraffic> groups_;
    std::vector<FamilyTraffic>* families_;
    std::vector<Origin> origins_; // of each family
    const Measurement* measurement_;
    const Settings* settings_;
    const KindsOfData* dataKinds_;
    std::size_t planned_; // the first so many families are the plan's
    RateCurve none_;
    bool scattersATag_;
    bool mixesKinds_ = false;
};

/// The busiest family comes first.
void sortFamilies(MeasuredTraffic& traffic) {
    std::vector<double> perS;
    perS.reserve(traffic.families.size());
    for (const FamilyTraffic& family : traffic.families)
        perS.push_back(traffic.allPerS(family.background));
    for (const KeyTraffic& key : traffic.keys)
        perS[key.family] += traffic.allPerS(key.rates);
    std::vector<std::size_t> order(perS.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t family) { return perS[family]; });
    std::vector<FamilyTraffic> sorted;
    sorted.reserve(order.size());
    for (const std::size_t family : order)
        sorted.push_back(std::move(traffic.families[family]));
    traffic.families = std::move(sorted);
    for (KeyTraffic& key : traffic.keys)
        key.family = static_cast<std::size_t>(std::ranges::find(order, key.family) - order.begin());
}

void noteData(const MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
              const KindsOfData& dataKinds, ImportNotes& notes) {
    const auto unknown = std::ranges::find(traffic.keys, Data::Unknown,
                                           [&](const KeyTraffic& key) { return traffic.sourceOf(key).data(); });
    const bool hasUnknown = std::ranges::count(traffic.families, Data::Unknown,
                                               [](const FamilyTraffic& one) { return one.family.workload.data; }) > 0;
    if (unknown != traffic.keys.end() || hasUnknown)
        notes.push_back(
            fmt::format("The file does not say what the writes{} do, so that data is unknown, and no sure fix salts, "
                        "merges or caches it.",
                        unknown == traffic.keys.end() ? "" : " to " + cited(unknown->key.key)));
    const auto isTakenForACounter = [&](const MeasuredKey& key) {
        return key.facts.writes == Increments && dataKinds.ofKey(key) == Data::Counter && !answers.plan &&
               !answers.dataOfEveryKey && !answers.dataOfPrefix(prefixOf(key.key)) &&
               !answers.dataByPrefix.contains(key.key);
    };
    if (const auto counter = std::ranges::find_if(measurement.busiest, isTakenForACounter);
        counter != measurement.busiest.end()) {
        const std::string_view prefix = prefixOf(counter->key);
        notes.push_back(
            fmt::format("Keys that are only incremented, such as {}, are counters. If the application uses the reply, "
                        "as for an ID or a rate limit, salting or merging would break that: give --data {}.",
                        cited(counter->key), cited(fmt::format("{}=exact", prefix.empty() ? counter->key : prefix))));
    }
    if (answers.data && answers.data != Data::Exact && dataKinds.openGroups().empty())
        notes.emplace_back(
            "--data is not used: what every key holds is known. To overrule that, give --data PREFIX=KIND.");
    for (const auto& answer : answers.dataByPrefix) {
        const std::string& given = answer.first;
        if (std::ranges::count(measurement.busiest, given, &MeasuredKey::key) == 0 &&
            std::ranges::none_of(measurement.groups, [&](const PrefixGroup& group) {
                return group.prefix && namesPrefix(given, *group.prefix);
            }))
            notes.push_back(
                fmt::format("--data for {} is not used: no key has that prefix, which runs up to the first :, # or /, "
                            "and no busy key has that name.",
                            cited(given)));
    }
    if (!measurement.busiest.empty() && dataKinds.hasOneHotItem(measurement.busiest.front()))
        notes.push_back(fmt::format(
            "One item has {} of the traffic of {}, so that key is one item, which no split can help.",
            formatPercent(measurement.busiest.front().topItemShare), cited(measurement.busiest.front().key)));
}

} // namespace

void formFamilies(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                  const Settings& settings, ImportNotes& notes) {
    const KindsOfData dataKinds(measurement, answers, settings.cluster.kind);
    GroupJoiner joiner(traffic, measurement, answers, settings, dataKinds);
    std::vector<std::size_t> familyOfGroup(measurement.groups.size());
    for (const std::size_t group : joiner.order())
        familyOfGroup[group] = joiner.join(group);
    joiner.note(notes);
    const std::optional<PlanNames> planNames = answers.plan ? std::optional(PlanNames(*answers.plan)) : std::nullopt;
    for (std::size_t number = 0; number < traffic.keys.size(); ++number) {
        KeyTraffic& key = traffic.keys[number];
        key.family = familyOfGroup[key.family];
        key.key.salted = false;
        key.staysHot = key.staysHot || answers.dataByPrefix.contains(key.key.key);
        if (const HotKey* listed = planNames ? planNames->hotKey(key.key.key) : nullptr) {
            key.key = *listed;
            key.family = keyNamed(*answers.plan, listed->key).source.at.family;
            key.staysHot = true;
        }
        const Data data = dataKinds.ofKey(measurement.busiest[number]);
        key.key.data = data == traffic.families[key.family].family.workload.data ? OwnData::AsWorkload
                                                                                 : static_cast<OwnData>(data);
    }
    if (!answers.plan)
        sortFamilies(traffic);

    noteData(traffic, measurement, answers, dataKinds, notes);
}

void nameBackgrounds(MeasuredTraffic& traffic) {
    std::set<std::string> taken;
    for (FamilyTraffic& family : traffic.families) {
        std::string& prefix = family.family.workload.keyPrefix;
        // The number of keys may yet grow.
        const auto isStandIn = [&](const KeyTraffic& key) {
            return backgroundRankOf({.keyPrefix = prefix, .keys = limits::keys, .hotKeys = {}}, key.key.key) > 0;
        };
        while (std::ranges::any_of(traffic.keys, isStandIn) || !taken.insert(prefix).second)
            prefix += standInMark;
    }
}

} // namespace hotlab
