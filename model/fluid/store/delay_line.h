#pragma once

#include "model/base/chance.h"
#include "model/base/time.h"

#include <span>
#include <vector>

namespace hotlab::fluid {

/// Of what enters evenly during a step, the share that is due before the step ends.
double dueInStep(const Delay& delay, double stepS);

/// Holds amounts, one for each lane, until their delay has passed.
class DelayLine {
public:
    /// Takes out what has fallen due by `untilS` and adds it, times `scale`, to `out`.
    void release(double untilS, double scale, std::span<double> out);
    /// Holds the part of what entered between two times that is not yet due.
    void hold(std::vector<double> amounts, double fromS, double toS, const Delay& delay);
    /// Both at once, for rates: returns the rates that come out in a step.
    std::vector<double> pass(std::span<const double> inPerS, double fromS, double toS, const Delay& delay);

    bool empty() const { return batches_.empty(); }
    double held() const;
    bool holds(std::size_t lane) const;
    /// Takes a share of everything out. Returns how much that was, for each of the lanes.
    std::vector<double> drop(double share, std::size_t lanes);
    void postpone(double byS);
    void addLanes(std::size_t lanes);
    /// Moves lane i to lane `to[i]` of `lanes`.
    void moveLanes(std::span<const std::size_t> to, std::size_t lanes);
    /// Each lane gives up a share of its amount, and takes a share of all that is given up.
    void redistribute(std::span<const double> giving, std::span<const double> taking);

private:
    struct Batch {
        double fromS, toS;
        Delay delay;
        double waiting; // the share of it that was not yet due when last looked at
        std::vector<double> amounts;

        double waitingAt(double timeS) const;
    };
    std::vector<Batch> batches_;
};

} // namespace hotlab::fluid
