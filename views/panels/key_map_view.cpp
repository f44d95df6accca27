#include "views/panels/key_map_view.h"

#include "model/wording/readings.h"
#include "model/wording/vocabulary.h"
#include "views/panels/ring_geometry.h"
#include "views/style/widgets.h"

#include <QMouseEvent>
#include <QPainter>
#include <map>

namespace hotlab {
namespace {

constexpr double ringInside = 0.78; // of the radius
constexpr std::size_t maxLabelledArcs = 32;
constexpr double minCellWithLoadPx = 50;

} // namespace

KeyMapView::KeyMapView(Intents* intents) : intents_(intents) {
    identify(this, "keyMap", "Where the key lands");
    setMinimumHeight(200);
    setTipAt(this, [this](QPoint point) { return figuresAt(point); });
}

void KeyMapView::showMap(const KeyMap& map, const std::string& key, const Moment& moment) {
    const std::size_t shards = map.loads.size();
    map_ = {coarseArcs(map.arcs), map.loads, map.names, coarseArcs(map.moved), map.isSorted};
    key_ = qt(shortKey(key));
    kind_ = moment.settings.cluster.kind;
    loadsAre_ = showsPeaks(moment.report, moment.byMeanLoad) ? "loads at their peak" : "";
    shard_ = moment.shard;
    // The map's loads are of one frame. The moment's are those that the tiles and the other pictures give.
    for (std::size_t shard = 0; shard < std::min(shards, moment.loads.size()); ++shard)
        if (map_.loads[shard] >= 0)
            map_.loads[shard] = moment.loads[shard];
    std::vector<bool> onRing(shards);
    pickedShare_ = 0;
    for (const Arc& arc : map.arcs) {
        onRing.at(static_cast<std::size_t>(arc.shard)) = true;
        pickedShare_ += arc.shard == shard_ ? arc.to - arc.from : 0;
    }
    offRing_.clear();
    for (std::size_t shard = 0; shard < shards; ++shard)
        if (!onRing[shard] && (map_.loads[shard] >= 0 || map.arcs.empty()))
            offRing_.push_back(static_cast<int>(shard));
    update();
}

KeyMapView::Geometry KeyMapView::arrange() const {
    QRectF area = QRectF(rect()).adjusted(12, 32, -12, legend().isEmpty() ? -10 : -24);
    Geometry geometry;
    QRectF cellArea = area.adjusted(0, 42, 0, 0);
    geometry.centre = {area.center().x(), area.top() + 12};
    if (!map_.arcs.empty()) {
        cellArea.setTop(area.bottom() - (offRing_.empty() ? 0 : 30));
        area.setBottom(cellArea.top());
    }
    if (map_.isSorted) {
        geometry.line =
            QRectF(area.left(), area.top() + area.height() * 0.55, area.width(), std::min(area.height() / 5, 40.0));
    } else if (!map_.arcs.empty()) {
        geometry.centre = area.center();
        geometry.radius = std::min(area.width(), area.height()) / 2 - (map_.arcs.size() <= maxLabelledArcs ? 16 : 6) -
                          (map_.moved.empty() ? 0 : 10);
    }
    std::map<int, QRectF> boxes;
    const std::vector<QRectF> grid =
        map_.arcs.empty() ? fixedCells(offRing_.size(), cellArea) : gridCells(offRing_.size(), cellArea, 140);
    for (std::size_t index = 0; index < grid.size(); ++index) {
        if (loadOf(offRing_[index]) < 0) // it has left
            continue;
        geometry.cells.push_back({offRing_[index], grid[index]});
        boxes[offRing_[index]] = grid[index];
    }
    std::map<int, int> total;
    std::map<int, int> placed;
    for (const Landing& landing : map_.names)
        ++total[landing.shards.front()];
    for (const Landing& landing : map_.names) {
        const int shard = landing.shards.front();
        if (const auto box = boxes.find(shard); box != boxes.end())
            geometry.dots.push_back(
                {&landing, box->second.topLeft() + QPointF(box->second.width() * ++placed[shard] / (total[shard] + 1),
                                                           box->second.height() * 0.22)});
        else if (map_.isSorted)
            geometry.dots.push_back(
                {&landing, {geometry.line.left() + landing.position * geometry.line.width(), geometry.line.top() - 7}});
        else
            geometry.dots.push_back(
                {&landing, pointOnRing(geometry.centre, geometry.radius * ringInside - 7, landing.position)});
    }
    return geometry;
}

void KeyMapView::paintEvent(QPaintEvent* /*event*/) {
    if (key_.isEmpty())
        return;
    const Theme& colours = theme();
    const Geometry geometry = arrange();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    drawTextLine(painter, QRect(12, 8, width() - 20, 18), "Where " + key_ + " lands", TextRole::Title, colours.text);
    if (map_.isSorted)
        drawLineOfKeys(painter, geometry);
    else
        drawRing(painter, geometry);
    drawCells(painter, geometry);
    drawDots(painter, geometry);
    drawTextLine(painter, QRect(6, height() - 21, width() - 12, 16), legend(), TextRole::Small, colours.muted,
                 Qt::AlignHCenter);

    const int room = geometry.radius > 0 ? static_cast<int>(2 * geometry.radius * ringInside) - 30 : width();
    drawPill(painter, geometry.centre, QFontMetrics(fontOf(TextRole::Small)).elidedText(key_, Qt::ElideRight, room),
             colours.key);
}

QString KeyMapView::legend() const {
    if (!map_.moved.empty())
        return "outer marks: keys that moved";
    if (!map_.names.empty() && !map_.names.front().copyPositions.empty())
        return "●  a stored name    ○  a copy";
    if (map_.arcs.size() <= maxLabelledArcs || map_.isSorted)
        return map_.arcs.empty() ? loadsAre_ : QString();
    return QString("darker: %1 %2, with %3 of the ring")
        .arg(qt(vocabularyOf(kind_).shard))
        .arg(shard_)
        .arg(qt(formatPercent(pickedShare_)));
}

void KeyMapView::drawDots(QPainter& painter, const Geometry& geometry) const {
    const Theme& colours = theme();
    const bool many = geometry.dots.size() > 32;
    const double dotPx = many ? 3 : 4.5;
    QColor spoke = colours.key;
    spoke.setAlphaF(many ? 0.12F : 0.4F);
    painter.setPen(spoke);
    for (const Dot& dot : geometry.dots)
        painter.drawLine(geometry.centre, dot.at);
    for (const Dot& dot : geometry.dots) {
        painter.setPen(colours.key);
        painter.setBrush(colours.card);
        for (const double position : dot.landing->copyPositions)
            painter.drawEllipse(pointOnRing(geometry.centre, geometry.radius * ringInside - 7, position), dotPx - 1,
                                dotPx - 1);
        painter.setPen(colours.card);
        painter.setBrush(colours.key);
        painter.drawEllipse(dot.at, dotPx, dotPx);
    }
}

/// Each tablet is a box with its node's number.
void KeyMapView::drawLineOfKeys(QPainter& painter, const Geometry& geometry) const {
    const QRectF& line = geometry.line;
    for (const Arc& arc : map_.arcs) {
        const QRectF box(line.left() + arc.from * line.width(), line.top(), (arc.to - arc.from) * line.width(),
                         line.height());
        const QColor fill = shardColour(loadOf(arc.shard));
        painter.fillRect(
            box.adjusted(0, arc.shard == shard_ ? -2 : 0, box.width() > 6 ? -1.5 : 0, arc.shard == shard_ ? 2 : 0),
            fill);
        if (const QString number = QString::number(arc.shard); widthOf(number, TextRole::Small) + 2 < box.width())
            drawTextLine(painter, box, number, TextRole::Small, inkOn(fill), Qt::AlignHCenter);
    }
    const QRectF under(line.left(), line.bottom() + 5, line.width(), 14);
    drawTextLine(painter, under, "A", TextRole::Section, theme().muted);
    drawTextLine(painter, under, "sorted rows, and their servers", TextRole::Small, theme().muted, Qt::AlignHCenter);
    drawTextLine(painter, under, "z", TextRole::Section, theme().muted, Qt::AlignRight);
}

void KeyMapView::drawRing(QPainter& painter, const Geometry& geometry) const {
    const double radius = geometry.radius;
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().good);
    for (const Arc& arc : map_.moved)
        painter.drawPolygon(ringSector(geometry.centre, radius + 4, radius + 13, arc.from, arc.to));
    for (const Arc& arc : map_.arcs) {
        const bool picked = arc.shard == shard_;
        const double lengthPx = (arc.to - arc.from) * 2 * std::numbers::pi * radius;
        const double gap = lengthPx > 6 && map_.arcs.size() > 1 ? 0.75 * (arc.to - arc.from) / lengthPx : 0;
        painter.setPen(Qt::NoPen);
        // Among many arcs, one shard's are told apart by making the others pale.
        const QColor colour = shardColour(loadOf(arc.shard));
        painter.setBrush(picked || map_.arcs.size() <= maxLabelledArcs ? colour : mixed(theme().card, colour, 0.4));
        painter.drawPolygon(
            ringSector(geometry.centre, radius * ringInside, radius + (picked ? 3 : 0), arc.from + gap, arc.to - gap));
        // The range that wraps around the top comes as two arcs; the longer one is labelled.
        const Arc& otherEnd = &arc == &map_.arcs.front() ? map_.arcs.back() : map_.arcs.front();
        const bool shorterEnd = (arc.from == 0 || arc.to == 1) && otherEnd.shard == arc.shard &&
                                otherEnd.to - otherEnd.from > arc.to - arc.from;
        if (map_.arcs.size() > maxLabelledArcs || lengthPx < 13 || shorterEnd)
            continue;
        QRectF label(0, 0, 30, 14);
        label.moveCenter(
            pointOnRing(geometry.centre, radius + (map_.moved.empty() ? 12 : 22), (arc.from + arc.to) / 2));
        drawTextLine(painter, label, QString::number(arc.shard), picked ? TextRole::Section : TextRole::Small,
                     picked ? theme().text : theme().muted, Qt::AlignHCenter);
    }
}

