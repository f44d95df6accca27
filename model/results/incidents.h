#pragma once

#include "model/run/run.h"

namespace hotlab {

/// The most that each signal may show; `never` for one that is not judged.
struct Thresholds {
    /// Those of a healthy run.
    Thresholds();
    static Thresholds none();
    /// Those of a healthy run, but a cap or a block may refuse any share of the requests.
    static Thresholds allowingRefusals();
    /// Only that of a healthy run on each key's failing requests.
    static Thresholds ofFailures();

    double& operator[](Signal signal) { return most[signal]; }
    double operator[](Signal signal) const { return most[signal]; }

    std::array<double, SignalCount> most{};
};

/// A stretch of a run in which a signal is past its threshold.
struct Incident {
    /// Those of different sorts are listed apart, since a cap or a large key may last for the whole run.
    enum class Sort : std::uint8_t { Overload, Size, Refusals };

    Span span;
    Sort sort = Sort::Overload;
    Engine engine = Engine::Fluid; // that found it
    double worstAtS = 0;           // when the most requests start to fail or, if none do, the load is highest
    double failedShare = 0;        // of one key's reads or writes, then
    double excess = 0;             // the highest load or size, over its threshold
    bool isOnlyBusy = false;       // a shard is above its threshold but within its limit, and that is all
};

/// Whether either engine has found an incident in this span of the run.
bool hasIncident(const Run& run, Span span, const Thresholds& thresholds = {});
/// The same for what the run's own engine has found.
bool hasOwnIncident(const Run& run, Span span, const Thresholds& thresholds = {});
/// In the order of time. Those within a second of each other are one, or within a cache's cycle where that is shorter
/// than a frame. So are those within `gapS`, unless only the later one is an overload; it is doubled while there are
/// over 100.
std::vector<Incident> incidentsIn(const Run& run, const Thresholds& thresholds = {}, double gapS = 1);
/// The worst value of a signal in all of a run.
double worstOf(const Run& run, Signal signal);

} // namespace hotlab
