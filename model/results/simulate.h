#pragma once

#include "model/base/checkpoint.h"
#include "model/run/run.h"

#include <optional>

namespace hotlab {

enum class EngineChoice : std::uint8_t { Auto, Fluid, Events };

/// `auto` follows single requests only up to this many, which takes a second or two.
constexpr double mostAttemptsForAuto = 2e7;
/// More than this, about a minute's work, are refused.
constexpr double mostAttemptsForEvents = 5e8;

struct RunOptions {
    /// The run ends with this span, and a step and a frame start where it does, so that a report on it is exact.
    std::optional<Span> span = {};
    /// Up to the end of the span. Fewer make a coarser picture, and change no figure; stampedes within one are one
    /// incident.
    int frames = 600;
    Checkpoint checkpoint = {};
    EngineChoice engine = EngineChoice::Auto;
    /// Longer steps, and fewer sets of copies on a ring, for a search that makes hundreds of fluid runs and needs no
    /// picture of them.
    bool rough = false;
    /// Times from which steps start short again, as they do at the start of the span.
    std::vector<double> marksS = {};
    /// Without it a fluid run is quicker, and its percentiles are all 0. No other figure depends on it.
    bool withLatency = true;
    Span timed = {0, never}; // with it, only the steps that reach into this have any

    /// While a larger share of all requests fails, the run has failed whatever else happens, so it is sampled sooner.
    double outageShare = healthyFailedShare;

    // For tests and benchmarks.
    unsigned stream = 0;      // another sample of the same scenario, under `events`
    bool keepsDerived = true; // or else `fluid` works everything out again in each step
};

/// Runs a valid scenario, with no second opinion where the fluid engine finds nothing; see judge.h for that. The result
/// depends on nothing else, and not on what comes after the span. Throws InputError if `events` is asked for more than
/// its limit. A projection is kept with the fluid run, and carries it on to a later horizon.
std::shared_ptr<const Run> simulate(const Scenario& scenario, const RunOptions& options = {},
                                    std::optional<Projection> projection = {});

/// Whether this choice calls for an events run in place of a fluid one. Throws as `simulate` would.
bool isReplaced(const Run& fluid, EngineChoice engine);
/// That events run, with the same span and frames; null if the options' engine calls for none.
std::shared_ptr<const Run> replacementOf(const std::shared_ptr<const Run>& fluid, const RunOptions& options);
/// The replacement, unless there is none or, under `auto`, it would hide failures that the fluid engine found.
std::shared_ptr<const Run> preferredRun(const std::shared_ptr<const Run>& fluid, const RunOptions& options);

/// An events run of each stretch, from the state that the fluid engine had at its start. One that `stopsAtFailures` is
/// good only for its traces, and is the last.
std::vector<std::shared_ptr<const Run>> followedStretches(const std::shared_ptr<const Run>& fluid,
                                                          std::span<const Span> stretches, bool stopsAtFailures,
                                                          const Checkpoint& checkpoint);

/// What following every request costs: the attempts at the shards, and the requests that never get there.
double attemptsIn(const Run& run);

const Scenario& scenarioOf(const Run& run);

} // namespace hotlab
