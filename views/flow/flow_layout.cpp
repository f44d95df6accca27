#include "views/flow/flow_layout.h"

#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr double flowTopPx = 42;
constexpr double flowBottomPx = 26;
constexpr double leastRowPx = 33;
constexpr double nameBoxPx = 36;
constexpr int mostAppsShown = 5;
constexpr double leastWidthForHeat = 780;

/// Boxes of one height, evenly spread down a column, but no further apart than `mostPitch`.
std::vector<QRectF> stacked(std::size_t count, const QRectF& column, double height, double mostPitch) {
    const double pitch = std::min(column.height() / static_cast<double>(std::max<std::size_t>(count, 1)), mostPitch);
    std::vector<QRectF> boxes;
    for (std::size_t index = 0; index < count; ++index) {
        const double middle =
            column.center().y() + (static_cast<double>(index) - static_cast<double>(count - 1) / 2) * pitch;
        boxes.emplace_back(column.left(), middle - std::min(height, pitch) / 2, column.width(),
                           std::min(height, pitch));
    }
    return boxes;
}

} // namespace

FlowRoom FlowLayout::roomIn(QSizeF size) {
    const double height = std::max(size.height() - flowTopPx - flowBottomPx, 0.0);
    return {std::min<std::size_t>(static_cast<std::size_t>(height / (nameBoxPx + 6)), 10),
            std::min<std::size_t>(static_cast<std::size_t>(height / leastRowPx), 18)};
}

FlowLayout::FlowLayout(const Flow& flow, QSizeF size) {
    const QRectF body(10, flowTopPx, size.width() - 16, size.height() - flowTopPx - flowBottomPx);
    const bool wide = size.width() >= leastWidthForHeat;
    constexpr double loadPx = 54;
    constexpr double badgePx = 42;
    const double heatPx = wide ? size.width() * 0.17 : 0;
    const double queuePx = std::clamp(size.width() * 0.17, 124.0, 240.0);
    const double heatX = body.right() - loadPx - heatPx;
    const double badgeX = heatX - badgePx - (wide ? 8 : 0);
    const double queueX = badgeX - 5 - queuePx;
    for (const QRectF& band : stacked(flow.rows.size(), body, 70, 70)) {
        const double tubePx = std::min(band.height() - 16, 22.0);
        const double top = band.center().y() - tubePx / 2 - (band.height() < 52 ? 5 : 0);
        const double right = badgeX + badgePx + (wide ? 0 : loadPx);
        rows.push_back({{queueX, top, queuePx, tubePx},
                        {QPointF(queueX + 28, top + tubePx + 1), QPointF(right, top + tubePx + 14)},
                        {badgeX, top, badgePx, tubePx},
                        {heatX, top + tubePx / 2 - band.height() / 2 + 1, heatPx, band.height() - 2},
                        {heatX + heatPx, top, loadPx, tubePx}});
    }
    timeLabelsY = rows.back().heat.bottom() + 3;
    legend = {10, size.height() - 20, (wide ? heatX - 10 : size.width()) - 14, 16};

    double namePx = 90;
    for (const FlowName& name : flow.names)
        namePx = std::max<double>(namePx, 12 + std::max(widthOf(qt(name.title), TextRole::Section),
                                                        widthOf(qt(name.detail), TextRole::Small)));
    namePx = std::min(namePx, std::max(size.width() * 0.2, 172.0));
    constexpr double appPx = 72;
    const double linesPx = queueX - body.left() - appPx - namePx;
    namesColumn = {queueX - linesPx * 0.27 - namePx, body.top(), namePx, body.height()};
    names = stacked(flow.names.size(), namesColumn, nameBoxPx, 76);

    others = {body.left(), body.bottom() - 30, appPx, 28};
    const QRectF appsColumn(body.left(), body.top() + 8, appPx, body.height() - 56);
    apps = stacked(static_cast<std::size_t>(std::min(flow.appServers, mostAppsShown)), appsColumn,
                   flow.flushS > 0 ? 36 : 28, 62);

    const double fromX = appsColumn.right();
    const double gapPx = namesColumn.left() - fromX;
    const double middleY = body.center().y();
    junction =
        flow.cap ? QRectF(fromX + gapPx * 0.16, middleY - 18, 62, 36) : QRectF(fromX + gapPx * 0.22, middleY, 0, 0);
    writeFork = {fromX + gapPx * 0.76, middleY};
    const double readsY = body.top() + (flow.cacheHeading ? 36 : body.height() * 0.2);
    cache = flow.cacheHeading ? QRectF(0, 0, 80, 62) : QRectF();
    cache.moveCenter({fromX + gapPx * 0.52, readsY});
}

} // namespace hotlab
