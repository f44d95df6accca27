#include "model/import/joined_groups.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/allowed_names.h"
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

std::string_view beforeHashTag(std::string_view prefix) {
    return prefix.substr(0, prefix.find('{'));
}

class GroupJoiner {
public:
    GroupJoiner(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                const Settings& settings, const KindsOfData& dataKinds)
        : groups_(std::exchange(traffic.families, {})), families_(&traffic.families), measurement_(&measurement),
          settings_(&settings), dataKinds_(&dataKinds), planned_(answers.plan ? settings.families.size() : 0),
          none_(traffic.pieces.size()),
          scattersATag_(measurement.lacksBusyTags && systemOf(settings.cluster.kind).hasHashTags) {
        for (std::size_t number = 0; number < planned_; ++number)
            addFamily(settings.families[number], {.planned = number});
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

    std::size_t join(std::size_t group) {
        const Data data = dataKinds_->ofGroup(group);
        const Origin origin{plannedFor(group, data), itemBytesOf(*measurement_, group)};
        std::optional<std::size_t> found = familyLike(group, data, origin);
        if (!found)
            found = takeOverIdleTag(group, data);
        if (!found && families_->size() < limits::families)
            found = addFamily(newFamily(group, origin.planned), origin);
        const std::size_t number = found ? *found : familyForTheRest(group);
        FamilyTraffic& family = (*families_)[number];
        Data& its = family.family.workload.data;
        its = found || its == data ? data : Data::Unknown;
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
        for (std::size_t number = planned_; number < families_->size(); ++number) {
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

    /// The busy tenants change, so a plan's family for a hash tag that is idle now serves for a new one.
    std::optional<std::size_t> takeOverIdleTag(std::size_t group, Data data) {
        const std::string& prefix = measurement_->groups[group].taggedPrefix;
        for (std::size_t number = 0; number < planned_ && !tagOf(group).empty(); ++number) {
            FamilyTraffic& family = (*families_)[number];
            Workload& workload = family.family.workload;
            const auto isBusy = [&](const PrefixGroup& one) { return hashTagOf(one.taggedPrefix) == family.hashTag; };
            if (!family.hashTag.empty() && workload.data == data &&
                beforeHashTag(workload.keyPrefix) == beforeHashTag(prefix) &&
                std::ranges::none_of(measurement_->groups, isBusy)) {
                workload.keyPrefix = keyPrefixFor(group);
                family.hashTag = tagOf(group);
                return number;
            }
        }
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
        return families_->size() - 1;
    }

    /// What the stand-in names of a family that starts with this group begin with.
    std::string keyPrefixFor(std::size_t group) const {
        constexpr std::size_t longest = 200;
        const auto isUsable = [](const std::string& text) { return isAllowedName(text) && text.size() <= longest; };
        const PrefixGroup& its = measurement_->groups[group];
        if (!tagOf(group).empty())
            return isUsable(its.taggedPrefix) ? its.taggedPrefix : fmt::format("{{{}}}:", redisSlot(its.taggedPrefix));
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

    std::size_t addFamily(const Family& family, const Origin& origin) {
        families_->push_back(
            {.family = family, .background = none_, .hashTag = std::string(hashTagOf(family.workload.keyPrefix))});
        origins_.push_back(origin);
        return families_->size() - 1;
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
};

} // namespace

std::vector<std::size_t> joinGroups(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                                    const Settings& settings, const KindsOfData& dataKinds, ImportNotes& notes) {
    GroupJoiner joiner(traffic, measurement, answers, settings, dataKinds);
    std::vector<std::size_t> familyOfGroup(measurement.groups.size());
    for (const std::size_t group : joiner.order())
        familyOfGroup[group] = joiner.join(group);
    joiner.note(notes);
    return familyOfGroup;
}

} // namespace hotlab
