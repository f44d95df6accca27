#pragma once

#include "model/results/totals.h"
#include "model/results/verdict.h"

#include <map>

namespace hotlab {

/// What a span's seconds show one by one: the causes that hold only at some times, and who explains each failure.
struct Blame {
    /// Of the application's requests. A failure counts for every cause that explains it.
    std::map<VerdictKind, double> failures;
    /// Each at its worst.
    std::optional<causes::RetryStorm> retryStorm;
    std::optional<causes::FanOut> fanOut;
    std::optional<causes::Backlog> backlog;
    std::optional<causes::Unavailable> unavailable;
    double refusedAsUnavailable = 0;
    /// Failures at a shard that is neither hot in that second nor behind.
    double unexplained = 0;
};

Blame blameIn(const Run& run, Span span);

/// The requests that failed and were not refused on purpose.
double unwantedFailures(const Tally& tally, Op op);

/// The mean load of the shards that the hot names leave to the other keys.
double meanLoadBeside(std::span<const HotName> names, double meanLoad, const Tier& table);

LimitLoad limitLoadOf(std::size_t gauge, const Peak& peak);

} // namespace hotlab
