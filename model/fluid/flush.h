#pragma once

#include "model/fluid/delay_line.h"
#include "model/traffic/key_groups.h"

namespace hotlab::fluid {

/// What becomes of one group's writes in a step, each a second.
struct FlushedWrites {
    double buffered = 0;   // taken into memory, which is as far as the application waits
    double increments = 0; // the application's writes that the store's writes carry
    double sent = 0;       // the store's writes
    double lost = 0;       // in a crash
};

/// The app servers' buffers of counter increments.
class WriteBuffers {
public:
    /// Some servers lose what they hold. Steps report that until it has been recorded.
    void crash(double shareOfServers, std::size_t groups);
    void noteRecorded(double shareOfStep);
    const std::vector<FlushedWrites>& step(const Settings& settings, std::span<const KeyGroup> groups, double fromS,
                                           double toS);
    /// On average over the last step.
    double unflushed() const { return unflushed_; }

private:
    DelayLine held_;
    double intervalS_ = 0; // the last that was not off, which what is still held was buffered under
    double unflushed_ = 0;
    std::vector<double> lost_;
    std::vector<FlushedWrites> writes_;
};

} // namespace hotlab::fluid
