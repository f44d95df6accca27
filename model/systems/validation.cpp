#include "model/systems/validation.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/placement/listed_owners.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace hotlab {
namespace {

/// No name may be a background key of two families.
void checkFamilies(const Settings& settings) {
    if (settings.families.size() > limits::families)
        throw InputError("/more_families", fmt::format("at most {} families are allowed", limits::families));
    if (settings.cluster.indexes.size() > limits::globalIndexes)
        throw InputError("/cluster/more_indexes",
                         fmt::format("at most {} global indexes are allowed", limits::globalIndexes));
    for (std::size_t family = 0; family < settings.families.size(); ++family) {
        const std::string pointer = workloadPointer(family) + "/key_prefix";
        const Workload& own = settings.families[family].workload;
        if (own.keyPrefix.empty())
            throw InputError(pointer, R"(a family needs a prefix, such as "key:")");
        for (std::size_t earlier = 0; earlier < family; ++earlier) {
            const Workload& other = settings.families[earlier].workload;
            if (own.keyPrefix == other.keyPrefix)
                throw InputError(
                    pointer,
                    fmt::format("two families have the prefix \"{}\", this one and that of {}; each needs its own",
                                own.keyPrefix, workloadPointer(earlier)));
            for (const auto& [longer, shorter] : {std::pair{&own, &other}, std::pair{&other, &own}})
                if (const std::string key = backgroundKey(longer->keyPrefix, 1); backgroundRankOf(*shorter, key) > 0)
                    throw InputError(
                        pointer,
                        fmt::format(
                            "{} would be a key of this family and of the one under {}; end the prefixes with a colon",
                            key, workloadPointer(earlier)));
        }
    }
}

void checkHotKeys(const Settings& settings) {
    std::unordered_map<std::string_view, std::size_t> familyOf;
    for (const Source& source : hotKeysOf(settings)) {
        const std::string list = workloadPointer(source.at.family) + "/hot_keys";
        const std::string pointer = fmt::format("{}/{}/key", list, source.at.hotKey);
        const std::string& key = source.key().key;
        if (source.number == limits::hotKeys)
            throw InputError(list,
                             fmt::format("at most {} hot keys are allowed, in all families together", limits::hotKeys));
        if (key.empty())
            throw InputError(pointer, fmt::format("a hot key needs a name of 1 to {} bytes", limits::textBytes));
        if (const auto [first, isNew] = familyOf.try_emplace(key, source.at.family); !isNew)
            throw InputError(pointer,
                             first->second == source.at.family
                                 ? fmt::format("\"{}\" is listed twice; each hot key needs its own name", key)
                                 : fmt::format("\"{}\" is also a hot key under {}; a key belongs to one family", key,
                                               workloadPointer(first->second)));
    }
}

/// A run takes time for each moment at which any rate moves.
void checkProfileSteps(const Settings& settings) {
    std::unordered_set<double> timesS;
    for (const Source& source : sourcesOf(settings))
        if (source.profile())
            for (const ProfileStep& step : *source.profile())
                timesS.insert(step.fromS);
    if (timesS.size() > limits::profileSteps)
        throw InputError("/workload",
                         fmt::format("its profiles have steps at {} different times; at most {} are allowed",
                                     timesS.size(), limits::profileSteps));
}

void checkAssignment(const Settings& start, const Change& change, const Assignment& assignment) {
    const Field field = fieldAt(assignment.pointer);
    const Setting& setting = *field.setting;
    checkExists(field, start);
    if (setting.timing == Timing::Fixed)
        throw InputError(assignment.pointer, "cannot change during a run; set it for the whole run");
    if (change.rampS > 0 && setting.isNumber() && setting.timing != Timing::Ramp)
        throw InputError(assignment.pointer, "can only switch at once; give it a change with no ramp_s");
    if (!setting.accepts(assignment.value))
        throw InputError(assignment.pointer, "must be " + setting.allowed());
}

void checkChange(const Settings& start, const Change& change, std::size_t index) {
    for (const auto& [name, seconds] : {std::pair{"at_s", change.atS}, std::pair{"ramp_s", change.rampS}})
        if (seconds != 0 && !(seconds >= limits::shortestS && seconds <= limits::longestS))
            throw InputError(fmt::format("/changes/{}/{}", index, name),
                             fmt::format("must be a number from {} to {}, or 0", limits::shortestS, limits::longestS));
    try {
        for (const Assignment& assignment : change.set)
            checkAssignment(start, change, assignment);
    } catch (const InputError& error) {
        throw InputError(fmt::format("/changes/{}/set", index), error.what());
    }
}

/// Adds the family's salted names to those of the families before it.
void checkNames(const Settings& settings, std::size_t family, int mostSalts, double& saltedNames) {
    const auto& [workload, mitigations] = settings.families[family];
    const auto pointerTo = [family](std::string_view row) { return fieldAt(row).movedTo({family}).pointer(); };
    const double saltedKeys = static_cast<double>(std::ranges::count(workload.hotKeys, true, &HotKey::salted)) +
                              std::min(mitigations.salt.topKeys, workload.keys);
    saltedNames += mostSalts > 1 ? saltedKeys * mostSalts : 0;
    if (saltedNames > limits::saltedNames)
        throw InputError(pointerTo("/mitigations/salt/n"),
                         fmt::format("{} salts for {} salted keys make {} names; at most {} are allowed{}", mostSalts,
                                     saltedKeys, saltedKeys * mostSalts, limits::saltedNames,
                                     family > 0 ? ", in all families together" : ""));
    if (mitigations.bucket.sizeS == 0)
        return;
    const double asked =
        (std::ceil(mitigations.bucket.readWindowS / mitigations.bucket.sizeS) + 1) * (saltedKeys > 0 ? mostSalts : 1);
    if (asked > limits::keysInOneRead)
        throw InputError(pointerTo("/mitigations/bucket/size_s"),
                         fmt::format("one read would ask {} keys; at most {} are allowed. Use larger buckets, a "
                                     "shorter read window or fewer salts",
                                     asked, limits::keysInOneRead));
}

void checkShards(const Settings& settings) {
    const Plan plan = compilePlan(settings);
    const int shards = std::reduce(plan.table().dedicated.begin(), plan.table().dedicated.end(), plan.table().shards);
    if (shards > limits::shards)
        throw InputError("/cluster/shards", fmt::format("with the dedicated ones there are {} shards; at most {} are "
                                                        "allowed",
                                                        shards, limits::shards));
}

/// Checks the limits that span several settings at the start, at each change and at the end of each ramp.
void checkEveryMoment(const Scenario& scenario) {
    Timeline timeline(scenario);
    std::vector<int> mostSalts(scenario.start.families.size(), 1);
    int shardsBefore = 0;
    for (double timeS = 0; timeS != never;) {
        timeline.advanceTo(timeS);
        const Settings& settings = timeline.settings();
        try {
            double saltedNames = 0;
            for (std::size_t family = 0; family < mostSalts.size(); ++family) {
                mostSalts[family] = std::max(mostSalts[family], settings.families[family].mitigations.salt.n);
                checkNames(settings, family, mostSalts[family], saltedNames);
            }
            checkShards(settings);
            if (const auto check = systemOf(settings.cluster.kind).check)
                check(settings, shardsBefore);
        } catch (const InputError& error) {
            if (timeS == 0)
                throw;
            throw InputError(fmt::format("/changes, at {} s", timeS), error.what());
        }
        shardsBefore = settings.cluster.shards;
        timeS = std::min(timeline.nextChangeS(), timeline.nextRampEndS());
    }
}

} // namespace

void validate(const Scenario& scenario) {
    checkFamilies(scenario.start);
    checkHotKeys(scenario.start);
    for (const Field& field : fieldsOf(scenario.start))
        if (!field.setting->accepts(field.get(scenario.start)))
            throw InputError(field.pointer(), "must be " + field.setting->allowed());
    if (!scenario.start.cluster.slotRanges.empty())
        listedSlots(scenario.start.cluster.slotRanges);
    listedTokens(scenario.start.cluster.ringTokens);
    checkProfileSteps(scenario.start);
    if (scenario.changes.size() > limits::changes)
        throw InputError("/changes", fmt::format("at most {} changes are allowed", limits::changes));
    for (std::size_t index = 0; index < scenario.changes.size(); ++index)
        checkChange(scenario.start, scenario.changes[index], index);
    checkEveryMoment(scenario);
}

} // namespace hotlab
