#pragma once

#include "model/engine/engine.h"

namespace hotlab {

/// Decides where steps end: at anything that changes a rate. Where a frame holds too many turns of a cycle to step
/// through, it steps through a sample of them and weights it.
class Stepper {
public:
    Stepper(Run& run, std::function<bool(double)> proceed);

    /// Returns false if the run was abandoned.
    bool runFrame(double toS);

private:
    /// Something that comes round again and again.
    struct Cycle {
        enum Of : std::uint8_t { Buckets, Timestamps, Weekdays, Bursts } of;
        double periodS;
    };

    double beginStretch(double frameEndS);
    void findCycles(double lengthS);
    void advance(double toS, std::size_t level);
    void finishTurn(double toS, std::size_t level);
    void sample(double toS, std::size_t level);
    void step(double toS);
    void prepare();
    double nextEventS(const Cycle& cycle) const;
    bool reached(double timeS) const { return interrupted_ || nowS_ >= timeS - instantS; }

    Timeline timeline_;
    Engine engine_;
    std::function<bool(double)> proceed_;
    std::vector<Cycle> cycles_; // the slowest first
    double nowS_ = 0;
    double preparedS_ = -1;
    double changedAtS_ = 0;
    double longestStepS_ = never;
    std::uint64_t steps_ = 0;
    bool interrupted_ = false; // the cycles or the layout are no longer those that the stretch began with
    bool abandoned_ = false;
};

} // namespace hotlab
