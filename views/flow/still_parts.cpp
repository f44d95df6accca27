#include "views/flow/flow_scene.h"

#include "model/base/quantity.h"
#include "model/wording/vocabulary.h"
#include "views/plots/heat_bands.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

/// Centred over a column, as far as the view's edges allow.
void drawHeading(QPainter& painter, const FlowScene& scene, double middleX, const Caption& heading) {
    const double width =
        std::max(widthOf(qt(heading.title), TextRole::Title), widthOf(qt(heading.detail), TextRole::Small));
    const QRectF box(std::max(std::min(middleX - width / 2, scene.size.width() - width - 4), 6.0), flowHeadingsY, width,
                     17);
    drawTextLine(painter, box, qt(heading.title), TextRole::Title, theme().text, Qt::AlignHCenter);
    drawTextLine(painter, box.translated(0, 16), qt(heading.detail), TextRole::Small, theme().muted, Qt::AlignHCenter);
}

void drawHeadings(QPainter& painter, const FlowScene& scene) {
    const auto& [drawing, flow, layout, streams, size] = scene;
    const FlowLayout::Row& row = layout.rows.front();
    drawHeading(painter, scene, layout.others.center().x(), flow.apps);
    if (flow.cacheHeading)
        drawHeading(painter, scene, layout.cache.center().x(), *flow.cacheHeading);
    drawHeading(painter, scene, layout.namesColumn.center().x(), flow.namesHeading);
    drawHeading(painter, scene, row.queue.center().x() + 12, flow.queuesHeading);
    if (row.heat.width() > 0)
        drawHeading(painter, scene, row.heat.center().x() + 24, {flow.heatHeading, "over the whole run"});
    else
        drawHeading(painter, scene, row.load.center().x() + 12, {"Load", ""});
}

void drawStreams(QPainter& painter, const FlowScene& scene) {
    const Theme& colours = theme();
    for (const Stream& stream : scene.streams.all()) {
        if (!stream.isDrawn)
            continue;
        QColor colour = stream.mark == Mark::Read ? colours.accent : colours.hot;
        colour = stream.mark == Mark::Retry ? colours.warm : colour;
        if (stream.mark == Mark::Other)
            painter.setPen(QPen(colours.grid, 1));
        else
            painter.setPen(QPen(mixed(colours.card, colour, stream.isSlowest ? 0.9 : 0.27),
                                1 + 9 * scene.streams.weightOf(stream), Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        painter.drawPolyline(stream.line);
    }
}

void drawBox(QPainter& painter, const QRectF& box, const QColor& edge, const QColor& fill) {
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, 6, 6);
}

void drawCaptionedBox(QPainter& painter, const QRectF& box, const Caption& caption, const QColor& colour) {
    drawBox(painter, box, colour, theme().card);
    const QRectF line(box.left() + 3, box.center().y() - (caption.detail.empty() ? 7 : 14), box.width() - 6, 14);
    drawTextLine(painter, line, elidedName(caption.title, TextRole::Section, qCeil(line.width())), TextRole::Section,
                 colour, Qt::AlignHCenter);
    drawTextLine(painter, line.translated(0, 14), qt(caption.detail), TextRole::Small, theme().muted, Qt::AlignHCenter);
}

/// On the card's colour, so that no line runs through the words.
void drawNote(QPainter& painter, QPointF topMiddle, const QString& text, TextRole role, const QColor& colour) {
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts)) {
        const QRectF box(topMiddle.x() - widthOf(line, role) / 2.0, topMiddle.y(), widthOf(line, role), 14);
        painter.fillRect(box, theme().card);
        drawTextLine(painter, box, line, role, colour);
        topMiddle.ry() += 14;
    }
}

