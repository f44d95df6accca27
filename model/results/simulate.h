#pragma once

#include "model/base/checkpoint.h"
#include "model/base/time.h"
#include "model/scenario/scenario.h"

#include <optional>

namespace hotlab {

struct Run;

enum class EngineChoice : std::uint8_t { Auto, Fluid, Events };

/// `auto` follows single requests only up to this many, which takes a second or two.
constexpr double mostAttemptsForAuto = 2e7;
/// More than this, about a minute's work, are refused.
constexpr double mostAttemptsForEvents = 5e8;

struct RunOptions {
    /// The run ends with this span, and a step and a frame start where it does, so that a report on it is exact.
    std::optional<Span> span = {};
    /// Up to the end of the span. Fewer make a coarser picture, and change no figure.
    int frames = 600;
    Checkpoint checkpoint = {};
    EngineChoice engine = EngineChoice::Auto;
    /// Longer steps, and fewer sets of copies on a ring, for a search that makes hundreds of fluid runs and needs no
    /// picture of them.
    bool rough = false;
    /// Without it a fluid run is quicker, and its percentiles are all 0. No other figure depends on it.
    bool withLatency = true;

    // For tests and benchmarks.
    unsigned stream = 0;      // another sample of the same scenario, under `events`
    bool keepsDerived = true; // or else `fluid` works everything out again in each step
};

/// Runs a valid scenario. The result depends on nothing else, and not on what comes after the span. Throws InputError
/// if `events` is asked for more than its limit.
std::shared_ptr<const Run> simulate(const Scenario& scenario, const RunOptions& options = {});

/// Given the fluid run under these options, the events run that their engine calls for; null if it calls for none.
std::shared_ptr<const Run> replacementOf(const Run& fluid, const RunOptions& options);
/// Whether it would give one. Throws as it would.
bool isReplaced(const Run& fluid, EngineChoice engine);

/// What following every request costs: the attempts at the shards, and the requests that never get there.
double attemptsIn(const Run& run);

const Scenario& scenarioOf(const Run& run);

} // namespace hotlab
