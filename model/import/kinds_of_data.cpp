#include "model/import/kinds_of_data.h"

#include "model/import/headings.h"
#include "model/import/questions.h"
#include "model/placement/hashes.h"
#include "model/scenario/sources.h"
#include "model/systems/dynamodb/sizing.h"
#include "model/systems/system.h"

#include <algorithm>
#include <set>

namespace hotlab {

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
    const std::optional<std::size_t> family = plannedFamilyOf(group);
    std::set<Data> kinds;
    if (family)
        kinds.insert(answers_->plan->families[*family].workload.data);
    else if (answers_->plan) // the prefix holds the same under every hash tag
        for (const Source& source : sourcesOf(*answers_->plan))
            if (prefixOf(source.name()) == measurement_->groups[group].prefix)
                kinds.insert(source.data());
    if (kinds.contains(Data::Exact))
        return Data::Exact;
    return kinds.size() == 1 && !kinds.contains(Data::Unknown) ? std::optional(*kinds.begin()) : std::nullopt;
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
    if (const auto named = answers_->dataByPrefix.find(key.key); named != answers_->dataByPrefix.end())
        return named->second;
    if (shown == Data::Exact || given == Data::Exact)
        return Data::Exact;
    if (!given && planNames_ && planNames_->hotKey(key.key) != nullptr)
        if (const Data planned = keyNamed(*answers_->plan, key.key).source.data(); planned != Data::Unknown)
            return planned;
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
