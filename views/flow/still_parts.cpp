#include "model/base/quantity.h"
#include "views/flow/flow_scene.h"
#include "views/plots/heat_bands.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

/// Each is centred over its column, as far as its neighbours and the view's edges allow.
void drawHeadings(QPainter& painter, const FlowScene& scene) {
    const Flow& flow = scene.flow;
    const FlowLayout::Row& row = scene.layout.rows.front();
    std::vector<std::pair<QRectF, Caption>> headings{{scene.layout.namesColumn, flow.namesHeading},
                                                     {row.queue, flow.queuesHeading},
                                                     {row.server, {flow.serversHeading, ""}},
                                                     {row.heat, {"Whole run", ""}},
                                                     {row.load, {flow.loadHeading, ""}}};
    std::erase_if(headings, [](const auto& heading) { return heading.first.isEmpty(); });
    std::ranges::sort(headings, std::greater<>(), [](const auto& heading) { return heading.first.left(); });
    double right = scene.size.width() - 2;
    for (const auto& [column, heading] : headings) {
        const QString detail = scene.layout.hasDetails ? qt(heading.detail) : "";
        const double width = std::max(widthOf(qt(heading.title), TextRole::Title), widthOf(detail, TextRole::Caption));
        const QRectF box(std::min(column.center().x() - width / 2, right - width), 5, width, 18);
        drawTextLine(painter, box, qt(heading.title), TextRole::Title, theme().text, Qt::AlignHCenter);
        drawTextLine(painter, box.translated(0, 16), detail, TextRole::Caption, theme().muted, Qt::AlignHCenter);
        right = box.left() - 10;
    }
}

void drawStreams(QPainter& painter, const FlowScene& scene) {
    const Theme& colours = theme();
    for (const Stream& stream : scene.streams.all()) {
        if (!stream.isDrawn)
            continue;
        const QColor colour = stream.mark == Mark::Retry ? colours.warm : colours.key;
        if (stream.mark == Mark::Other)
            drawRibbon(painter, stream.line, colours.grid, 1);
        else
            drawRibbon(painter, stream.line, mixed(colours.card, colour, stream.isSlowest ? 0.9 : 0.3),
                       1 + 7 * scene.streams.weightOf(stream));
    }
}

/// On the card's colour, so that no line runs through the words.
void drawNote(QPainter& painter, QPointF topLeft, const QString& text, TextRole role, const QColor& colour) {
    const QRectF box(topLeft, QSizeF(widthOf(text, role), flowLinePx));
    painter.fillRect(box, theme().card);
    drawTextLine(painter, box, text, role, colour);
}

/// The rates are the legend too: each has its dot.
void drawRates(QPainter& painter, const FlowScene& scene) {
    const Flow& flow = scene.flow;
    QPointF at = scene.layout.rates.topLeft();
    const auto add = [&](const std::string& text, double indent, TextRole role, const QColor& colour) {
        if (text.empty())
            return;
        drawNote(painter, at + QPointF(indent, 0), qt(text), role, colour);
        at.ry() += flowLinePx;
    };
    for (const Op op : {Write, Read}) {
        if (!flow.asked[op].title.empty())
            drawDot(painter, {at + QPointF(4, flowLinePx / 2), op == Write ? Mark::Write : Mark::Read, false});
        add(flow.asked[op].title, 11, TextRole::Section, theme().key);
        add(scene.layout.hasRateDetails ? flow.asked[op].detail : "", 11, TextRole::Small, theme().muted);
    }
    add(flow.cap, 0, TextRole::Section, theme().text);
    if (flow.asked[Write].title.empty() && flow.asked[Read].title.empty())
        add("no traffic now", 0, TextRole::Caption, theme().muted);
}

void drawApplication(QPainter& painter, const FlowScene& scene) {
    const Theme& colours = theme();
    const FlowLayout& layout = scene.layout;
    drawBox(painter, layout.apps, colours.border, colours.page);
    const QRectF line(layout.apps.left(), layout.apps.top() + 4, layout.apps.width(), flowLinePx);
    drawTextLine(painter, line, qt(scene.flow.apps.title), TextRole::Caption, colours.text, Qt::AlignHCenter);
    drawTextLine(painter, line.translated(0, flowLinePx), qt(scene.flow.apps.detail), TextRole::Caption, colours.text,
                 Qt::AlignHCenter);
    if (std::ranges::any_of(scene.flow.rows, [](const FlowRow& row) { return row.othersPerS > 0; })) {
        drawBox(painter, layout.others, colours.border, colours.page);
        drawTextLine(painter, layout.others, "other keys", TextRole::Small, colours.muted, Qt::AlignHCenter);
    }
    drawRates(painter, scene);
}

void drawPadlock(QPainter& painter, QPointF middle, const QColor& colour) {
    painter.setPen(QPen(colour, 1.6));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(middle + QPointF(-3, -7), QSizeF(6, 10)), 3, 3);
    painter.fillRect(QRectF(middle + QPointF(-5, -1), QSizeF(10, 8)), colour);
}

