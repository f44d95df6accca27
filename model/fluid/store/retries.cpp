#include "model/fluid/store/retries.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace hotlab::fluid {

void Retries::configure(RetrySchedule schedule) {
    schedule_ = std::move(schedule);
    stages_.resize(schedule_.retries.size());
    if (stages_.empty())
        firstLine_ = {};
}

void Retries::movePlaces(std::span<const std::size_t> to, std::size_t places) {
    std::vector<std::size_t> lanes;
    std::vector<Demand> typical(places);
    for (std::size_t place = 0; place < to.size(); ++place) {
        lanes.insert(lanes.end(), {laneOf(to[place], Read), laneOf(to[place], Write)});
        typical[to[place]] = typical_[place];
    }
    typical_ = std::move(typical);
    if (!firstBeforeMove_.empty())
        first_ = firstBeforeMove_;
    firstBeforeMove_.assign(2 * places, 0);
    for (std::size_t lane = 0; lane < std::min(first_.size(), lanes.size()); ++lane)
        firstBeforeMove_[lanes[lane]] += first_[lane];
    for (Stage& stage : stages_)
        stage.line.moveLanes(lanes, 2 * places);
    firstLine_.moveLanes(lanes, 2 * places);
    attemptFails_.assign(2 * places, 0);
    retryFails_.assign(2 * places, 0);
    finallyFails_.assign(2 * places, 0);
}

void Retries::addPlaces(std::size_t places) {
    typical_.resize(places);
    for (Stage& stage : stages_)
        stage.line.addLanes(2 * places);
    firstLine_.addLanes(2 * places);
    attemptFails_.resize(2 * places);
    retryFails_.resize(2 * places);
    finallyFails_.resize(2 * places);
}

void Retries::markWaiting(std::vector<bool>& places) const {
    for (const Stage& stage : stages_)
        for (std::size_t place = 0; !stage.line.empty() && place < places.size(); ++place)
            places[place] =
                places[place] || stage.line.holds(laneOf(place, Read)) || stage.line.holds(laneOf(place, Write));
}

void Retries::step(std::span<const Demand> fresh, double fromS, double toS, const Attempt& attempt) {
    firstPerS_ = 0;
    retriesPerS_ = {};
    for (const Demand& demand : fresh)
        firstPerS_ += demand.requests[Read] + demand.requests[Write];
    if (stages_.empty()) {
        attempt(fresh, attemptFails_, {});
        finallyFails_ = attemptFails_;
        return;
    }
    gather(fresh, fromS, toS);
    // More failures bring more retries, which bring more failures: iterate from the last step's shares.
    std::vector<double> before;
    constexpr int mostRounds = 200;
    constexpr double settledShare = 1e-4;
    for (int round = 0; round < mostRounds; ++round) {
        before = attemptFails_;
        spread(fresh);
        attempt(total_, attemptFails_, retryFails_);
        if (std::ranges::equal(before, attemptFails_,
                               [](double a, double b) { return std::abs(a - b) < settledShare; }))
            break;
    }
    settle(fromS, toS);
}

/// A retry goes to where its key now is. Keys have left the places whose share of the first attempts has fallen, for
/// those where it has risen.
void Retries::followKeys(Op op) {
    firstBeforeMove_.resize(first_.size());
    double before = 0;
    double now = 0;
    for (std::size_t lane = op; lane < first_.size(); lane += bothOps.size()) {
        before += firstBeforeMove_[lane];
        now += first_[lane];
    }
    std::vector<double> giving(first_.size());
    std::vector<double> taking(first_.size());
    for (std::size_t lane = op; before > 0 && now > 0 && lane < first_.size(); lane += bothOps.size()) {
        const double gained = first_[lane] / now - firstBeforeMove_[lane] / before;
        giving[lane] = gained < 0 ? -gained * before / firstBeforeMove_[lane] : 0;
        taking[lane] = std::max(0.0, gained);
    }
    const double taken = std::reduce(taking.begin(), taking.end());
    if (taken <= 0)
        return;
    for (double& share : taking)
        share /= taken;
    firstLine_.redistribute(giving, taking);
    for (Stage& stage : stages_)
        stage.line.redistribute(giving, taking);
}

void Retries::gather(std::span<const Demand> fresh, double fromS, double toS) {
    first_.resize(attemptFails_.size());
    for (std::size_t place = 0; place < fresh.size(); ++place)
        for (const Op op : bothOps) {
            const Demand& demand = fresh[place];
            const double requests = first_[laneOf(place, op)] = demand.requests[op];
            if (requests <= 0)
                continue;
            typical_[place].work[op] = demand.work[op] / requests;
            typical_[place].bytes[op] = demand.bytes[op] / requests;

            typical_[place].hoppingWork[op] = demand.hoppingWork[op] / requests;
            typical_[place].batchedWork[op] = demand.batchedWork[op] / requests;
            typical_[place].batchSiblings[op] = demand.batchSiblings[op] / requests;
        }
    if (!firstBeforeMove_.empty()) {
        followKeys(Read);
        followKeys(Write);
        firstBeforeMove_.clear();
    }
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        Stage& stage = stages_[i];
        stage.due.assign(first_.size(), 0);
        stage.arriving.resize(first_.size());
        stage.line.release(toS, 1 / (toS - fromS), stage.due);
        stage.inStep = dueInStep(schedule_.retries[i].afterLast, toS - fromS);
    }
}