void KeyMapView::drawCells(QPainter& painter, const Geometry& geometry) const {
    for (const Cell& cell : geometry.cells) {
        const QColor fill = shardColour(loadOf(cell.shard));
        if (cell.box.width() < 12) {
            painter.fillRect(cell.box, fill);
            continue;
        }
        drawBox(painter, cell.box, cell.shard == shard_ ? QPen(theme().text, 1.5) : QPen(Qt::NoPen), fill, 4);
        if (cell.box.width() >= minCellWithLoadPx) {
            const QRectF line(cell.box.left(), cell.box.center().y() - (cell.box.height() < 62 ? 7 : 4),
                              cell.box.width(), 16);
            drawTextLine(painter, line, QString::number(cell.shard), TextRole::Title, inkOn(fill), Qt::AlignHCenter);
            drawTextLine(painter, line.translated(0, 16), qt(formatPercent(loadOf(cell.shard))), TextRole::Small,
                         inkOn(fill), Qt::AlignHCenter);
        } else if (cell.box.width() >= std::max(19.0, 7.5 * static_cast<double>(QString::number(cell.shard).size()))) {
            drawTextLine(painter, cell.box.adjusted(0, cell.box.height() * 0.3, 0, 0), QString::number(cell.shard),
                         TextRole::Small, inkOn(fill), Qt::AlignHCenter);
        }
    }
}

