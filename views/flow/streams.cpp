#include "views/flow/streams.h"

#include <cmath>
#include <numbers>

namespace hotlab {
namespace {

// These times and rates are in seconds of playback at the usual speed, not in seconds of the run.
constexpr double slotsPerS = 30; // a line holds at most one dot in each slot
constexpr double busiestDotsPerS = 18;
constexpr double minDotsPerS = 0.6; // so that a trickle is seen at all
constexpr double stageS = 0.7;      // along one line
constexpr double minVisibleFlushS = 0.4;
constexpr int maxBuffersShown = 5;

/// Multiples of an irrational number spread evenly from 0 to 1, so any range gets its share of the slots.
double spread(double slot, double irrational) {
    return slot * irrational - std::floor(slot * irrational);
}

/// 1, 2 or 5 times a power of ten.
double roundFigureAbove(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    for (const double step : {1.0, 2.0, 5.0})
        if (value <= step * decade)
            return step * decade;
    return 10 * decade;
}

QPolygonF bezier(QPointF from, QPointF pull, QPointF push, QPointF to) {
    constexpr int points = 24;
    QPolygonF line;
    for (int point = 0; point <= points; ++point) {
        const double part = static_cast<double>(point) / points;
        const double rest = 1 - part;
        line.push_back(rest * rest * rest * from + 3 * rest * rest * part * pull + 3 * rest * part * part * push +
                       part * part * part * to);
    }
    return line;
}

/// A log's lines end before the partition's number.
QPointF mouthOf(const Flow& flow, const FlowLayout::Row& row) {
    return leftOf(flow.form == Flow::Form::Log ? row.badge : row.queue);
}

QPointF pointAlong(const QPolygonF& line, double part) {
    const double at = std::clamp(part, 0.0, 1.0) * static_cast<double>(line.size() - 1);
    const qsizetype first = std::min(static_cast<qsizetype>(at), line.size() - 2);
    return line[first] + (line[first + 1] - line[first]) * (at - static_cast<double>(first));
}

} // namespace

QPolygonF curve(QPointF from, QPointF to) {
    const QPointF half((to.x() - from.x()) / 2, 0);
    return bezier(from, from + half, to - half, to);
}

Streams::Streams(const Flow& flow, const FlowLayout& layout, const Run& run, double pace)
    : run_(&run), pace_(pace), flushS_(flow.flushS),
      buffers_(static_cast<std::size_t>(std::min(flow.appServers, maxBuffersShown))) {
    // From the whole run, so that a dot stands for the same while it plays.
    double busiestPerS = 0;
    for (const Frame& frame : run.frames) {
        double allPerS = 0;
        for (const Sums<OfGroup>& group : frame.tally->flows)
            allPerS += (group(OfGroup::Asked, Read) + group(OfGroup::Asked, Write)) / frame.tally->seconds;
        busiestPerS = std::max({busiestPerS, allPerS / static_cast<double>(frame.shards().size()),
                                flow.path.rates.perSIn(frame, OfGroup::Asked, Read),
                                flow.path.rates.perSIn(frame, OfGroup::Asked, Write)});
    }
    requestsInADot_ = roundFigureAbove(std::max(busiestPerS * pace / busiestDotsPerS, 1.0));

    for (std::size_t row = 0; row < flow.rows.size(); ++row)
        addRow(flow, layout, row);
    for (const Op op : {Write, Read})
        if (flow.path.rates.perS(OfGroup::Asked, op) > 0) {
            addApplication(flow, layout, op);
            addNames(flow, layout, op);
        }
}

Stream Streams::ofKey(const Flow& flow, Op op, OfGroup point, int stage, QPolygonF line) {
    const KeyRates& rates = flow.path.rates;
    return {.line = std::move(line),
            .mark = op == Write ? Mark::Write : Mark::Read,
            .perS = [rates, point, op](const Frame& frame) { return rates.perSIn(frame, point, op); },
            .steadyPerS = rates.perS(point, op),
            .stage = stage,
            .seed = op == Write ? 0 : 0.5};
}

void Streams::addApplication(const Flow& flow, const FlowLayout& layout, Op op) {
    const QPointF out(layout.apps.right(), layout.fork[Write].y() - (op == Read ? 10 : 0));
    QPolygonF line({out, layout.fork[op]});
    if (op == Read && !layout.cache.isEmpty()) {
        const double x = layout.cache.center().x();
        line = x < out.x() ? QPolygonF({QPointF(x, layout.apps.top()), QPointF(x, layout.cache.bottom())})
                           : curve(out, leftOf(layout.cache));
    }
    const Stream leaving = ofKey(flow, op, op == Write ? OfGroup::Passed : OfGroup::Admitted, 1, line);
    streams_.push_back(leaving);
    // Each app server's flush leaves as one square, where the interval is long enough to see.
    for (std::size_t app = 0; op == Write && flow.flushS > 0 && flushPhase(0, 0) && app < buffers_; ++app) {
        Stream& flush = streams_.emplace_back(leaving);
        flush.mark = Mark::Flush;
        flush.from = static_cast<double>(app) / static_cast<double>(buffers_);
        flush.isDrawn = false;
    }
    if (flow.cap.empty())
        return;
    Stream& refused = streams_.emplace_back(ofKey(flow, op, OfGroup::Asked, 1, curve(out, out + QPointF(24, -36))));
    refused.perS = [rates = flow.path.rates, op](const Frame& frame) {
        return rates.perSIn(frame, OfGroup::Asked, op) - rates.perSIn(frame, OfGroup::Admitted, op);
    };
    refused.mark = Mark::Failure;
    refused.steadyPerS = 0;
    refused.isDrawn = false;
}

void Streams::addNames(const Flow& flow, const FlowLayout& layout, Op op) {
    // A request either picks one name, or goes to them all.
    const bool picksOne = (op == Write) != flow.path.salts.areCopies;
    double taken = 0; // by the names so far
    for (std::size_t index = 0; index < flow.names.size(); ++index) {
        const FlowName& name = flow.names[index];
        const bool isEntry = name.from == OfGroup::CacheEntry;
        const double from = picksOne && !isEntry ? std::exchange(taken, taken + name.share[op]) : 0;
        const auto add = [&](int stage, QPolygonF line, double share) -> Stream& {
            Stream& stream = streams_.emplace_back(ofKey(flow, op, name.from, stage, std::move(line)));
            stream.from = from;
            stream.to = from + share;
            return stream;
        };
        if (name.share[op] <= 0 ||
            flow.path.rates.perS(name.from, op) + flow.path.rates.perS(OfGroup::Admitted, op) <= 0 ||
            (isEntry && op == Write))
            continue;
        const QPointF aside(0, op == Write ? 3 : -3);
        const QRectF& box = layout.names[index];
        const bool isAfterPool = flow.form == Flow::Form::Pool;
        if (!isAfterPool)
            add(2, curve(layout.fork[op], leftOf(box) + aside), name.share[op]);
        for (const auto& [row, share] : name.toRows) {
            const FlowLayout::Row& place = layout.rows[row];
            const QPointF start = isAfterPool ? layout.fork[op] : rightOf(box) + aside;
            add(3, curve(start, mouthOf(flow, place) + aside / 2), share[op]).isSlowest =
                op == Read && flow.slowestRow == row;
            if (isAfterPool)
                add(5, curve(rightOf(place.server), leftOf(box) + aside), share[op]);
            if (flow.form == Flow::Form::Tokens)
                continue;
            Stream& through = add(4, {{leftOf(place.queue), rightOf(place.queue) - QPointF(5, 0)}}, share[op]);
            through.isDrawn = false;
            through.intoQueue = row;
        }
    }
}

void Streams::addRow(const Flow& flow, const FlowLayout& layout, std::size_t row) {
    const FlowRow& shown = flow.rows[row];
    const QRectF& queue = layout.rows[row].queue;
    const QPointF mouth = mouthOf(flow, layout.rows[row]);
    const double seed = spread(static_cast<double>(row + 1), std::numbers::e);
    if (shown.othersPerS > 0) {
        Stream others{.line = curve(rightOf(layout.others), mouth),
                      .mark = Mark::Other,
                      .perS = [perS = shown.othersPerS](const Frame& /*frame*/) { return perS; },
                      .steadyPerS = shown.othersPerS,
                      .seed = seed};
        // This line spans four stages of the key's path. Cut in four, its dots move at the same speed as the key's.
        for (int quarter = 0; quarter < 4; ++quarter) {
            Stream& part = streams_.emplace_back(others);
            part.line = others.line.mid(quarter * (others.line.size() / 4), others.line.size() / 4 + 1);
            part.stage = quarter;
        }
        others.line = {{leftOf(queue), rightOf(queue) - QPointF(5, 0)}};
        others.stage = 4;
        others.isDrawn = false;
        others.intoQueue = row;
        if (flow.form != Flow::Form::Tokens)
            streams_.push_back(others);
    }

    const auto rateOf = [&](double StationState::*rate) {
        return [run = run_, station = shown.station, rate](const Frame& frame) {
            return stateOf(station, *run, frame).*rate;
        };
    };
    const double allPerS = shown.othersPerS + shown.keyPerS[Read] + shown.keyPerS[Write];
    const double othersShare = allPerS > 0 ? shown.othersPerS / allPerS : 0;
    const QPolygonF fall =
        bezier(mouth + QPointF(-4, 1), mouth + QPointF(-12, 4), mouth + QPointF(-22, 6), mouth + QPointF(-30, 13));
    streams_.push_back({.line = fall,
                        .mark = Mark::Failure,
                        .perS = rateOf(&StationState::failedPerS),
                        .seed = seed,
                        .from = othersShare,
                        .isDrawn = false});
    streams_.push_back({.line = fall,
                        .mark = Mark::OthersFailure,
                        .perS = rateOf(&StationState::failedPerS),
                        .seed = seed,
                        .to = othersShare,
                        .isDrawn = false});
    if (shown.retriesPerS > 0)
        streams_.push_back({.line = bezier(mouth + QPointF(4, 6), mouth + QPointF(-48, 28), mouth + QPointF(-48, -28),
                                           mouth + QPointF(0, -4)),
                            .mark = Mark::Retry,
                            .perS = rateOf(&StationState::retriesPerS),
                            .steadyPerS = shown.retriesPerS,
                            .seed = seed});
}

double Streams::weightAt(const Stream& stream, double perS) const {
    return std::min(perS * (stream.to - stream.from) * pace_ / requestsInADot_ / slotsPerS, 1.0);
}

std::optional<double> Streams::flushPhase(std::size_t app, double timeS) const {
    if (flushS_ < minVisibleFlushS * pace_)
        return std::nullopt;
    // Each server has its own place in the interval.
    return spread(1, timeS / flushS_ + spread(static_cast<double>(app), std::numbers::phi));
}

void Streams::addDotsOf(const Stream& stream, double timeS, std::vector<Dot>& dots) const {
    if (stream.mark == Mark::Flush) {
        const auto app = static_cast<std::size_t>(std::lround(stream.from * static_cast<double>(buffers_)));
        if (const double part = flushPhase(app, timeS).value_or(0) * flushS_ / pace_ / stageS; part < 1)
            dots.push_back({pointAlong(stream.line, part), Mark::Flush, false});
        return;
    }
    const double slotsPerRequest = pace_ / requestsInADot_ / slotsPerS;
    const bool isTrickle = stream.steadyPerS > 0 && stream.steadyPerS * slotsPerRequest < minDotsPerS / slotsPerS;
    // A different sequence after the app servers, so that a dot's salt does not depend on its app server.
    const double fork = stream.stage < 2 ? std::numbers::sqrt2 : std::numbers::sqrt3;
    const double head = (timeS / pace_ - stream.stage * stageS) * slotsPerS;
    const Frame* frame = nullptr;
    double density = minDotsPerS / slotsPerS;
    for (int behind = 0; behind < stageS * slotsPerS; ++behind) {
        const double slot = std::floor(head) - behind;
        const double ageS = (head - slot) / slotsPerS;
        if (const double pick = spread(slot, fork); pick < stream.from || pick >= stream.to || ageS * pace_ > timeS)
            continue;
        if (const Frame* then = &run_->frameAt(timeS - ageS * pace_); !isTrickle && std::exchange(frame, then) != then)
            density = stream.perS(*frame) * slotsPerRequest;
        if (spread(slot + stream.seed * slotsPerS, std::numbers::phi) < density)
            dots.push_back({pointAlong(stream.line, ageS / stageS), stream.mark, isTrickle});
    }
}

std::vector<Dot> Streams::dotsAt(double timeS, const std::vector<double>& queueEndsX) const {
    std::vector<Dot> dots;
    for (const Stream& stream : streams_) {
        const auto first = std::ssize(dots);
        addDotsOf(stream, timeS, dots);
        if (stream.intoQueue)
            dots.erase(std::remove_if(dots.begin() + first, dots.end(),
                                      [&](const Dot& dot) { return dot.at.x() > queueEndsX[*stream.intoQueue] - 4; }),
                       dots.end());
    }
    return dots;
}

} // namespace hotlab
