#pragma once

#include "model/import/questions.h"
#include "model/placement/placement.h"
#include "model/scenario/sources.h"

#include <set>

namespace hotlab {

using ImportNotes = std::vector<std::string>;

/// Requests a second in each piece of the measured time.
using RateCurve = std::vector<PerOp<double>>;

void multiplyRates(RateCurve& rates, const PerOp<double>& factors);
void addRates(RateCurve& rates, const RateCurve& more);

struct KeyTraffic {
    HotKey key; // with no rates yet
    RateCurve rates;
    std::size_t family = 0;
    KeyFacts facts = {};
    StoredAs stored = {};
    bool staysHot = false; // as a hot key, however small it is
    double load = 0;       // that its peak would put on a shard with no other traffic
};

struct FamilyTraffic {
    Family family; // with no rates and no hot keys yet
    RateCurve background;
    double keys = 0;
    double busiestPerS = 0;     // on average; 0 where the keys are even
    KeyFacts facts = {};        // of the background
    std::string hashTag = {};   // that puts all its keys on one shard; empty if there is none
    double givenReadFactor = 1; // of units, by a plan or a setting
};

/// A measurement with its questions answered, on its way to a scenario.
struct MeasuredTraffic {
    std::vector<double> pieces; // each one's share of the period
    std::optional<double> periodS;
    double keyPeriods = 1;        // each key is used in only one of so many parts of the time
    std::vector<KeyTraffic> keys; // the highest peak first
    std::vector<FamilyTraffic> families;
    RateCurve failed = {};

    PerOp<double> meanOf(const RateCurve& rates) const;
    double allPerS(const RateCurve& rates) const {
        const PerOp<double> mean = meanOf(rates);
        return mean[Read] + mean[Write];
    }
    /// Of all keys and backgrounds.
    RateCurve total() const;
    Source sourceOf(const KeyTraffic& key) const { return {0, {}, &families[key.family].family, &key.key}; }
    /// With the background's keys and skew.
    Workload shapeOf(const FamilyTraffic& family) const;
    /// With their rates and profiles.
    std::vector<Family> scenarioFamilies() const;
    /// The share of all requests that failed, over time.
    Profile failedShares() const;
};

/// The Zipf exponent at which the busiest of these keys has this share of their traffic.
double fittedSkew(int keys, double busiestShare);

/// The name itself if it lands on the shard and `mayKeep` it, or else one like it that does and is not taken.
std::string nameOnShard(const Placement& placement, const std::string& name, int shard, std::set<std::string>& taken,
                        bool mayKeep = true);

// The steps from a measurement to traffic, in their order. Each says what it assumed.

/// What was served, as requests, with a family for each group of keys.
MeasuredTraffic servedTraffic(const Measurement& measurement, const Answers& answers, const Settings& settings,
                              ImportNotes& notes);

/// Gives each key and group its kind of data, and joins the groups into families: the plan's, or those that are alike.
void formFamilies(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                  const Settings& settings, ImportNotes& notes);

/// Where the file gives sizes or has transactions. It is called again after keys have joined the background.
void setSizes(MeasuredTraffic& traffic, const Cluster& cluster);

/// The key with the sizes that it had when they were largest.
HotKey atItsLargest(const MeasuredTraffic& traffic, const KeyTraffic& key, const Cluster& cluster);

/// The changes that make items larger for as long as they were. Call it once the hot keys are final.
std::vector<Change> sizeChanges(const MeasuredTraffic& traffic, const Cluster& cluster, ImportNotes& notes);

/// Makes the plan's mitigations what the log shows of them, and turns stored requests back into the application's.
void followPlan(MeasuredTraffic& traffic, const Answers& answers, const Settings& settings, ImportNotes& notes);

/// Puts each numbered partition's traffic on that shard. Throws InputError for a cluster where that cannot be done.
void placeOnPartitions(MeasuredTraffic& traffic, const Settings& settings, ImportNotes& notes);

/// Works out the keys' loads, and unless `keepsAll`, moves those that do not matter into the background.
void chooseHotKeys(MeasuredTraffic& traffic, const Settings& settings, bool keepsAll, ImportNotes& notes);

/// The heaviest key is always salted, so that the slider for N has an effect. No salt gets another key's name.
void chooseSalted(MeasuredTraffic& traffic, const Measurement& measurement, ImportNotes& notes);

/// Makes the prefixes distinct, and such that no background key has a hot key's name.
void nameBackgrounds(MeasuredTraffic& traffic);

/// Where new keys keep coming and none is busy, as with the ids of orders, none must grow for the 30 days that are
/// judged.
void spreadShortLivedKeys(MeasuredTraffic& traffic, ImportNotes& notes);

/// Where keys are sorted, those that follow the clock all land at one end.
void gatherMonotonicKeys(MeasuredTraffic& traffic, const Settings& settings, ImportNotes& notes);

/// Makes one node of the cluster come out at the load that was measured on it.
void keepOnOneNode(MeasuredTraffic& traffic, Settings& settings, ImportNotes& notes);

/// Gives a DynamoDB table the partitions that it must have had, unless the settings say what it has.
void sizeServedTable(const MeasuredTraffic& traffic, const Measurement& measurement, Settings& settings,
                     ImportNotes& notes);

/// Adds what DynamoDB throttled, which is demand too.
void addThrottled(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                  const Settings& settings, ImportNotes& notes);

} // namespace hotlab
