#include "views/flow/flow_scene.h"

#include "model/base/quantity.h"
#include "model/results/totals.h"
#include "views/style/widgets.h"

#include <numbers>

namespace hotlab {
namespace {

constexpr double waiterPitchPx = 8;
constexpr double crashShownS = 3; // seconds of playback at the usual speed

/// Whose request stands at a place in a row's queue. A bystander is shown wherever there are any.
Mark markInQueue(const FlowRow& row, double place) {
    constexpr double leastShareShown = 0.1;
    const double keyPerS = row.waitingPerS[Read] + row.waitingPerS[Write];
    const double others =
        row.othersPerS > 0 ? std::max(row.othersPerS / (keyPerS + row.othersPerS), leastShareShown) : 0;
    const double pick = place * std::numbers::phi - std::floor(place * std::numbers::phi);
    if (pick < others || keyPerS <= 0)
        return Mark::Other;
    return pick - others < (1 - others) * row.waitingPerS[Read] / keyPerS ? Mark::Read : Mark::Write;
}

/// At the right of the queue. Returns what is left of it for the waiters.
QRectF drawPool(QPainter& painter, const FlowScene& scene, std::size_t row, const StationState& state) {
    constexpr int mostColumns = 10;
    const QRectF& queue = scene.layout.rows[row].queue;
    const int shown = std::min(scene.flow.connections, 2 * mostColumns);
    const int columns = (shown + 1) / 2;
    const QRectF pool(queue.right() - 7 - columns * 7, queue.center().y() - 7, columns * 7, 14);
    for (int connection = 0; connection < shown; ++connection) {
        const int column = connection / 2;
        // Waiters for a lock keep their connections, so the row's requests hold nearly all.
        const bool isKeys = state.byLock || markInQueue(scene.flow.rows[row], connection) != Mark::Other;
        const QColor busy = isKeys ? theme().hot : theme().muted;
        painter.fillRect(QRectF(pool.right() - (column + 1) * 7, pool.top() + connection % 2 * 7, 6, 6),
                         connection < std::round(state.busyShare * shown) ? busy : theme().border);
    }
    return {queue.topLeft(), QPointF(pool.left(), queue.bottom())};
}

/// Returns where the waiting requests end, on the left.
double drawQueue(QPainter& painter, const FlowScene& scene, std::size_t row, const Frame& frame, double playedS) {
    const StationState state = stateOf(scene.flow.rows[row].station, *scene.drawing->run, frame);
    QRectF queue = scene.layout.rows[row].queue;
    if (scene.flow.rule == Discipline::TokenBucket) {
        queue.adjust(3, 3, -3, -3);
        queue.setLeft(queue.right() - queue.width() * state.tokensLeft);
        painter.fillRect(queue, mixed(theme().card, theme().good, 0.6));
        return queue.left();
    }
    if (scene.flow.rule == Discipline::Pool)
        queue = drawPool(painter, scene, row, state);

    constexpr double crawlPerS = 5; // places
    const int places = static_cast<int>((queue.width() - 10) / waiterPitchPx);
    const int waiting = qRound(std::min(state.waitS / scene.flow.fullWaitS, 1.0) * places);
    for (int place = 0; place < waiting; ++place)
        drawDot(painter, {rightOf(queue) - QPointF(9 + place * waiterPitchPx, 0),
                          markInQueue(scene.flow.rows[row], place + std::floor(playedS * crawlPerS)), false});
    return queue.right() - (waiting > 0 ? 9 + waiting * waiterPitchPx : 0);
}

void drawBuffers(QPainter& painter, const FlowScene& scene, double timeS, double pace) {
    const Theme& colours = theme();
    const std::vector<double>& unflushed = scene.drawing->series.unflushedWrites;
    const double most = std::ranges::max(unflushed);
    const double level = most > 0 ? unflushed[scene.drawing->frameAt(timeS)] / most : 0;
    const double lost = lostInCrashes(*scene.drawing->run, {std::max(0.0, timeS - crashShownS * pace), timeS});
    for (std::size_t app = 0; app < scene.layout.apps.size(); ++app) {
        const QRectF& box = scene.layout.apps[app];
        if (app == 0 && lost >= 0.5) {
            painter.setPen(QPen(colours.hot, 1.5));
            painter.setBrush(colours.card);
            painter.drawRoundedRect(box, 6, 6);
            drawTextLine(painter, box.adjusted(0, 0, 0, -14), "✕ crash", TextRole::Section, colours.hot,
                         Qt::AlignHCenter);
            drawTextLine(painter, box.adjusted(0, 14, 0, 0), qt(formatCount(lost)) + " lost", TextRole::Small,
                         colours.hot, Qt::AlignHCenter);
            continue;
        }
        // A frame holds only the mean over all servers, which is half of what one server holds when it flushes.
        QRectF bar(box.left() + 7, box.bottom() - 13, box.width() - 14, 7);
        painter.fillRect(bar, colours.border);
        bar.setWidth(bar.width() * level * scene.streams.flushPhase(app, timeS).value_or(0.5));
        painter.fillRect(bar, colours.hot);
    }
}

/// The ring is the time that the entry has left or, where no single entry can be followed, the share of hits.
void drawCacheClock(QPainter& painter, const FlowScene& scene, double timeS) {
    const Theme& colours = theme();
    const Run& run = *scene.drawing->run;
    const KeyRates& rates = scene.flow.path.rates;
    const std::optional<double> leftS = entryLeftS(run, rates, scene.flow.cache, timeS);
    QRectF ring(0, 0, 32, 32);
    ring.moveCenter(scene.layout.cache.center() - QPointF(0, 8));
    if (leftS == 0.0) {
        drawTextLine(painter, ring.adjusted(-22, 0, 22, 0),
                     scene.flow.cache.refill == Refill::Early ? "refresh" : "expired", TextRole::Title, colours.hot,
                     Qt::AlignHCenter);
        return;
    }
    const Frame& frame = run.frameAt(timeS);
    const double share =
        leftS ? *leftS / scene.flow.cache.ttlS
              : 1 - shareOf(rates.perSIn(frame, OfGroup::Passed, Read), rates.perSIn(frame, OfGroup::Admitted, Read));
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colours.border, 4));
    painter.drawEllipse(ring);
    painter.setPen(QPen(colours.accent, 4, Qt::SolidLine, Qt::FlatCap));
    painter.drawArc(ring, 90 * 16, qRound(share * 360 * 16));
    if (leftS && *leftS < 100)
        drawTextLine(painter, ring, QString::number(std::ceil(*leftS)) + " s", TextRole::Small, colours.accent,
                     Qt::AlignHCenter);
}

} // namespace

