#include "views/plots/heat_plot.h"

#include "model/wording/vocabulary.h"
#include "views/plots/load_bars.h"
#include "views/plots/plot_specs.h"
#include "views/style/widgets.h"

#include <set>
#include <utility>

namespace hotlab {

HeatPlot::HeatPlot(TimeAxis* axis, Intents* intents)
    : TimePlot(axis, intents, titlePx), bars_(new LoadBars([this] { return bands(); }, this)) {
    identify(this, "heatmap", "Load on each shard");
    setAccessibleDescription("Up and Down pick a shard, whose keys are then listed.");
    setProperty("plotId", heatmapId);
    setFocusPolicy(Qt::StrongFocus);
    yAxis->setVisible(false);
    connect(axis, &TimeAxis::changed, this, &HeatPlot::placeBars);
}

void HeatPlot::showDrawing(DrawingPtr drawing) {
    drawing_ = std::move(drawing);
    if (!drawing_)
        return;
    const std::vector<double>& tableLoad = drawing_->series.tableLoad;
    table_ = {tableLoad.empty() ? 0U : 1U, {tableLoad.begin(), tableLoad.end()}};
    float highest = 0;
    for (const Heat* heat : {&drawing_->series.shards, &drawing_->series.indexPartitions, &std::as_const(table_)})
        for (const float load : heat->loads)
            highest = std::max(highest, load);
    bars_->setHighestLoad(highest);

    redraw();
}

void HeatPlot::showMoment(const Moment& moment) {
    bars_->showMoment(moment);
    if (std::exchange(shard_, moment.shard) != moment.shard)
        redraw();
}

void HeatPlot::setRunName(const QString& name) {
    runName_ = name;
    redraw();
}

void HeatPlot::makeGhost(const QString& name) {
    isGhost_ = true;
    identify(this, "ghostHeatmap", name);
    setFocusPolicy(Qt::NoFocus);
    setTitlePx(ghostTitlePx);
    setRunName(name);
}

QPointF HeatPlot::pointOfInterest(double timeS) const {
    QPointF point(timeAxis().xOf(timeS, width()), height() / 2.0);
    float hottest = -1;
    for (const HeatBand& band : bands())
        for (std::size_t row = 0; row < band.heat->rows; ++row)
            if (const float load = band.heat->at(drawing_->frameAt(timeS), row); load > hottest) {
                hottest = load;
                point.setY(band.boxOfRow(row).center().y());
            }
    return point;
}

std::vector<HeatBand> HeatPlot::bands() const {
    if (!drawing_)
        return {};
    return heatBands(drawing_->series.shards, table_, drawing_->series.indexPartitions,
                     viewport() - axisRect()->margins());
}

QString HeatPlot::shardWord() const {
    return qt(vocabularyOf(drawing_->scenario().start.cluster.kind).shard);
}

void HeatPlot::decorate(QPainter& painter) {
    if (!drawing_)
        return;
    drawTitle(painter);
    for (const HeatBand& band : bands()) {
        drawBand(painter, band);
        if (isGhost_)
            continue;
        drawRowLabels(painter, band);
        if (band.of == HeatBand::Of::Shards)
            drawHotSpells(painter, band);
    }
}

void HeatPlot::drawTitle(QPainter& painter) const {
    const Theme& colours = theme();
    const QRect area = axisRect()->rect();
    const int scalePx = std::min(200, area.width() / 3);
    const QRect scale(area.right() - scalePx - (timeAxis().isNarrow() ? -20 : 22), 6, scalePx, 9);
    QString title = (runName_.isEmpty() ? "Load on each " : runName_ + ": load on each ") + shardWord();
    if (!runName_.isEmpty() && 18 + widthOf(title, TextRole::Title) > scale.left())
        title = runName_ + " load";
    title = isGhost_ ? runName_ : title;
    const int titleEnd = 18 + widthOf(title, TextRole::Title);
    drawTextLine(painter, QRect(10, 5, titleEnd, 18), title, TextRole::Title, isGhost_ ? colours.muted : colours.text);
    if (isGhost_)
        return;
    if (!timeAxis().isNarrow() && titleEnd + widthOf("share of its limit", TextRole::Small) + 10 < scale.left())
        drawTextLine(painter, QRect(titleEnd, 6, scale.left() - titleEnd, 18), "share of its limit", TextRole::Small,
                     colours.muted);
    for (int x = 0; x < scale.width(); ++x)
        painter.fillRect(scale.left() + x, scale.top(), 1, scale.height(),
                         loadColour(hottestLoadShown * (x + 0.5) / scale.width()));
    const QStringList marks{"0", "limit", scalePx < 100 ? "" : "200%+"};
    for (int mark = 0; mark < marks.size(); ++mark)
        drawTextLine(painter, QRect(scale.left() + scale.width() * mark / 2 - 25, scale.bottom() + 2, 50, 14),
                     marks[mark], TextRole::Small, colours.muted, Qt::AlignHCenter);
}

void HeatPlot::drawBand(QPainter& painter, const HeatBand& band) const {
    const Span shown = timeAxis().shown();
    const std::size_t first = drawing_->frameAt(shown.fromS);
    const std::size_t last = drawing_->frameAt(shown.toS) + 1;
    const double frameS = drawing_->scenario().start.durationS / static_cast<double>(drawing_->series.timeS.size());
    QRectF target = band.box;
    target.setLeft(timeAxis().xOf(static_cast<double>(first) * frameS, viewport().width()));
    target.setRight(timeAxis().xOf(static_cast<double>(last) * frameS, viewport().width()));
    painter.save();
    painter.setClipRect(band.box);
    const QImage image = heatImage(*band.heat, first, last, {band.box.width(), band.lines()});
    // Some PDF viewers blur an image that they enlarge, which would blend the rows.
    const bool inPdf = painter.paintEngine()->type() == QPaintEngine::Pdf;
    painter.drawImage(target, inPdf ? image.scaled(image.width(), 4 * band.box.height()) : image);
    if (isGhost_) {
        QColor veil = theme().card;
        veil.setAlphaF(0.5F);
        painter.fillRect(band.box, veil);
    }
    if (band.boxOfLine(0).height() >= 6)
        for (int line = 1; line < band.lines(); ++line)
            painter.fillRect(band.box.left(), qRound(band.boxOfLine(line).top()) - 1, band.box.width(), 1,
                             theme().card);
    painter.restore();
}

void HeatPlot::drawRowLabels(QPainter& painter, const HeatBand& band) const {
    constexpr double labelPx = 12;
    const auto label = [&](double y, const QString& text, bool picked) {
        drawTextLine(painter, QRectF(0, y - labelPx / 2, timeAxis().leftPx() - 7, labelPx), text,
                     picked ? TextRole::Section : TextRole::Small, picked ? theme().text : theme().muted,
                     Qt::AlignRight);
    };
    const std::vector<IndexRow>& indexRows = drawing_->series.indexRows;
    if (band.of == HeatBand::Of::Index && indexRows.front().tier != indexRows.back().tier) {
        double lastY = -labelPx;
        for (std::size_t row = 0; row < indexRows.size(); ++row)
            if (const double y = band.boxOfRow(row).top() + labelPx / 2;
                indexRows[row].partition == 0 && y >= lastY + labelPx - 1 && y < band.box.bottom())
                label(lastY = y, QString("index %1").arg(indexRows[row].tier), false);
        return;
    }
    if (band.of != HeatBand::Of::Shards) {
        label(QRectF(band.box).center().y(), band.of == HeatBand::Of::Table ? "table" : "index", false);
        return;
    }
    const std::size_t rows = band.heat->rows;
    const auto picked = static_cast<std::size_t>(shard_);
    const double pickedY = picked < rows ? band.boxOfRow(picked).center().y() : -labelPx;
    std::size_t every = 1;
    while (static_cast<double>(every) * band.box.height() <
           (every == 1 ? labelPx - 1 : 2 * labelPx) * static_cast<double>(rows))
        every *= 2;
    for (std::size_t row = 0; row < rows; row += every)
        if (const double y = band.boxOfRow(row).center().y(); std::abs(y - pickedY) >= labelPx - 1)
            label(y, QString::number(row), false);
    if (picked < rows)
        label(pickedY, QString::number(picked), true);
}

void HeatPlot::drawHotSpells(QPainter& painter, const HeatBand& band) const {
    std::vector<QRectF> taken;
    std::set<std::pair<int, std::string_view>> named; // a key that comes and goes is named once on its row
    const QFontMetrics metrics(fontOf(TextRole::Section));
    for (const HotSpell& spell : drawing_->series.hotSpells) {
        const QRectF row = band.boxOfRow(static_cast<std::size_t>(spell.shard));
        const double left = std::max(row.left(), timeAxis().xOf(spell.span.fromS, viewport().width()));
        const double right = std::min(row.right(), timeAxis().xOf(spell.span.toS, viewport().width()));
        // Minutes of trouble in a day would be a hairline, and the playhead would hide it.
        constexpr double leastSpellPx = 8;
        constexpr std::size_t mostSpellsWidened = 24;
        if (right > left && right - left < leastSpellPx && drawing_->series.hotSpells.size() <= mostSpellsWidened &&
            spell.span.lengthS() > 1)
            painter.fillRect(QRectF((left + right - leastSpellPx) / 2, row.top(), leastSpellPx, row.height() - 1) &
                                 band.box,
                             loadColour(spell.load));
        if (right - left < 50 || named.contains({spell.shard, spell.name}))
            continue;
        const QString text = qt(shortKey(spell.name));
        QRectF box(0, 0, metrics.horizontalAdvance(text) + 10, 13);
        // A thin row would be hidden by its own label, which then stands just beside it.
        const double beside = row.top() - box.height() > band.box.top() ? row.top() - 8 : row.bottom() + 8;
        box.moveCenter({(left + right) / 2, row.height() >= 10 ? row.center().y() : beside});
        if (const double clearX = timeAxis().xOf(calloutS_, viewport().width());
            calloutS_ >= 0 && std::abs(box.center().x() - clearX) < box.width() / 2 + 16)
            box.moveRight(clearX - 16);
        if (box.width() > right - left || box.left() < left ||
            std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
            continue;
        taken.push_back(box);
        named.emplace(spell.shard, spell.name);
        if (row.height() < 10)
            painter.fillRect(box, theme().card);
        const QColor onHeat = spell.load > 1.5 ? Qt::white : Qt::black;
        drawTextLine(painter, box, text, TextRole::Section, row.height() >= 10 ? onHeat : theme().key,
                     Qt::AlignHCenter);
    }
}

QString HeatPlot::figuresAt(QPoint point) const {
    for (const HeatBand& band : bands()) {
        if (!band.box.contains(point) || timeAt(point.x()) > drawing_->scenario().start.durationS)
            continue;
        const std::size_t frame = drawing_->frameAt(timeAt(point.x()));
        const std::size_t row = band.rowAt(point.y(), frame);
        QString name = band.of == HeatBand::Of::Table
                           ? "The whole table"
                           : qt(capitalized(shardWord().toStdString())) + " " + QString::number(row);
        if (band.of == HeatBand::Of::Index) {
            const IndexRow its = drawing_->series.indexRows[row];
            name = QString("Partition %1 of %2")
                       .arg(its.partition)
                       .arg(qt(indexName(drawing_->scenario().start.cluster, its.tier - 1)));
        }
        const float load = band.heat->at(frame, row);
        return name + " at " + qt(formatDuration(timeAt(point.x()))) + "\n" +
               (load < 0 ? "not in the cluster" : qt(formatPercent(load)) + " of its limit") +
               (band.of == HeatBand::Of::Shards && load >= 0 ? "\nClick to list its keys" : "");
    }
    return {};
}

void HeatPlot::mousePressEvent(QMouseEvent* event) {
    const QPoint point = event->pos();
    for (const HeatBand& band : bands())
        if (event->button() == Qt::LeftButton && band.of == HeatBand::Of::Shards && point.y() >= band.box.top() &&
            point.y() <= band.box.bottom())
            emit intents()->pickShard(static_cast<int>(band.rowAt(point.y(), drawing_->frameAt(timeAt(point.x())))));
    TimePlot::mousePressEvent(event);
}

void HeatPlot::keyPressEvent(QKeyEvent* event) {
    if (!drawing_ || (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)) {
        event->ignore();
        return;
    }
    const auto rows = static_cast<int>(drawing_->series.shards.rows);
    emit intents()->pickShard((shard_ + rows + (event->key() == Qt::Key_Up ? -1 : 1)) % rows);
}

void HeatPlot::resizeEvent(QResizeEvent* event) {
    TimePlot::resizeEvent(event);
    placeBars();
}

void HeatPlot::placeBars() {
    bars_->setGeometry(width() - timeAxis().rightPx(), 0, timeAxis().rightPx(), height());
}

} // namespace hotlab