void drawApplication(QPainter& painter, const FlowScene& scene) {
    const Theme& colours = theme();
    const auto& [drawing, flow, layout, streams, size] = scene;
    for (std::size_t app = 0; app < layout.apps.size(); ++app) {
        const QRectF& box = layout.apps[app];
        const auto rest = static_cast<std::size_t>(flow.appServers) - app;
        drawBox(painter, box, colours.border, colours.page);
        drawTextLine(painter, box.adjusted(0, 0, 0, flow.flushS > 0 ? -14 : 0),
                     app + 1 == layout.apps.size() && rest > 1 ? qt(formatCount(static_cast<double>(rest))) + " more"
                                                               : QString("app %1").arg(app + 1),
                     TextRole::Small, colours.muted, Qt::AlignHCenter);
    }
    if (std::ranges::any_of(flow.rows, [](const FlowRow& row) { return row.othersPerS > 0; })) {
        drawBox(painter, layout.others, colours.border, colours.page);
        drawTextLine(painter, layout.others, "other keys", TextRole::Small, colours.muted, Qt::AlignHCenter);
    }
    if (flow.cap)
        drawCaptionedBox(painter, layout.junction, *flow.cap, colours.text);
    if (flow.cacheHeading) {
        drawBox(painter, layout.cache, colours.accent, mixed(colours.card, colours.accent, 0.09));
        drawTextLine(painter, layout.cache.adjusted(0, layout.cache.height() - 20, 0, -3), qt(flow.hits),
                     TextRole::Section, colours.accent, Qt::AlignHCenter);
    }

    const KeyRates& rates = flow.path.rates;
    const double middleX = layout.cache.center().x();
    if (rates.perS(OfGroup::Asked, Write) > 0)
        drawNote(painter, {middleX + (flow.cap ? 24 : 0), layout.writeFork.y() + 20}, qt(flow.passed[Write]),
                 TextRole::Section, colours.hot);
    if (rates.perS(OfGroup::Asked, Read) > 0) {
        const double top =
            flow.cacheHeading ? layout.cache.bottom() + 4 : layout.cache.top() - (flow.gathering.empty() ? 24 : 52);
        drawNote(painter, {middleX, top}, qt(flow.passed[Read]), TextRole::Section, colours.accent);
        drawNote(painter, {middleX, top + 14}, qt(flow.gathering), TextRole::Small, colours.muted);
    }
    if (rates.perS(OfGroup::Asked, Write) + rates.perS(OfGroup::Asked, Read) <= 0)
        drawNote(painter, {middleX, layout.writeFork.y() - 14}, "This key has\nno traffic now.", TextRole::Small,
                 colours.muted);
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

void drawRows(QPainter& painter, const FlowScene& scene) {
    const Theme& colours = theme();
    const auto& [drawing, flow, layout, streams, size] = scene;
    for (std::size_t index = 0; index < flow.rows.size(); ++index) {
        const FlowRow& row = flow.rows[index];
        const FlowLayout::Row& place = layout.rows[index];
        const double radius = flow.rule == Discipline::TokenBucket ? 3 : place.queue.height() / 2;
        painter.setPen(row.fails ? QPen(colours.hot, 1.5) : QPen(colours.border));
        painter.setBrush(colours.page);
        painter.drawRoundedRect(place.queue, radius, radius);
        painter.setPen(Qt::NoPen);
        painter.setBrush(shardColour(row.load));
        painter.drawRoundedRect(place.badge, 4, 4);
        drawTextLine(painter, place.badge, qt(row.name), TextRole::Section, inkOn(shardColour(row.load)),
                     Qt::AlignHCenter);
        drawTextLine(painter, place.load, (row.station.shards.size() > 1 ? "≤" : "") + qt(formatPercent(row.load)),
                     row.load > 1 ? TextRole::Section : TextRole::Small, row.load > 1 ? colours.hot : colours.muted,
                     Qt::AlignRight);
        QRectF note = place.note;
        note.setLeft(std::min(note.left(), note.right() - widthOf(qt(row.note), TextRole::Small)));
        drawTextLine(painter, note, qt(row.note), TextRole::Small, row.fails ? colours.hot : colours.warm);
        if (place.heat.width() > 0)
            painter.drawImage(place.heat, heatImage(heatOf(row.station, drawing->series), 0,
                                                    drawing->series.timeS.size(), {qRound(place.heat.width()), 1}));
    }
    if (const QRectF& heat = layout.rows.back().heat; heat.width() > 0) {
        const QRectF under(heat.left(), layout.timeLabelsY, heat.width(), 14);
        drawTextLine(painter, under, "0 s", TextRole::Small, colours.muted);
        drawTextLine(painter, under, qt(formatDuration(drawing->scenario().start.durationS)), TextRole::Small,
                     colours.muted, Qt::AlignRight);
    }
}

void drawLegend(QPainter& painter, const FlowScene& scene) {
    const std::vector<Stream>& streams = scene.streams.all();
    QRectF room = scene.layout.legend;
    const auto add = [&](const QString& text) {
        drawTextLine(painter, room, text, TextRole::Small, theme().muted);
        room.setLeft(room.left() + widthOf(text, TextRole::Small) + 10);
    };
    const std::initializer_list<std::pair<Mark, QString>> entries{
        {Mark::Write, "write"},      {Mark::Flush, "flush"}, {Mark::Read, "read"},
        {Mark::Other, "other keys"}, {Mark::Retry, "retry"}, {Mark::Failure, qt(scene.flow.failure)}};
    for (const auto& [mark, text] : entries) {
        if (text.isEmpty() || std::ranges::count(streams, mark, &Stream::mark) == 0)
            continue;
        drawDot(painter, {leftOf(room) + QPointF(4, 0), mark, false});
        room.setLeft(room.left() + 12);
        add(text);
    }
    add("1 dot = " + qt(countOf(scene.streams.requestsInADot(), "request", "requests")) + "; small dots are fewer");
}

} // namespace

void drawStillParts(QPainter& painter, const FlowScene& scene) {
    drawStreams(painter, scene);
    drawHeadings(painter, scene);
    drawApplication(painter, scene);
    for (std::size_t name = 0; name < scene.flow.names.size(); ++name)
        drawCaptionedBox(painter, scene.layout.names[name], scene.flow.names[name],
                         scene.flow.names[name].from == OfGroup::CacheEntry ? theme().accent : theme().hot);
    drawRows(painter, scene);
    drawLegend(painter, scene);
}

} // namespace hotlab
