#pragma once

#include "model/advice/peaks.h"
#include "model/advice/price.h"
#include "model/systems/lever.h"

#include <map>

namespace hotlab {

struct Pull {
    const Lever* lever = nullptr;
    std::size_t rung = 0;
    std::size_t savings = 0; // so many of the lever's are taken

    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison's 0 for a pointer
    friend auto operator<=>(const Pull&, const Pull&) = default;
};
using Pulls = std::vector<Pull>;

/// How hard a trial looks.
struct Strictness {
    enum class Depth : std::uint8_t {
        Peaks,       // a probe of each peak moment, which is cheap however long the run is
        WholeRun,    // those, and then a rough run of the whole scenario
        AfterSplits, // each peak moment, held until its splits are done
    };

    Depth depth = Depth::Peaks;
    double mostLoad = healthyLoad; // of any shard
};

/// The stored name of one subject that is furthest past its limit.
struct HotSpot {
    double share = 0; // of that limit
    Op mostly = Write;
    bool isOfSize = false; // or of tombstones, and not of load
};

/// What came of a set of pulls.
struct Trial {
    bool fits = false; // in the model's own placement
    std::optional<double> safePlacements;
    std::vector<Assignment> set;
    Settings settings; // at the worst moment, with those assignments
    Price price;

    // Where it does not fit, these are of the first probe or run that failed. They are 1 at the edge of healthy.
    double fullest = never;                  // of all limits
    std::map<Subject, HotSpot> hottestNames; // of those with a name that is too hot or too large
    bool isFull = false;                     // on average or as a whole table, which no spreading of names fixes
    double failedAtS = 0;

    bool holds() const;
};

/// Tries pulls on a scenario by running the model, and counts the work.
class Trials {
public:
    /// Takes the scenario's fluid run up to the horizon that was asked for.
    Trials(Scenario asked, std::optional<double> horizonS, std::shared_ptr<const Run> run,
           const Checkpoint& checkpoint);
    Trials(const Trials&) = delete;
    Trials& operator=(const Trials&) = delete;
    ~Trials() = default;

    /// As long as that run.
    const Scenario& scenario() const { return run_->scenario; }
    const Run& run() const { return *run_; }
    const TrafficPeaks& peaks() const { return peaks_; }
    /// Those of the worst moment, with nothing lost, which the levers start from.
    const Settings& settings() const { return worst_; }
    /// The same, with each setting that changes during the run at its highest.
    const Settings& highest() const { return extremes_.back(); }
    const Settings& lowest() const { return extremes_.front(); }
    const Totals& totals() const { return totals_; }

    Trial attempt(const Pulls& pulls, Strictness strictness);
    /// A probe of each peak moment, with these assignments.
    std::vector<Probe> probes(std::span<const Assignment> set);
    /// The longest of the peak moments' waits; none if splits do not fix one of them.
    std::optional<double> splitWait(std::span<const Assignment> set);
    /// The fluid run up to the horizon with these assignments; null if the scenario would be refused.
    std::shared_ptr<const Run> wholeRun(std::span<const Assignment> set);
    /// Whether that run is healthy on a few other rings too, where the seed draws one.
    bool holdsOnOtherSeeds(std::span<const Assignment> set);
    /// Adds the moments at which such a run failed to those that are probed. Returns whether any was new.
    bool learnFrom(const Run& failed);

    /// Counted in probes and not in seconds, so that the advice is the same on any machine.
    double work() const { return work_; }
    double workOfARun() const { return workOfARun_; }
    /// It passes on a share that rises with the work, and never reaches 1.
    const Checkpoint& checkpoint() const { return checkpoint_; }

private:
    struct KnownProbe {
        Settings settings;
        double atS = 0;
        Probe probe;
    };

    Probe probeAt(Settings settings, double atS);
    std::vector<Assignment> assignmentsOf(const Pulls& pulls, const Settings& pulled) const;
    bool pullAndProbe(const Pulls& pulls, Strictness strictness, Trial& trial, std::vector<Probe>& probes);
    Price priceOver(std::span<const Probe> probes, const Trial& trial);
    std::shared_ptr<const Run> roughRun(const Scenario& fixed);
    void runRoughly(Strictness strictness, Trial& trial);

    Scenario asked_;
    std::optional<double> horizonS_;
    std::shared_ptr<const Run> run_;
    double workOfARun_ = 1;
    double work_ = 0;
    Checkpoint checkpoint_;
    Totals totals_;
    TrafficPeaks peaks_;
    std::vector<PeakMoment> moments_; // the one that failed last comes first
    Settings worst_;
    std::array<Settings, 2> extremes_;
    std::vector<KnownProbe> known_;
    std::size_t knownRows_ = 0;
};

/// Whether a whole fluid run is within the fixThresholds.
bool isSafelyWell(const Run& run);

} // namespace hotlab
