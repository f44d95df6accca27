#include "model/fluid/store/delay_line.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hotlab::fluid {

double dueInStep(const Delay& delay, double stepS) {
    return twoUniformsCdf(stepS - delay.minS, stepS, delay.widthS());
}

double DelayLine::Batch::waitingAt(double timeS) const {
    return 1 - twoUniformsCdf(timeS - fromS - delay.minS, toS - fromS, delay.widthS());
}

void DelayLine::release(double untilS, double scale, std::span<double> out) {
    for (Batch& batch : batches_) {
        const double waiting = batch.waitingAt(untilS);
        if (waiting >= batch.waiting)
            continue;
        const double due = waiting < 1e-12 ? 1 : 1 - waiting / batch.waiting;
        batch.waiting = due == 1 ? 0 : waiting;
        for (std::size_t lane = 0; lane < batch.amounts.size(); ++lane) {
            out[lane] += batch.amounts[lane] * due * scale;
            batch.amounts[lane] *= 1 - due;
        }
    }
    std::erase_if(batches_, [](const Batch& batch) { return batch.waiting == 0; });
}

void DelayLine::hold(std::vector<double> amounts, double fromS, double toS, const Delay& delay) {
    if (std::ranges::all_of(amounts, [](double amount) { return amount == 0; }))
        return;
    // Joining neighbours blurs a delay by an eighth at most, and keeps the line short however small the steps are.
    if (batches_.empty() || toS - batches_.back().fromS > delay.maxS / 8 ||
        std::abs(batches_.back().delay.maxS - delay.maxS) > delay.maxS / 20) {
        batches_.push_back({fromS, toS, delay, 1, std::move(amounts)});
    } else {
        std::ranges::transform(batches_.back().amounts, amounts, batches_.back().amounts.begin(), std::plus<>());
        batches_.back().toS = toS;
    }
    batches_.back().waiting = std::max(batches_.back().waitingAt(toS), 1e-12);
}

std::vector<double> DelayLine::pass(std::span<const double> inPerS, double fromS, double toS, const Delay& delay) {
    const double stepS = toS - fromS;
    const double due = dueInStep(delay, stepS);
    std::vector<double> outPerS(inPerS.size());
    std::vector<double> waiting(inPerS.size());
    for (std::size_t lane = 0; lane < inPerS.size(); ++lane) {
        outPerS[lane] = inPerS[lane] * due;
        waiting[lane] = inPerS[lane] * (1 - due) * stepS;
    }
    release(toS, 1 / stepS, outPerS);
    hold(std::move(waiting), fromS, toS, delay);
    return outPerS;
}

double DelayLine::held() const {
    double total = 0;
    for (const Batch& batch : batches_)
        total += std::reduce(batch.amounts.begin(), batch.amounts.end());
    return total;
}

bool DelayLine::holds(std::size_t lane) const {
    return std::ranges::any_of(batches_, [lane](const Batch& batch) { return batch.amounts[lane] > 0; });
}

std::vector<double> DelayLine::drop(double share, std::size_t lanes) {
    std::vector<double> dropped(lanes);
    for (Batch& batch : batches_)
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            dropped[lane] += batch.amounts[lane] * share;
            batch.amounts[lane] *= 1 - share;
        }
    return dropped;
}

void DelayLine::postpone(double byS) {
    for (Batch& batch : batches_) {
        batch.fromS += byS;
        batch.toS += byS;
    }
}

void DelayLine::addLanes(std::size_t lanes) {
    for (Batch& batch : batches_)
        batch.amounts.resize(lanes);
}

void DelayLine::redistribute(std::span<const double> giving, std::span<const double> taking) {
    for (Batch& batch : batches_) {
        const double given = std::inner_product(giving.begin(), giving.end(), batch.amounts.begin(), 0.0);
        for (std::size_t lane = 0; lane < giving.size(); ++lane)
            batch.amounts[lane] += given * taking[lane] - batch.amounts[lane] * giving[lane];
    }
}

void DelayLine::moveLanes(std::span<const std::size_t> to, std::size_t lanes) {
    for (Batch& batch : batches_) {
        std::vector<double> moved(lanes);
        for (std::size_t lane = 0; lane < to.size(); ++lane)
            moved[to[lane]] += batch.amounts[lane];
        batch.amounts = std::move(moved);
    }
}

} // namespace hotlab::fluid
