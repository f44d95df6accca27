#include "model/import/traffic/kinds_of_data.h"

#include "model/import/parse/headings.h"
#include "model/import/questions.h"
#include "model/placement/hashes.h"
#include "model/scenario/sources.h"
#include "model/systems/dynamodb/sizing.h"
#include "model/systems/system.h"

#include <algorithm>

namespace hotlab {
namespace {

/// What the plan says of keys like its source. Keys that it never writes are items only until they are written.
std::optional<Data> plannedAs(const Settings& plan, const Source& source, bool areWritten) {
    const auto writesItems = [&](const Source& one) {
        return one.at.family == source.at.family && one.data() == Data::Item && one.perS()[Write] > 0;
    };
    const bool isOpen = source.data() == Data::Unknown || (source.data() == Data::Item && areWritten &&
                                                           std::ranges::none_of(sourcesOf(plan), writesItems));
    return isOpen ? std::nullopt : std::optional(source.data());
}

} // namespace

KindsOfData::KindsOfData(const Measurement& measurement, const Answers& answers, Kind kind)
    : measurement_(&measurement), answers_(&answers), ofEveryKey_(answers.dataOfEveryKey) {
    if (!ofEveryKey_ && systemOf(kind).isAStream)
        ofEveryKey_ = Data::Log;
    if (answers.plan)
        planNames_.emplace(*answers.plan);
    // Under a tenant's id, each put may be another order, and merging them would lose all but one.
    const bool isTheStoresKey = measurement.keyName.empty();
    const std::optional<std::string> attribute =
        measurement.cluster && measurement.cluster->kind == kind ? measurement.cluster->wholeItemKey : std::nullopt;
    if (attribute && (isTheStoresKey || plainHeading(*attribute) == plainHeading(measurement.keyName)))
        ofWholeItem_ = ReplacesValue | PutsItem;
    else if (isTheStoresKey)
        ofWholeItem_ = ReplacesValue;
    for (const PrefixGroup& group : measurement.groups)
        groups_.push_back({group.facts.writes, isWritten(group.curve)});
    for (const MeasuredKey& key : measurement.busiest) {
        groups_[key.group].writes |= key.facts.writes;
        groups_[key.group].isWritten = groups_[key.group].isWritten || isWritten(key.curve);
    }
    // A prefix that is written under one hash tag is not safe to cache under another.
    for (std::size_t one = 0; one < groups_.size(); ++one)
        for (std::size_t other = 0; other < groups_.size(); ++other)
            if (const PrefixGroup& a = measurement.groups[one], &b = measurement.groups[other];
                a.prefix == b.prefix && a.taggedPrefix != b.taggedPrefix && a.facts.writes == b.facts.writes)
                groups_[one].isWritten = groups_[one].isWritten || groups_[other].isWritten;
}

bool KindsOfData::isWritten(const Curve& curve) const {
    const Amount all = sumOf(curve);
    return all.writes > 0 || (all.mixed > 0 && answers_->writeShare != 0);
}

Data KindsOfData::shownBy(Evidence evidence) const {
    const Data ifOnlyRead = answers_->data == Data::Exact ? Data::Exact : Data::Item;
    return dataWrittenBy(evidence.writes, ofWholeItem_).value_or(evidence.isWritten ? Data::Unknown : ifOnlyRead);
}

std::optional<Data> KindsOfData::givenFor(std::size_t group) const {
    const std::optional<std::string>& prefix = measurement_->groups[group].prefix;
    return prefix ? answers_->dataOfPrefix(*prefix) : std::nullopt;
}

std::optional<std::size_t> KindsOfData::plannedFamilyOf(std::size_t group) const {
    if (!planNames_)
        return std::nullopt;
    const std::string& tagged = measurement_->groups[group].taggedPrefix;
    if (const std::optional<std::size_t> family = tagged.empty() ? std::nullopt : planNames_->familyOf(tagged))
        return family;
    for (const MeasuredKey& key : measurement_->busiest) {
        if (key.group != group || planNames_->hotKey(key.key) == nullptr)
            continue;
        // One tenant's family does not take in the other tenants' keys along with its own.
        const Source listed = keyNamed(*answers_->plan, key.key).source;
        if (const std::string_view tag = redisHashTag(listed.workload().keyPrefix);
            tag.empty() || tag == redisHashTag(tagged))
            return listed.at.family;
    }
    const std::optional<std::string>& prefix = measurement_->groups[group].prefix;
    return prefix ? planNames_->familyOf(*prefix) : std::nullopt;
}

std::optional<Data> KindsOfData::plannedFor(std::size_t group) const {
    if (!answers_->plan)
        return std::nullopt;
    if (const std::optional<std::size_t> family = plannedFamilyOf(group))
        return plannedAs(*answers_->plan, backgroundOf(*answers_->plan, *family), groups_[group].isWritten);
    // One tenant's locks make another's exact too. No other kind is safe to take over.
    const auto isExactUnderATag = [&](const Source& source) {
        const std::string name = source.name();
        return source.data() == Data::Exact && !redisHashTag(name).empty() &&
               prefixOf(name) == measurement_->groups[group].prefix;
    };
    return std::ranges::any_of(sourcesOf(*answers_->plan), isExactUnderATag) ? std::optional(Data::Exact)
                                                                             : std::nullopt;
}

std::optional<Data> KindsOfData::givenByName(const MeasuredKey& key) const {
    const auto named = answers_->dataByPrefix.find(key.key);
    if (named == answers_->dataByPrefix.end())
        return std::nullopt;
    const auto isMeant = [&](const PrefixGroup& group) {
        return group.prefix && group.prefix != key.key && namesPrefix(key.key, *group.prefix);
    };
    const bool isForAPrefix = named->second != Data::Exact && std::ranges::any_of(measurement_->groups, isMeant);
    return isForAPrefix ? std::nullopt : std::optional(named->second);
}

Data KindsOfData::ofGroup(std::size_t group) const {
    const Data shown = shownBy(groups_[group]);
    for (const std::optional<Data>& said :
         {ofEveryKey_, givenFor(group), shown == Data::Exact ? shown : plannedFor(group)})
        if (said)
            return *said;
    return shown == Data::Unknown ? answers_->data.value_or(shown) : shown;
}

bool KindsOfData::hasOneHotItem(const MeasuredKey& key) const {
    constexpr double nearlyAll = 0.8;
    const double itemUnitsPerS = key.topItemShare * measurement_->peakOf(key.curve) /
                                 Interpretation(*measurement_, *answers_).periodS.value_or(1);
    return key.topItemShare >= nearlyAll ||
           (measurement_->measure == Measure::KeyUnits && itemUnitsPerS >= nearlyAll * dynamo::partitionReadUnits);
}

// An answer for a family holds for the keys that are like the rest of it. A conditional write is never overruled.
Data KindsOfData::ofKey(const MeasuredKey& key) const {
    if (ofEveryKey_)
        return *ofEveryKey_;
    const Evidence evidence{hasOneHotItem(key) ? WriteKinds{} : key.facts.writes, isWritten(key.curve)};
    const Data shown = shownBy(evidence);
    const std::optional<Data> given = givenFor(key.group);
    if ((key.facts.writes & IsConditional) != 0)
        return Data::Exact;
    if (const std::optional<Data> named = givenByName(key))
        return *named;
    if (shown == Data::Exact || given == Data::Exact)
        return Data::Exact;
    if (!given && planNames_ && planNames_->hotKey(key.key) != nullptr)
        if (const auto planned =
                plannedAs(*answers_->plan, keyNamed(*answers_->plan, key.key).source, evidence.isWritten))
            return *planned;
    if (hasOneHotItem(key) && ofGroup(key.group) != Data::Exact)
        return shown == Data::Unknown ? given.value_or(answers_->data.value_or(shown)) : shown;
    const bool isOnlyRead = evidence.writes == 0 && !evidence.isWritten;
    const bool followsGroup = shown == Data::Unknown || shown == shownBy(groups_[key.group]) ||
                              (isOnlyRead && (given || plannedFor(key.group) || ofGroup(key.group) == Data::Exact));
    return followsGroup ? ofGroup(key.group) : shown;
}

std::vector<std::size_t> KindsOfData::openGroups() const {
    std::vector<std::size_t> open;
    for (std::size_t group = 0; group < groups_.size() && !ofEveryKey_; ++group) {
        const auto isOpen = [&](const MeasuredKey& key) {
            return key.group == group && hasOneHotItem(key) && isWritten(key.curve);
        };
        if (!plannedFor(group) &&
            (shownBy(groups_[group]) == Data::Unknown || std::ranges::any_of(measurement_->busiest, isOpen)))
            open.push_back(group);
    }
    return open;
}

} // namespace hotlab