double Retries::cascade(std::vector<double>& retries) {
    retries.assign(first_.size(), 0);
    const std::vector<double>* last = &first_;
    double wanted = 0;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        Stage& stage = stages_[i];
        for (std::size_t lane = 0; lane < first_.size(); ++lane) {
            const double wants = (*last)[lane] * failsBefore(i, lane) * schedule_.retries[i].inTime;
            wanted += wants;
            retries[lane] += stage.arriving[lane] = stage.due[lane] + wants * allowed_ * stage.inStep;
        }
        last = &stage.arriving;
    }
    wantedPerS_ = wanted;
    return (wanted + elsewhere_.wantedPerS) * allowed_;
}

void Retries::spread(std::span<const Demand> fresh) {
    const double budget =
        schedule_.budgetShare > 0 ? schedule_.budgetShare * (firstPerS_ + elsewhere_.firstPerS) : never;
    std::vector<double> retries;
    // The retries that are begun rise faster than the share allowed, so each correction is damped by their steepness.
    double begun = cascade(retries);
    double steepness = 1;
    constexpr int mostRounds = 20;
    constexpr double nearShare = 0.0005;
    const auto isOff = [&] {
        return begun > budget * (1 + nearShare) || (begun < budget * (1 - nearShare) && allowed_ < 1);
    };
    for (int round = 0; round < mostRounds && isOff(); ++round) {
        const double before =
            std::exchange(allowed_, std::clamp(allowed_ * std::pow(budget / begun, 1 / steepness), 1e-9, 1.0));
        const double begunBefore = std::exchange(begun, cascade(retries));
        if (allowed_ == before || begun == 0)
            break;
        steepness = std::max(1.0, std::log(begun / begunBefore) / std::log(allowed_ / before));
    }
    retriesPerS_ = {};
    total_.assign(fresh.begin(), fresh.end());
    for (std::size_t place = 0; place < total_.size(); ++place)
        for (const Op op : bothOps) {
            const double more = retries[laneOf(place, op)];
            const double work = typical_[place].work[op];
            retriesPerS_[op] += more;
            total_[place].requests[op] += more;
            total_[place].bytes[op] += more * typical_[place].bytes[op];

            total_[place].work[op] += more * work;
            total_[place].retriedWork[op] += more * work;
            total_[place].hoppingRetried[op] = more * typical_[place].hoppingWork[op];
            total_[place].hoppingWork[op] += total_[place].hoppingRetried[op];
            // Without jitter, the legs that failed together come back together.
            const double together = schedule_.hasJitter ? 0 : more * attemptFails_[laneOf(place, op)];
            total_[place].batchedWork[op] += together > 0 ? more * typical_[place].batchedWork[op] : 0;
            total_[place].batchSiblings[op] += together * typical_[place].batchSiblings[op];
            total_[place].workSecondMoment[op] +=
                (more * work + together * typical_[place].batchSiblings[op] / 2) * work;
        }
}

void Retries::settle(double fromS, double toS) {
    std::vector<double> givenUp(first_.size());
    const std::vector<double>* last = &first_;
    double atOnce = 0;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        Stage& stage = stages_[i];
        std::vector<double> waiting(first_.size());
        for (std::size_t lane = 0; lane < first_.size(); ++lane) {
            const double failed = (*last)[lane] * failsBefore(i, lane);
            const double retried = failed * schedule_.retries[i].inTime * allowed_;
            givenUp[lane] += failed - retried;
            waiting[lane] = retried * (1 - stage.inStep) * (toS - fromS);
        }
        stage.line.hold(std::move(waiting), fromS, toS, schedule_.retries[i].afterLast);
        if (i == 0)
            atOnce = std::reduce(givenUp.begin(), givenUp.end());
        last = &stage.arriving;
    }
    for (std::size_t lane = 0; lane < first_.size(); ++lane)
        givenUp[lane] += (*last)[lane] * retryFails_[lane];
    const double allGivenUp = std::reduce(givenUp.begin(), givenUp.end());
    failsAtOnce_ = allGivenUp > 0 ? atOnce / allGivenUp : 0;

    rewind(firstLine_, first_, fromS, toS);
    for (std::size_t lane = 0; lane < first_.size(); ++lane)
        finallyFails_[lane] = first_[lane] > 0 ? std::min(1.0, givenUp[lane] / first_[lane]) : 0;
}

void Retries::rewind(DelayLine& line, std::span<double> perS, double fromS, double toS) const {
    if (schedule_.retries.empty()) {
        line = {};
        return;
    }
    const SummedDelay& sum = schedule_.retries.back().afterFirst;
    const double halfS = std::hypot(sum.wideS, sum.narrowS) / 2;
    const std::vector<double> earlier = line.pass(perS, fromS, toS, {sum.meanS() - halfS, sum.meanS() + halfS});
    for (std::size_t i = 0; i < perS.size(); ++i)
        perS[i] = earlier[i] + (perS[i] - earlier[i]) * failsAtOnce_;
}

double Retries::attemptsOfAFailure(std::size_t lane) const {
    const double attempt = attemptFails_[lane];
    const double last = finallyFails_[lane];
    return attempt > 0 && attempt < 1 && last > 0
               ? std::clamp(std::log(last) / std::log(attempt), 1.0, 1.0 + static_cast<double>(stages_.size()))
               : 1;
}

void Retries::postpone(double byS) {
    firstLine_.postpone(byS);
    for (Stage& stage : stages_)
        stage.line.postpone(byS);
}

} // namespace hotlab::fluid
