#pragma once

#include "model/base/operation.h"
#include "model/base/time.h"

#include <array>
#include <span>
#include <vector>

namespace hotlab {

/// What is watched in every second of a run. A trace gives the worst value at each time, and the row that has it.
enum Signal : std::size_t {
    // Loads of first attempts, as shares of their limits, over a sliding second.
    ShardLoad, // the row is a shard of the table
    IndexLoad, // a shard of an index: its number times the indexes, plus the index's own from 0
    TableLoad, // a meter
    // Shares of requests, over a sliding second.
    KeyFailing,       // the row is `rowOf` an entry of Tally::traffic. Refusals on purpose are left out.
    KeyRefused,       // likewise, by a cap or a block
    AllFailing,       // of all reads, or of all writes, without refusals on purpose
    FailingOrRefused, // and with them
    // Others.
    Fragility,    // of a shard's attempts, those that time out where their retries could overload it for good
    BacklogWait,  // in seconds; the row is a shard
    Contents,     // the size or the tombstones of a stored name, as a share of their limit
    LostSoFar,    // while acknowledged writes are being lost: how many have been
    ExpiredSoFar, // the same for those that a log's retention deletes unread
    AttemptRate,  // what following single requests costs, a second
    SignalCount
};

constexpr int rowOf(std::size_t traffic, Op op) {
    return static_cast<int>(2 * traffic + op);
}

/// One signal over time. Unlike a run's frames, it is as fine as the engine's steps however long the run is.
class Trace {
public:
    struct Piece {
        Span span;
        double value = 0;
        int row = 0;
        /// A second that starts in it and ends later may show more. That is not known until a second after its end.
        double laterValue = 0;
        int laterRow = 0;

        /// As a span sees it: cut to the span, and knowing nothing of what comes after that.
        Piece within(Span seen) const;
    };

    /// In the order of time. Where there is no piece the value is 0.
    void add(Piece piece);
    /// The pieces that overlap a span, as it sees them.
    std::vector<Piece> piecesIn(Span span) const;
    /// The first of the highest of those.
    Piece worstIn(Span span) const;

private:
    std::span<const Piece> overlapping(Span span) const;

    std::vector<Piece> pieces_;
};

using Traces = std::array<Trace, SignalCount>;

/// Requests that the events engine counted in one of its ticks.
struct RequestCounts {
    Span span;
    PerOp<double> asked{};
    PerOp<double> failed{};  // without the next
    PerOp<double> refused{}; // on purpose
};

} // namespace hotlab
