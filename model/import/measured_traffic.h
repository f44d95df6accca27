#pragma once

#include "model/base/operation.h"
#include "model/import/questions.h"

namespace hotlab {

using ImportNotes = std::vector<std::string>;

/// Requests a second in each piece of the measured time.
using RateCurve = std::vector<PerOp<double>>;

struct KeyTraffic {
    std::string key;
    RateCurve rates;
    std::optional<Data> data = {};
};

/// A measurement with its questions answered, on its way to a workload.
struct MeasuredTraffic {
    std::vector<double> pieces; // each one's share of the period
    std::vector<KeyTraffic> keys;
    RateCurve background;
    double backgroundKeys = 0;
    double busiestShare = 0; // of the background, that its busiest key has

    PerOp<double> meanOf(const RateCurve& rates) const;
    bool hasBackground() const { return meanOf(background) != PerOp<double>{}; }
    /// Gives the workload the background's keys and skew.
    void shapeBackground(Workload& workload) const;
};

// The steps from a measurement to traffic, in their order. Each says what it assumed.

/// What was served, as requests.
MeasuredTraffic servedTraffic(const Measurement& measurement, const Answers& answers, const Settings& settings,
                              ImportNotes& notes);
/// Puts each numbered partition's traffic on that shard. Throws InputError for a cluster where that cannot be done.
void placeOnPartitions(MeasuredTraffic& traffic, const Settings& settings, ImportNotes& notes);
/// Makes one node of the cluster come out at the load that was measured on it.
void keepOnOneNode(MeasuredTraffic& traffic, Settings& settings, ImportNotes& notes);
/// Gives a DynamoDB table the partitions that it must have had, unless the settings say what it has.
void sizeServedTable(const MeasuredTraffic& traffic, const Measurement& measurement, Settings& settings,
                     ImportNotes& notes);
/// Adds what DynamoDB throttled, which is demand too.
void addThrottled(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                  const Settings& settings, ImportNotes& notes);

/// The Zipf exponent at which the busiest of these keys has this share of their traffic.
double fittedSkew(int keys, double busiestShare);

} // namespace hotlab
