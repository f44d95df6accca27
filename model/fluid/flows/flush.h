#pragma once

#include "model/fluid/store/delay_line.h"
#include "model/traffic/key_groups.h"

namespace hotlab::fluid {

/// What becomes of one group's writes in a step, each a second.
struct FlushedWrites {
    double buffered = 0;   // taken into memory, which is as far as the application waits
    double increments = 0; // the application's writes that the store's writes carry
    double sent = 0;       // the store's writes
    double lost = 0;       // in a crash
};

/// The app servers' buffers of merged writes.
class WriteBuffers {
public:
    /// Some servers lose what they hold. Steps report that until it has been recorded.
    void crash(double shareOfServers, std::size_t groups);
    void noteRecorded(double shareOfStep);
    const std::vector<FlushedWrites>& step(const Settings& settings, std::span<const KeyGroup> groups, Span step);
    /// On average over the last step.
    double unflushed() const { return unflushed_; }

private:
    /// One family's.
    struct Buffers {
        std::vector<std::size_t> groups; // one for each lane
        DelayLine held;
        double intervalS = 0; // the last that was not off, which what is still held was buffered under
    };

    void pass(Buffers& buffers, std::span<const KeyGroup> groups, int appServers, Span step);

    std::vector<Buffers> families_;
    double unflushed_ = 0;
    std::vector<double> lost_;
    std::vector<FlushedWrites> writes_;
};

} // namespace hotlab::fluid
