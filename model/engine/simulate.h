#pragma once

#include "model/scenario/checkpoint.h"
#include "model/scenario/scenario.h"

#include <memory>
#include <optional>

namespace hotlab {

/// A finished run: immutable, and safe to read from several threads. The functions in model/analysis read it.
struct Run;

struct Span {
    double fromS = 0;
    double toS = 0;
};

struct RunOptions {
    /// The run ends with this span, and a frame starts where it does, so that a report on it is exact.
    std::optional<Span> span = {};
    /// Fewer frames make a coarser picture sooner. The figures stay the same.
    int frames = 600;
    Checkpoint checkpoint = {};
};

/// Runs a valid scenario. The result depends on nothing else.
std::shared_ptr<const Run> simulate(const Scenario& scenario, const RunOptions& options = {});

const Scenario& scenarioOf(const Run& run);

} // namespace hotlab