void drawNames(QPainter& painter, const FlowScene& scene) {
    const Theme& colours = theme();
    for (std::size_t index = 0; index < scene.flow.names.size(); ++index) {
        const FlowName& name = scene.flow.names[index];
        QRectF box = scene.layout.names[index];
        const QColor colour = name.isOfAnotherKey ? colours.muted : colours.key;
        if (name.isOfAnotherKey) {
            painter.setPen(QPen(mixed(colours.card, colours.muted, 0.4), 2));
            painter.drawPolyline(curve(rightOf(box), leftOf(scene.layout.rows[name.toRows.front().first].queue)));
        }
        if (!name.splitPoint.empty()) {
            const QString text = "split at " + elidedName(name.splitPoint, TextRole::Small, qRound(box.width()));
            const double half = widthOf(text, TextRole::Small) / 2.0;
            painter.setPen(QPen(colours.text, 1, Qt::DashLine));
            painter.drawLine(QPointF(box.center().x() - half - 14, box.top() - 9),
                             QPointF(box.center().x() + half + 14, box.top() - 9));
            drawNote(painter, {box.center().x() - half, box.top() - 17}, text, TextRole::Small, colours.text);
        }
        drawBox(painter, box, colour, colours.card);
        if (scene.flow.form == Flow::Form::Pool && scene.flow.hasLocks) {
            drawPadlock(painter, leftOf(box) + QPointF(12, 0), colour);
            box.setLeft(box.left() + 17);
        }
        drawTextLine(painter, box, elidedName(name.title, TextRole::Section, qCeil(box.width() - 6)), TextRole::Section,
                     colour, Qt::AlignHCenter);
    }
}

/// One station's loads through the run: the hottest of its shards.
Heat heatOf(const Station& station, const Series& series) {
    if (station.of == Station::Of::Index)
        return series.indexPartitions;
    Heat heat{1, {}};
    for (std::size_t frame = 0; frame < series.timeS.size(); ++frame) {
        float load = station.of == Station::Of::Table ? static_cast<float>(series.tableLoad[frame]) : -1;
        for (const int shard : station.shards)
            load = std::max(load, series.shards.at(frame, static_cast<std::size_t>(shard)));
        heat.loads.push_back(load);
    }
    return heat;
}

void drawLoads(QPainter& painter, const FlowScene& scene) {
    const Theme& colours = theme();
    const Series& series = scene.drawing->series;
    for (std::size_t index = 0; index < scene.flow.rows.size(); ++index) {
        const FlowRow& row = scene.flow.rows[index];
        const FlowLayout::Row& place = scene.layout.rows[index];
        if (!place.heat.isEmpty())
            painter.drawImage(place.heat, heatImage(heatOf(row.station, series), 0, series.timeS.size(),
                                                    {qRound(place.heat.width()), 1}));
        if (place.load.isEmpty() || !row.isInUse)
            continue;
        const QColor calm = row.isMarked ? colours.text : colours.muted;
        drawTextLine(painter, place.load, (row.station.shards.size() > 1 ? "≤" : "") + qt(formatPercent(row.load)),
                     row.isMarked ? TextRole::Section : TextRole::Small, row.load > 1 ? colours.hot : calm,
                     Qt::AlignRight);
    }
}

/// The marked shard's trouble at the right, and as much of the legend as fits at the left.
void drawFooter(QPainter& painter, const FlowScene& scene) {
    QRectF room = scene.layout.footer;
    if (!scene.flow.trouble.empty() && !scene.hasTroubleInRow()) {
        const QString text = (scene.flow.form == Flow::Form::Log ? "" : "✕ ") + qt(scene.flow.trouble);
        drawTextLine(painter, room, text, TextRole::Section, theme().hot, Qt::AlignRight);
        room.setRight(room.right() - widthOf(text, TextRole::Section) - 8);
    }
    const auto add = [&](const QString& text, std::optional<Mark> mark) {
        const double indent = mark ? 12 : 0;
        if (indent + widthOf(text, TextRole::Small) > room.width())
            return;
        if (mark)
            drawDot(painter, {leftOf(room) + QPointF(4, 0), *mark, false});
        drawTextLine(painter, room.adjusted(indent, 0, 0, 0), text, TextRole::Small, theme().muted);
        room.setLeft(room.left() + indent + widthOf(text, TextRole::Small) + 10);
    };
    for (const auto& [mark, text] : {std::pair{Mark::Retry, "retry"}, std::pair{Mark::Flush, "flush"}})
        if (std::ranges::count(scene.streams.all(), mark, &Stream::mark) > 0)
            add(text, mark);
    add("a dot is " + qt(countOf(scene.streams.requestsInADot(), "request", "requests")), {});
}

} // namespace

bool FlowScene::hasTroubleInRow() const {
    return flow.form == Flow::Form::Log &&
           widthOf(qt(flow.trouble), TextRole::Section) + 12 <= layout.rows.front().queue.width();
}

void drawRibbon(QPainter& painter, const QPolygonF& line, const QColor& colour, double width) {
    constexpr double pitch = 0.75;
    const int strands = 1 + qRound((width - 1) / pitch);
    const bool isUpright = line.front().x() == line.back().x();
    painter.setPen(QPen(colour, 1));
    for (int strand = 0; strand < strands; ++strand) {
        const double aside = (strand - (strands - 1) / 2.0) * pitch;
        painter.drawPolyline(line.translated(isUpright ? QPointF(aside, 0) : QPointF(0, aside)));
    }
}

void drawStillParts(QPainter& painter, const FlowScene& scene) {
    drawStreams(painter, scene);
    drawHeadings(painter, scene);
    drawApplication(painter, scene);
    drawNames(painter, scene);
    drawLoads(painter, scene);
    drawFooter(painter, scene);
}

} // namespace hotlab