std::optional<int> KeyMapView::shardAt(QPointF point) const {
    const Geometry geometry = arrange();
    for (const Cell& cell : geometry.cells)
        if (cell.box.contains(point))
            return cell.shard;
    const double distance = QLineF(geometry.centre, point).length();
    const bool isOnRing = distance >= geometry.radius * ringInside && distance <= geometry.radius + 16;
    if (map_.arcs.empty() || !(map_.isSorted ? geometry.line.contains(point) : isOnRing))
        return std::nullopt;
    const double position = map_.isSorted ? (point.x() - geometry.line.left()) / geometry.line.width()
                                          : positionOnRing(geometry.centre, point);
    const auto arc = std::ranges::lower_bound(map_.arcs, position, {}, &Arc::to);
    return arc == map_.arcs.end() ? map_.arcs.back().shard : arc->shard;
}

QString KeyMapView::figuresAt(QPointF point) const {
    const Vocabulary& words = vocabularyOf(kind_);
    QStringList lines;
    for (const Dot& dot : arrange().dots) {
        if (QLineF(dot.at, point).length() > 6 || lines.size() >= 8)
            continue;
        QStringList shards;
        for (const int shard : dot.landing->shards)
            shards.push_back(QString::number(shard));
        const QString hash = dot.landing->hash.empty() ? "" : qt(words.hash) + " " + qt(dot.landing->hash) + ", ";
        lines.push_back(qt(dot.landing->name) + ": " + hash + qt(shards.size() > 1 ? words.shards : words.shard) + " " +
                        shards.join(", "));
    }
    if (const std::optional<int> shard = shardAt(point))
        lines.push_back(qt(capitalized(words.shard)) + " " + QString::number(*shard) + ": " +
                        qt(formatPercent(loadOf(*shard))) + " of its limit");
    return lines.join('\n');
}

void KeyMapView::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<int> shard = shardAt(event->position()))
        emit intents_->pickShard(*shard);
}

} // namespace hotlab
