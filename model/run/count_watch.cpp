#include "model/run/count_watch.h"

#include "model/run/health.h"
#include "model/scenario/sources.h"

#include <algorithm>

namespace hotlab {

namespace {

/// Just under a cap, refusals come seldom but many at a time.
constexpr double refusalsInASpell = 30;

} // namespace

std::optional<Trace::Piece> ExcessFailures::add(Span span, double asked, double failed) {
    fromS_ = failed_ > 0 ? fromS_ : span.fromS;
    asked_ += asked;
    failed_ += failed;
    const double allowed = allowedShare_ * asked_;
    const bool isBeyondChance = failed_ > allowed + chanceDeviations * std::sqrt(allowed) + fewByChance_;
    const Trace::Piece stretch{{fromS_, span.toS}, failed_ / std::max({1.0, asked_, failed_})};
    if (isBeyondChance || failed_ <= allowed)
        asked_ = failed_ = 0;
    return isBeyondChance ? std::optional(stretch) : std::nullopt;
}

void CountWatch::add(const Tally& tick, Span span) {
    failures_.resize(rowOf(tick.traffic.size(), Read), ExcessFailures(healthyFailedShare));
    refusals_.resize(failures_.size(), ExcessFailures(healthyFailedShare, refusalsInASpell));
    RequestCounts all{span};
    Trace::Piece failing{span};
    Trace::Piece refusing{span};
    const auto note = [](Trace::Piece& worst, const std::optional<Trace::Piece>& found, int row) {
        if (found)
            worst = {{std::min(worst.span.fromS, found->span.fromS), worst.span.toS},
                     std::max(worst.value, found->value),
                     found->value > worst.value ? row : worst.row};
    };
    for (std::size_t traffic = 0; traffic < tick.traffic.size(); ++traffic)
        for (const Op op : bothOps) {
            const int row = rowOf(traffic, op);
            const double asked = tick.traffic[traffic].sums(OfTraffic::Asked, op);
            const double refused = tick.refusedOf(traffic, op);
            const double failed = tick.traffic[traffic].sums(OfTraffic::Failed, op) - refused;
            note(failing, failures_[row].add(span, asked, failed), row);
            note(refusing, refusals_[row].add(span, asked, refused), row);
            all.asked[op] += asked;
            all.failed[op] += failed;
            all.refused[op] += refused;
        }
    run_->traces[KeyFailing].add(failing);
    run_->traces[KeyRefused].add(refusing);
    if (const double expired = tick.cluster[OfCluster::ExpiredWrites]; expired > 0)
        run_->traces[ExpiredSoFar].add({span, expired_ += expired});
    run_->counts.push_back(all);
}

} // namespace hotlab
