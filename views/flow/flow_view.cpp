#include "views/flow/flow_view.h"

#include "views/plots/heat_plot.h"
#include "views/style/widgets.h"

#include <QMouseEvent>
#include <QPaintEngine>

namespace hotlab {

FlowView::FlowView(Intents* intents) : intents_(intents) {
    identify(this, "flow", "The flow of requests");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setTipAt(this, [this](QPoint point) { return tipAt(point); });
}

void FlowView::showDrawing(const DrawingPtr& drawing) {
    drawing_ = drawing;
    const Heat& heat = drawing->series.shards;
    peaks_.assign(heat.rows, 0);
    for (std::size_t frame = 0; frame < drawing->series.timeS.size(); ++frame)
        for (std::size_t row = 0; row < heat.rows; ++row)
            peaks_[row] = std::max(peaks_[row], heat.at(frame, row));
    moment_.reset();
}

void FlowView::showMoment(const Moment& moment) {
    moment_ = moment;
    scene_.reset();
    QStringList spoken;
    const KeyPath& path = scene()->flow.path;
    for (const PathStop& stage : path.stages)
        if (!stage.idle)
            spoken.push_back(qt(describe(stage)));
    setAccessibleDescription(qt(path.key) + ". " + qt(path.summary) + "\n" + spoken.join('\n'));
    update();
}

void FlowView::showPlayhead(double timeS) {
    if (std::exchange(playheadS_, timeS) != timeS)
        update();
}

void FlowView::standBeside(const HeatPlot* heatmap) {
    if (std::exchange(heatmap_, heatmap) != heatmap)
        update();
}

FlowLayout::Neighbour FlowView::neighbour() const {
    constexpr double minAlignedRowPx = 8.5;
    if (heatmap_ == nullptr)
        return {};
    std::vector<QRectF> rows;
    std::vector<HeatBand> bands = heatmap_->bands();
    std::ranges::reverse(bands);
    for (const HeatBand& band : bands) {
        const int lines = band.of == HeatBand::Of::Shards ? static_cast<int>(band.heat->rows) : 1;
        const double rowPx = static_cast<double>(band.box.height()) / lines;
        if (rowPx < minAlignedRowPx || band.box.bottom() > height() - flowLinePx)
            return {true};
        for (int line = 0; line < lines; ++line)
            rows.emplace_back(0, band.box.top() + line * rowPx, 1, rowPx);
    }
    return {true, rows};
}

const FlowScene* FlowView::scene() {
    if (const FlowLayout::Neighbour beside = neighbour();
        moment_ && (!scene_ || scene_->size != size() || scene_->neighbour != beside)) {
        Flow flow = flowOf(*drawing_->run, *moment_, keyAt(*moment_), peaks_,
                           FlowLayout::roomIn(size(), beside, moment_->map.isSorted));
        FlowLayout layout(flow, size(), beside);
        Streams streams(flow, layout, *drawing_->run, usualSpeedFor(drawing_->scenario().start.durationS));
        scene_ = {drawing_, std::move(flow), std::move(layout), std::move(streams), size(), beside};
        still_ = {};
    }
    return scene_ ? &*scene_ : nullptr;
}

void FlowView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const FlowScene* shown = scene();
    const auto drawStill = [&](QPainter& on) {
        on.fillRect(rect(), theme().card);
        on.setRenderHint(QPainter::Antialiasing);
        if (shown != nullptr)
            drawStillParts(on, *shown);
    };
    if (shown == nullptr || painter.paintEngine()->type() != QPaintEngine::Raster) {
        drawStill(painter);
    } else {
        if (const double scale = std::max(1.0, painter.deviceTransform().m11());
            still_.isNull() || still_.devicePixelRatio() != scale) {
            still_ = QPixmap(size() * scale);
            still_.setDevicePixelRatio(scale);
            still_.fill(theme().card);
            QPainter onStill(&still_);
            drawStill(onStill);
        }
        painter.drawPixmap(0, 0, still_);
        painter.setRenderHint(QPainter::Antialiasing);
    }
    if (shown == nullptr)
        return;
    double timeS = playheadS_.value_or(moment_ ? moment_->timeS : 0);
    if (moment_ && timeS >= moment_->timeS)
        timeS = std::max(timeS, moment_->drawnAtS);
    drawMovingParts(painter, *shown, std::min(timeS, shown->drawing->scenario().start.durationS));
}

void FlowView::mousePressEvent(QMouseEvent* event) {
    const FlowScene* shown = scene();
    if (shown == nullptr || event->button() != Qt::LeftButton)
        return;
    for (std::size_t index = 0; index < shown->layout.rows.size(); ++index) {
        const FlowLayout::Row& row = shown->layout.rows[index];
        const std::vector<int>& shards = shown->flow.rows[index].station.shards;
        if (row.heat.contains(event->position())) {
            emit intents_->seek(shown->drawing->scenario().start.durationS * (event->position().x() - row.heat.left()) /
                                row.heat.width());
            return;
        }
        if ((row.queue | row.badge).contains(event->position()) && shards.size() == 1) {
            emit intents_->pickShard(shards.front());
            return;
        }
    }
}

/// Over a name, its arithmetic; elsewhere, the rates that leave each stage.
QString FlowView::tipAt(QPointF point) {
    const FlowScene* shown = scene();
    for (std::size_t box = 0; shown != nullptr && box < shown->flow.names.size(); ++box)
        if (const std::string& whole = shown->flow.names[box].description;
            shown->layout.names[box].contains(point) && !whole.empty())
            return qt(whole);
    return accessibleDescription();
}

} // namespace hotlab