void drawDot(QPainter& painter, const Dot& dot) {
    const Theme& colours = theme();
    const double radius = dot.isSmall ? 2.2 : 3.2;
    const QPointF across(radius, 0);
    const QPointF down(0, radius);
    painter.setPen(Qt::NoPen);
    switch (dot.mark) {
    case Mark::Write:
        painter.setBrush(colours.hot);
        painter.drawEllipse(dot.at, radius, radius);
        break;
    case Mark::Read:
        painter.setBrush(colours.accent);
        painter.drawEllipse(dot.at, radius + 0.5, radius + 0.5);
        painter.setBrush(colours.card);
        painter.drawEllipse(dot.at, radius - 1.1, radius - 1.1);
        break;
    case Mark::Other:
        painter.setBrush(mixed(colours.card, colours.muted, 0.6));
        painter.drawEllipse(dot.at, radius - 0.6, radius - 0.6);
        break;
    case Mark::Flush:
        painter.fillRect(QRectF(dot.at - across - down, dot.at + across + down), colours.hot);
        break;
    case Mark::Retry:
        painter.setBrush(colours.warm);
        painter.drawConvexPolygon(
            QPolygonF({dot.at - 1.3 * across, dot.at - 1.3 * down, dot.at + 1.3 * across, dot.at + 1.3 * down}));
        break;
    case Mark::Failure:
    case Mark::OthersFailure:
        painter.setPen(QPen(dot.mark == Mark::Failure ? colours.hot : colours.muted, 1.5));
        painter.drawLine(dot.at - across - down, dot.at + across + down);
        painter.drawLine(dot.at - across + down, dot.at + across - down);
        break;
    }
}

void drawMovingParts(QPainter& painter, const FlowScene& scene, double timeS) {
    const double durationS = scene.drawing->scenario().start.durationS;
    const double pace = usualSpeedFor(durationS);
    const Frame& frame = scene.drawing->run->frameAt(timeS);
    std::vector<double> queueEndsX;
    for (std::size_t row = 0; row < scene.flow.rows.size(); ++row)
        queueEndsX.push_back(drawQueue(painter, scene, row, frame, timeS / pace));
    for (const Dot& dot : scene.streams.dotsAt(timeS, queueEndsX))
        if (dot.mark != Mark::Other ||
            std::ranges::none_of(scene.layout.names, [&](const QRectF& name) { return name.contains(dot.at); }))
            drawDot(painter, dot);
    if (scene.flow.flushS > 0)
        drawBuffers(painter, scene, timeS, pace);
    if (scene.flow.cacheHeading)
        drawCacheClock(painter, scene, timeS);
    if (const QRectF heat = scene.layout.rows.front().heat | scene.layout.rows.back().heat; heat.width() > 0)
        painter.fillRect(
            QRectF(heat.left() + heat.width() * timeS / durationS - 0.75, heat.top() - 3, 1.5, heat.height() + 6),
            theme().text);
}

} // namespace hotlab
