#include "model/results/stretches.h"

#include "model/results/horizon.h"
#include "model/run/health.h"

#include <algorithm>
#include <map>

namespace hotlab {

namespace {

/// Until so many attempts have been made, or the run ends.
Span stretchFrom(const Run& run, double fromS, double attempts) {
    for (const Trace::Piece& rate : run.traces[AttemptRate].piecesIn({fromS, run.span.toS})) {

        if (const double endS = rate.span.fromS + attempts / rate.value; endS < rate.span.toS)
            return {fromS, endS};
        attempts -= rate.value * rate.span.lengthS();
    }
    return {fromS, run.span.toS};
}

/// The earliest start of a step from which so many attempts reach this time.
double leadUpTo(const Run& run, double timeS, double attempts) {
    const std::vector<Trace::Piece> rates = run.traces[AttemptRate].piecesIn({run.span.fromS, timeS});
    for (auto rate = rates.rbegin(); rate != rates.rend() && (attempts -= rate->value * rate->span.lengthS()) > 0;
         ++rate)
        timeS = rate->span.fromS;
    return timeS;
}

/// When each shard, limit and key first comes nearest to failing; the nearest first.
std::vector<double> nearestTimesIn(const Run& run, Span span) {
    constexpr double clearly = 1.001;
    std::map<std::pair<Signal, int>, Trace::Piece> nearest;
    for (const Signal signal : {ShardLoad, IndexLoad, TableLoad, KeyFailing})
        for (Trace::Piece piece : run.traces[signal].piecesIn(span)) {
            // Failures by chance rise steeply, so a hundredth of the threshold is about as near as half the load.
            piece.value = signal == KeyFailing ? std::pow(piece.value / healthyFailedShare, 0.15) : piece.value;
            if (Trace::Piece& its = nearest[{signal, piece.row}]; piece.value > clearly * its.value)
                its = piece;
        }
    std::vector<Trace::Piece> pieces;
    pieces.reserve(nearest.size());
    for (const auto& [row, piece] : nearest)
        pieces.push_back(piece);
    std::ranges::stable_sort(pieces, std::greater<>(), &Trace::Piece::value);
    std::vector<double> timesS(pieces.size());
    std::ranges::transform(pieces, timesS.begin(), [](const Trace::Piece& piece) { return piece.span.fromS; });
    return timesS;
}

/// At most so many, which share the attempts equally and do not overlap.
std::vector<Span> stretchesAt(const Run& run, std::span<const double> timesS, double attempts, std::size_t count) {
    std::vector<Span> stretches;
    for (const double timeS : timesS) {
        if (stretches.size() == count)
            break;
        if (std::ranges::any_of(stretches, [timeS](Span other) { return timeS >= other.fromS && timeS < other.toS; }))
            continue;
        const double ofEach = attempts / static_cast<double>(count);
        const Span next = stretchFrom(run, leadUpTo(run, timeS, ofEach / 2), ofEach);
        const auto overlaps = [next](Span other) { return next.fromS < other.toS && other.fromS < next.toS; };
        const bool isTooShort = next.lengthS() < 1 && next.toS < run.span.toS;
        if (isTooShort && stretches.empty())
            return {};
        if (!isTooShort && std::ranges::none_of(stretches, overlaps))
            stretches.push_back(next);
    }
    std::ranges::sort(stretches, {}, &Span::fromS);
    return stretches;
}

} // namespace

std::vector<Span> stretchesToFollow(const Run& fluid, double mostAttempts) {
    constexpr std::size_t mostStretches = 4;
    const double settledS = std::min(Horizon(fluid.scenario).settledS, fluid.span.toS);
    const Span start = stretchFrom(fluid, 0, mostAttempts);
    if (start.toS >= (fluid.span.fromS > 0 ? fluid.span.toS : settledS))
        return {start};
    const std::vector<double> timesS = nearestTimesIn(fluid, fluid.span.fromS > 0 ? fluid.span : Span{0, settledS});
    for (std::size_t count = mostStretches; count > 0; --count)
        if (std::vector<Span> stretches = stretchesAt(fluid, timesS, mostAttempts, count); stretches.size() == count)
            return stretches;
    return {};
}

} // namespace hotlab
