#pragma once

#include "model/engine/engine.h"

namespace hotlab {

/// Decides where steps end: at anything that changes a rate. Where a frame holds too many turns of a cycle to step
/// through, it steps through a sample of them and weights it.
class Stepper {
public:
    Stepper(Run& run, Checkpoint checkpoint);

    void runFrame(double toS);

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
    void passCheckpoint() const { checkpoint_.pass(nowS_ / timeline_.settings().durationS); }
    double nextEventS(const Cycle& cycle) const;
    bool reached(double timeS) const { return interrupted_ || nowS_ >= timeS - instantS; }

    Checkpoint checkpoint_;
    Timeline timeline_;
    Engine engine_;
    std::vector<Cycle> cycles_; // the slowest first
    double nowS_ = 0;
    double preparedS_ = -1;
    double changedAtS_ = 0;
    double firstStretchS_ = 0; // after that change
    double longestStepS_ = never;
    double steppedUntilS_ = 0; // the end of the last frame that was not a repeat
    double skippedS_ = 0;      // in that frame
    double frameS_ = 0;
    double affordable_ = 0;    // the effort that the frames so far may have cost
    bool interrupted_ = false; // the cycles or the layout are no longer those that the stretch began with
};

} // namespace hotlab
