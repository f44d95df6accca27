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

    bool canRepeat(double toS) const;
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
    double steppedUntilS_ = 0; // the end of the last frame that was not a repeat
    double skippedS_ = 0;      // in that frame
    double frameS_ = 0;
    double affordable_ = 0; // the effort that the frames so far may have cost
    std::uint64_t steps_ = 0;
    bool interrupted_ = false; // the cycles or the layout are no longer those that the stretch began with
    bool abandoned_ = false;
};

} // namespace hotlab
