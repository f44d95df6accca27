#include "model/fluid/limits/queue.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hotlab::fluid {
namespace {

/// An M/M/1 queue that turns away whoever would wait past the timeout loses
/// p e^-y / (1 + p (1 - e^-y) / (1 - p) + p e^-y) at load p, with y = (1 - p) timeout / service. This is the part of
/// that which chance causes, beyond the plain overflow 1 - 1/p.
double timeoutsByChance(double load, double services) {
    const double y = (1 - load) * services;
    if (!(std::abs(y) < negligibleDecay))
        return 0;
    const double waiting = std::abs(y) < 1e-6 ? services : -std::expm1(-y) / (1 - load);
    const double tail = load * std::exp(-y);
    return std::max(0.0, tail / (1 + load * waiting + tail) - std::max(0.0, 1 - 1 / load));
}

/// The mean wait in the M/M/1 queue, cut off at the timeout. Above saturation the same distance is kept from the edge.
double settledQueueS(double load, double serviceS, double timeoutS) {
    const double freeS = serviceS / std::max(std::abs(1 - load), 1e-9);
    const double cut = timeoutS / freeS;
    if (cut > negligibleDecay)
        return freeS;
    return cut < 1e-4 ? timeoutS / 2 : freeS - timeoutS / std::expm1(cut);
}

/// The backlog moves in a straight line until it is empty or full, and then stays.
struct Course {
    double beforeS = 0;
    double afterS = 0;
    double moving = 0; // the share of the step

    double meanS() const { return afterS + (beforeS - afterS) * moving / 2; }
};

/// A request takes the backlog, and then an exponential time. This is the share that takes longer than the timeout.
double shareAnsweredLate(const Course& course, double chanceS, double timeoutS) {
    const auto at = [&](double backlogS) {
        const double room = (timeoutS - backlogS) / chanceS;
        return room > negligibleDecay ? 0 : std::exp(-std::max(room, 0.0));
    };
    const auto integral = [&](double backlogS) { return chanceS * at(backlogS) + std::max(0.0, backlogS - timeoutS); };
    const double movedS = course.afterS - course.beforeS;
    if (std::min(course.beforeS, course.afterS) >= timeoutS || std::abs(movedS) < 1e-6 * chanceS)
        return at(course.afterS);
    return std::min(1.0, std::lerp(at(course.afterS), (integral(course.afterS) - integral(course.beforeS)) / movedS,
                                   course.moving));
}

void addBacklog(Wait& wait, const Course& course, double timeoutS) {
    const double meanS = course.meanS();
    const double halfS = std::min(std::abs(meanS - course.beforeS), std::abs(meanS - course.afterS));
    const double mostS = std::max(0.0, timeoutS - 2 * wait.queueS);
    wait.backlogS = std::min(meanS - halfS, mostS);
    wait.backlogSpreadS = std::min(meanS + halfS, mostS) - wait.backlogS;
    wait.backlogAtEndS = std::min(course.afterS, mostS);
    wait.busy = std::lerp(wait.busy, 1.0, course.afterS > 0 ? 1 : course.moving);
}

} // namespace

ShardAnswer Queue::answer(const Resource& limit, const Offer& offer, double stepS) {
    load = offer.load;
    const bool servesLate = limit.rule == Discipline::LateQueue;
    const bool sheds = !servesLate && limit.rule != Discipline::Log;
    const double longestS = sheds ? limit.timeoutS : never;
    const double growth = limit.paused ? load : load - 1;
    const double unboundedS = backlogS + growth * stepS;
    Course course{backlogS, std::clamp(unboundedS, 0.0, std::max(longestS, backlogS - stepS))};
    course.moving = growth == 0 ? 0 : std::clamp((course.afterS - course.beforeS) / growth / stepS, 0.0, 1.0);
    meanBacklogS = course.meanS();

    // Near saturation a queue needs time to build: no faster than a random walk spreads.
    queueS = std::min(settledQueueS(load, offer.serviceS, longestS),
                      std::sqrt(std::max(queueS * queueS, offer.serviceS * offer.serviceS) +
                                4 / std::numbers::pi * load * offer.serviceS * stepS));
    ShardAnswer answer{.wait = {.busy = offer.waitChance, .queueS = queueS}, .atLimit = load >= 1};
    double dropped = 0;
    if (load > 0 && servesLate) {
        answer.failed.fill(shareAnsweredLate(course, queueS, limit.timeoutS));
        answer.wait.queueS = std::min(queueS, settledQueueS(load, offer.serviceS, limit.timeoutS));
    } else if (load > 0 && sheds) {
        const double byChance =
            std::max(offer.timesOutByChance, offer.trustInMeans * timeoutsByChance(load, longestS / offer.serviceS) *
                                                 offer.waitChance / std::min(load, 1.0));
        dropped = std::min(1.0, std::max(0.0, unboundedS - course.afterS) / (load * stepS) + byChance);
        answer.failed.fill(dropped);
    } else if (load > 0 && course.afterS == 0) {
        dropped = timeoutsByChance(load, limit.timeoutS / offer.serviceS);
        answer.failed.fill(dropped);
    }
    if (course.beforeS > 0 || course.afterS > 0)
        addBacklog(answer.wait, course, limit.timeoutS);
    queueing = offer.requests * (1 - dropped) * (course.afterS > 0 ? 0 : answer.wait.busy * queueS);

    const double workS = backlogS + load * (1 - dropped) * stepS;
    const double requestsASecond = workS > 0 ? (backlogRequests + offer.requests * (1 - dropped) * stepS) / workS : 0;
    // What chance turns away leaves the shard idle for a moment, and the backlog as it is.
    backlogS = std::min(course.afterS, workS);
    backlogRequests = backlogS * requestsASecond;
    served = (workS - backlogS) * requestsASecond / stepS;
    return answer;
}

Stocks stocksOf(std::span<const Queue> queues, const Resource& limit) {
    Stocks stocks;
    for (const Queue& queue : queues) {
        stocks.waiting += queue.backlogRequests;
        stocks.queueing += queue.queueing;
        stocks.noteBacklog(queue.backlogS, queue.load, limit);
    }
    return stocks;
}

} // namespace hotlab::fluid
