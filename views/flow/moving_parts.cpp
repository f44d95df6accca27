#include "views/flow/flow_scene.h"

#include "model/base/quantity.h"
#include "model/results/totals.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr double crashShownS = 3; // seconds of playback at the usual speed

void drawBuffers(QPainter& painter, const FlowScene& scene, double timeS, double pace) {
    const Theme& colours = theme();
    const std::vector<double>& unflushed = scene.drawing->series.unflushedWrites;
    const double most = std::ranges::max(unflushed);
    const double level = most > 0 ? unflushed[scene.drawing->frameAt(timeS)] / most : 0;
    const double lost = lostInCrashes(*scene.drawing->run, {std::max(0.0, timeS - crashShownS * pace), timeS});
    const QRectF& box = scene.layout.apps;
    if (lost >= 0.5) {
        drawBox(painter, box, QPen(colours.hot, 1.5), colours.card);
        drawTextLine(painter, box.adjusted(0, 0, 0, -16), "✕ crash", TextRole::Section, colours.hot, Qt::AlignHCenter);
        drawTextLine(painter, box.adjusted(0, 16, 0, 0), qt(formatCount(lost)) + " lost", TextRole::Small, colours.hot,
                     Qt::AlignHCenter);
        return;
    }
    const double pitch = (box.width() - 10) / static_cast<double>(scene.streams.buffers());
    for (std::size_t app = 0; app < scene.streams.buffers(); ++app) {
        // A frame holds only the mean over all servers, which is half of what one server holds when it flushes.
        QRectF bar(box.left() + 6 + pitch * static_cast<double>(app), box.bottom() - 15, pitch - 2, 11);
        painter.fillRect(bar, colours.border);
        bar.setTop(bar.bottom() - bar.height() * level * scene.streams.flushPhase(app, timeS).value_or(0.5));
        painter.fillRect(bar, colours.key);
    }
}

/// While the entry is expired, the lines to the store swell with the reads that miss it.
void drawStampede(QPainter& painter, const FlowScene& scene, const Frame& frame) {
    for (const Stream& stream : scene.streams.all())
        if (stream.mark == Mark::Read && stream.stage >= 2 && stream.isDrawn)
            drawRibbon(painter, stream.line, mixed(theme().card, theme().key, 0.5),
                       1 + 22 * scene.streams.weightAt(stream, stream.perS(frame)));
}

/// The ring is the time that the entry has left or, where no single entry can be followed, the share of hits.
void drawCache(QPainter& painter, const FlowScene& scene, const Frame& frame, std::optional<double> leftS) {
    const Theme& colours = theme();
    const Flow& flow = scene.flow;
    const QRectF& box = scene.layout.cache;
    const KeyRates& rates = flow.path.rates;
    const double missShare =
        shareOf(rates.perSIn(frame, OfGroup::Passed, Read), rates.perSIn(frame, OfGroup::Admitted, Read));
    const bool isRefilling = leftS == 0.0;
    const bool isExpired = isRefilling && flow.cache.refill != Refill::Early;
    const QColor colour = isExpired ? colours.warm : colours.accent;
    drawBox(painter, box, QPen(colour, isExpired ? 2 : 1, isExpired ? Qt::DashLine : Qt::SolidLine),
            mixed(colours.card, colour, isExpired ? 0.16 : 0.09));

    QString state = qt(flow.hits);
    if (isRefilling)
        state = isExpired ? "expired" : "refreshing";
    else if (leftS)
        state = qt(formatDuration(std::ceil(*leftS)));
    if (leftS && !isRefilling && widthOf(state + " left", TextRole::Section) <= box.width())
        state += " left";
    const QRectF line(box.left(), box.top() + 3, box.width(), flowLinePx);
    drawTextLine(painter, line, "Cache", TextRole::Caption, colours.text, Qt::AlignHCenter);
    drawTextLine(painter, line.translated(0, box.height() - flowLinePx - 6), state, TextRole::Section, colour,
                 Qt::AlignHCenter);

    const double ringPx = box.height() - 2 * flowLinePx - 14;
    if (ringPx < 12)
        return;
    QRectF ring(0, 0, ringPx, ringPx);
    ring.moveCenter(box.center());
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colours.border, 4));
    painter.drawEllipse(ring);
    painter.setPen(QPen(colour, 4, Qt::SolidLine, Qt::FlatCap));
    painter.drawArc(ring, 90 * 16, qRound((leftS ? *leftS / flow.cache.ttlS : 1 - missShare) * 360 * 16));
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
        painter.setBrush(colours.key);
        painter.drawEllipse(dot.at, radius, radius);
        break;
    case Mark::Read:
        painter.setBrush(colours.key);
        painter.drawEllipse(dot.at, radius + 0.5, radius + 0.5);
        painter.setBrush(colours.card);
        painter.drawEllipse(dot.at, radius - 1.1, radius - 1.1);
        break;
    case Mark::Other:
        painter.setBrush(mixed(colours.card, colours.muted, 0.6));
        painter.drawEllipse(dot.at, radius - 0.6, radius - 0.6);
        break;
    case Mark::Flush:
        painter.fillRect(QRectF(dot.at - across - down, dot.at + across + down), colours.key);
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
    std::optional<double> leftS;
    if (scene.flow.showsExpiries)
        leftS = entryLeftS(*scene.drawing->run, scene.flow.path.rates, scene.flow.cache, timeS);
    if (leftS == 0.0)
        drawStampede(painter, scene, frame);

    std::vector<double> queueEndsX;
    for (std::size_t row = 0; row < scene.flow.rows.size(); ++row)
        queueEndsX.push_back(drawStation(painter, scene, row, frame, timeS / pace));
    const auto isOnAName = [&](const Dot& dot) {
        return std::ranges::any_of(scene.layout.names, [&](const QRectF& name) {
            return name.adjusted(-8, scene.flow.hasSplitPoints() ? -18 : 0, 8, 0).contains(dot.at);
        });
    };
    for (const Dot& dot : scene.streams.dotsAt(timeS, queueEndsX))
        if (!scene.layout.rates.contains(dot.at) && (dot.mark != Mark::Other || !isOnAName(dot)))
            drawDot(painter, dot);
    if (scene.flow.flushS > 0)
        drawBuffers(painter, scene, timeS, pace);
    if (!scene.layout.cache.isEmpty())
        drawCache(painter, scene, frame, leftS);
    if (const QRectF heat = scene.layout.rows.front().heat | scene.layout.rows.back().heat; !heat.isEmpty())
        painter.fillRect(
            QRectF(heat.left() + heat.width() * timeS / durationS - 0.75, heat.top() - 3, 1.5, heat.height() + 6),
            theme().text);
}

} // namespace hotlab
