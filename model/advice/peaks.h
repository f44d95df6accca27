#pragma once

#include "model/advice/fixed_scenario.h"
#include "model/results/headroom.h"
#include "model/run/health.h"

namespace hotlab {

// The moments of a run at which its traffic is hardest to serve, and short runs that hold one of them still.

/// What a fix is held to in the fluid engine, which leaves room below the judge's thresholds. Whether its refusals
/// count depends on its kind, and is left to the judge.
Thresholds fixThresholds(double mostLoad = healthyLoad);
/// The share of a limit that those allow.
double safeShareOf(LimitUse::Of limit, double mostLoad = healthyLoad);

/// A hot key at its busiest. Its loads are those on a shard that held all of it, with no cache.
struct KeyPeak {
    PerOp<double> load{}; // each at its own peak; the writes are those that are left after a flush
    double together = 0;  // the reads and writes of one moment
    double perS = 0;      // at that moment
    double atS = 0;
};

struct TrafficPeaks {
    std::vector<KeyPeak> hotKeys;
    PerOp<double> heaviestAtS = {}; // for all reads together, and for all writes
    std::vector<double> writesPerS; // the most of each Source
};

TrafficPeaks trafficPeaksOf(const Scenario& scenario);

/// The settings that are in effect at one time of a run.
struct PeakMoment {
    double atS = 0;
    Settings settings;
    std::vector<Stock> stocks;
    bool failed = false; // some run was found unhealthy here
};

/// The times at which a whole run comes too near its limits, the worst first; or else that at which most of it fails.
std::vector<double> troubleTimesIn(const Run& run);
/// An on-demand table keeps the partitions that it had grown by then. A burst of under a second is stretched to one.
PeakMoment peakMomentOf(const Run& run, double atS, bool failed);
/// Where to judge a design: its trouble, the peaks of all its traffic, and those of its busiest keys.
std::vector<PeakMoment> peakMomentsOf(const Run& run, const TrafficPeaks& peaks);
/// Returns false if the list had this already.
bool addPeakMoment(std::vector<PeakMoment>& moments, PeakMoment moment);

/// The same with the mean rates of a run.
Settings atMeanRates(Settings settings, const Tally& whole);

/// A run with its totals over the span that counts.
struct Probe {
    std::shared_ptr<const Run> run;
    Totals totals;

    const Settings& settings() const { return run->scenario.start; }
};

/// Valid settings, held for a second or for one life of a cache entry, with no retries and no splits. The cache is as
/// warm as it can be at this age of the run.
Probe probeOf(Settings settings, double ageS, const Checkpoint& checkpoint);

bool splitsForHeat(const Settings& settings);

/// For how many seconds requests fail while splits spread a load that lasts. None if the settings are still not healthy
/// when the splits are done.
std::optional<double> splitWaitOf(Settings settings, const Checkpoint& checkpoint);

} // namespace hotlab
