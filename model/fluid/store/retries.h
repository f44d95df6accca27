#pragma once

#include "model/fluid/limits/capacity.h"
#include "model/fluid/store/retry_schedule.h"

#include <functional>

namespace hotlab::fluid {

/// The retries that are waiting, for each place and operation: a lane each. Those that fall due within a step are
/// solved in it.
class Retries {
public:
    /// Takes the demand on each place, and gives the shares that fail in each lane: of first attempts, and of retries.
    using Attempt = std::function<void(std::span<const Demand>, std::span<double>, std::span<double>)>;

    /// What counts against the client's budget.
    struct BudgetUse {
        double firstPerS = 0;
        double wantedPerS = 0; // retries, whether or not they are allowed
    };

    static std::size_t laneOf(std::size_t place, Op op) { return 2 * place + op; }

    void configure(RetrySchedule schedule);
    /// The places are new; `to` gives the one that takes over each old place's retries.
    void movePlaces(std::span<const std::size_t> to, std::size_t places);
    /// More places follow those that there are.
    void addPlaces(std::size_t places);
    /// Marks the places to which a retry is still to go.
    void markWaiting(std::vector<bool>& places) const;
    void step(std::span<const Demand> fresh, double fromS, double toS, const Attempt& attempt);
    void postpone(double byS);
    /// The requests to other tiers share the budget.
    void shareBudgetWith(BudgetUse elsewhere) { elsewhere_ = elsewhere; }
    BudgetUse budgetUse() const { return {firstPerS_, wantedPerS_}; }

    const RetrySchedule& schedule() const { return schedule_; }
    double attemptFails(std::size_t lane) const { return attemptFails_[lane]; }
    /// The share of requests whose last attempt has failed in this step.
    double finallyFails(std::size_t lane) const { return finallyFails_[lane]; }
    /// How many attempts have failed when a request does, about.
    double attemptsOfAFailure(std::size_t lane) const;
    /// The share of wanted retries that the budget allows.
    double allowed() const { return allowed_; }
    /// How long before it fails a request began, on average.
    double failsAfterS() const {
        return stages_.empty() ? 0 : schedule_.retries.back().afterFirst.meanS() * (1 - failsAtOnce_);
    }
    double firstAttemptsPerS() const { return firstPerS_; }
    double retriesPerS() const { return retriesPerS_[Read] + retriesPerS_[Write]; }
    double writeRetriesPerS() const { return retriesPerS_[Write]; }

    /// Requests fail when their retries run out, so failures are charged to the traffic of that long before. This
    /// turns present rates into those, with `line` as their memory.
    void rewind(DelayLine& line, std::span<double> perS, double fromS, double toS) const;

private:
    struct Stage {
        DelayLine line;
        std::vector<double> due;      // a second, from earlier steps
        std::vector<double> arriving; // those, and the ones from this step
        double inStep = 0;
    };
    void followKeys(Op op);
    void gather(std::span<const Demand> fresh, double fromS, double toS);
    /// Works out each stage's arrivals and their sum in each lane. Returns the retries that are begun, a second.
    double cascade(std::vector<double>& retries);
    double failsBefore(std::size_t stage, std::size_t lane) const {
        return (stage == 0 ? attemptFails_ : retryFails_)[lane];
    }
    void spread(std::span<const Demand> fresh);
    void settle(double fromS, double toS);

    RetrySchedule schedule_;
    std::vector<Stage> stages_;
    std::vector<double> first_;
    std::vector<double> firstBeforeMove_; // until the first step on new places
    std::vector<Demand> typical_;         // each place's last first attempts, which say what a retry there costs
    std::vector<Demand> total_;
    std::vector<double> attemptFails_;
    std::vector<double> retryFails_;
    std::vector<double> finallyFails_;
    DelayLine firstLine_;
    double allowed_ = 1;
    double failsAtOnce_ = 0; // the share of final failures that had no retry
    double firstPerS_ = 0;
    double wantedPerS_ = 0;
    BudgetUse elsewhere_;
    PerOp<double> retriesPerS_{};
};

} // namespace hotlab::fluid
