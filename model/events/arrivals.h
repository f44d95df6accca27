#pragma once

#include "model/events/world.h"

#include <array>

namespace hotlab::events {

/// The application's requests, as a Poisson stream at the present rates. They are drawn a batch at a time, from a
/// stream of chance of their own, so that the processor can work on several at once.
class Arrivals {
public:
    explicit Arrivals(World& world) : world_(&world), draws_(mixedBits(world.seed + 1)) {}

    void configure();
    double perS() const { return perS_; }
    double nextS() const { return timesS_[next_]; }
    /// The request that arrives at `nextS`.
    Arrival take() {
        const Arrival arrival = batch_[next_];
        if (++next_ == batchSize)
            drawBatch(timesS_.back());
        return arrival;
    }

private:
    static constexpr std::size_t batchSize = 64;

    /// The reads or the writes of a group, or an index's queries.
    struct Stream {
        Arrival first; // that of its first key
        int keys = 1;
        double skew = 0;
    };
    /// Walker's alias method: a draw picks a column, and what is left of it picks one of the column's two streams.
    struct Column {
        double ownShare = 1;
        std::array<std::uint32_t, 2> streams{}; // its own, and the one that fills it up
    };

    void fillColumns(std::vector<double> rates);
    void drawBatch(double afterS);

    World* world_;
    Draws draws_;
    std::vector<Stream> streams_;
    std::vector<Column> columns_;
    double perS_ = 0;
    std::array<Arrival, batchSize> batch_{};
    std::array<double, batchSize> timesS_{never};
    std::size_t next_ = 0;
};

} // namespace hotlab::events
