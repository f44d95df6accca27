#include "model/results/incidents.h"

#include "model/run/count_watch.h"
#include "model/run/health.h"

#include <algorithm>

namespace hotlab {

namespace {

/// Where more of all reads, or of all writes, fail in an events run than this share allows.
std::vector<Trace::Piece> countedExcess(const Run& run, Signal signal, double share) {
    std::vector<Trace::Piece> pieces;
    if (share == never)
        return pieces;
    for (const Op op : bothOps) {
        ExcessFailures excess(share);
        for (const RequestCounts& tick : run.counts)
            if (const auto piece = excess.add(tick.span, tick.asked[op],
                                              tick.failed[op] + (signal == FailingOrRefused ? tick.refused[op] : 0)))
                pieces.push_back(*piece);
    }
    return pieces;
}

/// Calls `visit(signal, piece)` for what is past its threshold, until that returns false. Returns whether it never did.
template <typename Visit>
bool visitOwnBreaches(const Run& run, Span span, const Thresholds& thresholds, Visit visit) {
    for (std::size_t index = 0; index < SignalCount; ++index) {
        const auto signal = static_cast<Signal>(index);
        if (thresholds[signal] == never)
            continue;
        for (const Trace::Piece& piece : run.traces[signal].piecesIn(span))
            if (piece.value > thresholds[signal] && !visit(signal, piece))
                return false;
    }
    for (const Signal signal : {AllFailing, FailingOrRefused})
        for (const Trace::Piece& piece : countedExcess(run, signal, thresholds[signal]))
            if (piece.span.toS > span.fromS && piece.span.fromS < span.toS && !visit(signal, piece))
                return false;
    const Projection* ahead = run.engine == Engine::Fluid ? run.projectionFor(span) : nullptr;
    return ahead == nullptr || ahead->share <= thresholds[Contents] ||
           visit(Contents, Trace::Piece{{ahead->fullAtS, ahead->horizonS}, ahead->share});
}

/// The fluid run first.
std::vector<const Run*> runsBehind(const Run& run) {
    std::vector<const Run*> runs{&run};
    if (run.fluid)
        runs.insert(runs.begin(), run.fluid.get());
    for (const auto& stretch : run.failingStretches)
        runs.push_back(stretch.get());
    return runs;
}

Incident incidentOf(Signal signal, const Trace::Piece& piece, Engine engine, const Thresholds& thresholds) {
    Incident incident{.span = piece.span, .engine = engine, .worstAtS = piece.span.fromS};
    if (signal == Contents || signal == KeyRefused)
        incident.sort = signal == Contents ? Incident::Sort::Size : Incident::Sort::Refusals;
    if (signal >= KeyFailing && signal <= FailingOrRefused)
        incident.failedShare = piece.value;
    else if (signal <= TableLoad || signal == Contents)
        incident.excess = piece.value / thresholds[signal];
    incident.isOnlyBusy = signal <= IndexLoad && piece.value <= fullLoad;
    return incident;
}

/// They must be in the order of their sorts, and then of time.
template <typename GapBetween>
void joinNear(std::vector<Incident>& incidents, GapBetween gapS) {
    constexpr double clearly = 1.01;
    std::vector<Incident> joined;
    for (const Incident& next : incidents) {
        if (joined.empty() || joined.back().sort != next.sort ||
            next.span.fromS > joined.back().span.toS + gapS(joined.back(), next)) {
            joined.push_back(next);
            continue;
        }
        Incident& last = joined.back();
        if (next.failedShare > clearly * last.failedShare ||
            (last.failedShare == 0 && next.excess > clearly * last.excess))
            last.worstAtS = next.worstAtS;
        last.span.toS = std::max(last.span.toS, next.span.toS);
        last.engine = std::min(last.engine, next.engine);
        last.failedShare = std::max(last.failedShare, next.failedShare);
        last.excess = std::max(last.excess, next.excess);
        last.isOnlyBusy = last.isOnlyBusy && next.isOnlyBusy;
    }
    incidents = std::move(joined);
}

} // namespace

Thresholds::Thresholds() {
    constexpr double rareShare = 1e-6;
    most.fill(never);
    most[ShardLoad] = most[IndexLoad] = healthyLoad;
    most[TableLoad] = most[Contents] = fullLoad;
    most[KeyFailing] = most[KeyRefused] = healthyFailedShare;
    most[Fragility] = rareShare;
    most[BacklogWait] = healthyWaitS;
    most[LostSoFar] = most[ExpiredSoFar] = halfARequest;
}

Thresholds Thresholds::allowingRefusals() {
    Thresholds thresholds;
    thresholds[KeyRefused] = never;
    return thresholds;
}

Thresholds Thresholds::ofFailures() {
    Thresholds thresholds = none();
    thresholds[KeyFailing] = healthyFailedShare;
    return thresholds;
}

Thresholds Thresholds::none() {
    Thresholds thresholds;
    thresholds.most.fill(never);
    return thresholds;
}

bool hasOwnIncident(const Run& run, Span span, const Thresholds& thresholds) {
    return !visitOwnBreaches(run, span, thresholds, [](Signal, const Trace::Piece&) { return false; });
}

bool hasIncident(const Run& run, Span span, const Thresholds& thresholds) {
    return std::ranges::any_of(runsBehind(run), [&](const Run* its) { return hasOwnIncident(*its, span, thresholds); });
}

std::vector<Incident> incidentsIn(const Run& run, const Thresholds& thresholds, double gapS) {
    constexpr std::size_t mostIncidents = 100;
    std::vector<Incident> incidents;
    for (const Run* its : runsBehind(run))
        visitOwnBreaches(*its, run.whole(), thresholds, [&](Signal signal, const Trace::Piece& piece) {
            incidents.push_back(incidentOf(signal, piece, its->engine, thresholds));
            return true;
        });
    std::ranges::stable_sort(incidents, {}, [](const Incident& its) { return std::pair{its.sort, its.span.fromS}; });
    // Stampedes that come several times in a frame are one incident, whether they were stepped through or sampled.
    joinNear(incidents, [&](const Incident& last, const Incident& /*next*/) {
        const Frame& frame = run.frameAt(last.span.toS);
        const double cycleS = frame.snapshot.burstCycleS;
        return cycleS <= frame.lengthS() ? std::max(1.0, 1.25 * cycleS) : 1;
    });
    // An overload does not begin with an earlier spell of high load.
    const auto widerGapS = [&](const Incident& last, const Incident& next) {
        return last.isOnlyBusy && !next.isOnlyBusy ? 0 : gapS;
    };
    for (joinNear(incidents, widerGapS); incidents.size() > mostIncidents; joinNear(incidents, widerGapS))
        gapS *= 2;
    std::ranges::stable_sort(incidents, {}, [](const Incident& its) { return its.span.fromS; });
    return incidents;
}

double worstOf(const Run& run, Signal signal) {
    return std::max(run.traces[signal].worstIn(run.span).value,
                    signal == Contents && run.projection ? run.projection->share : 0);
}

} // namespace hotlab
