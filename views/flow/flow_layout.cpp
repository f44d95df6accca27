#include "views/flow/flow_layout.h"

#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr double flowFooterPx = 20;
constexpr double minRowPx = 19;
constexpr double minPoolPx = 96;
constexpr double nameBoxPx = 24;
constexpr double minWidthForHeat = 640;
constexpr double minWidthForDetails = 520;

double headingsPxIn(QSizeF size) {
    return size.width() >= minWidthForDetails ? 42 : 28;
}

/// Boxes of one height, evenly spread down a column, but no further apart than `maxPitch`.
std::vector<QRectF> stacked(std::size_t count, const QRectF& column, double height, double maxPitch = never) {
    const double pitch = std::min(column.height() / static_cast<double>(std::max<std::size_t>(count, 1)), maxPitch);
    std::vector<QRectF> boxes;
    for (std::size_t index = 0; index < count; ++index) {
        const double middle =
            column.center().y() + (static_cast<double>(index) - static_cast<double>(count - 1) / 2) * pitch;
        boxes.emplace_back(column.left(), middle - std::min(height, pitch) / 2, column.width(),
                           std::min(height, pitch));
    }
    return boxes;
}

/// In the middle of a band. A tall band gets a tall tube, so that few shards fill the view.
QRectF tubeIn(const QRectF& band, double left, double width) {
    const double height = std::max(std::min(band.height() - 3, 20.0), std::min(band.height() / 2, 64.0));
    return {left, band.center().y() - height / 2, width, height};
}

double widestName(const Flow& flow) {
    double widest = 0;
    for (const FlowRow& row : flow.rows)
        widest = std::max<double>(widest, widthOf(qt(row.name), TextRole::Section));
    return widest;
}

/// With its dot.
double widestRate(const Flow& flow) {
    int widest = 0;
    for (const Caption& rate : flow.asked)
        widest =
            std::max({widest, widthOf(qt(rate.title), TextRole::Section), widthOf(qt(rate.detail), TextRole::Small)});
    return widest + 13;
}

double widestLoad(const Flow& flow) {
    return widthOf(flow.rows.front().loadLabel.starts_with("peak") ? "peak 888%" : "8,888%", TextRole::Section) + 8;
}

} // namespace

FlowRoom FlowLayout::roomIn(QSizeF size, const Neighbour& neighbour, bool isSorted) {
    const double height = std::max(size.height() - headingsPxIn(size) - flowFooterPx, 0.0);
    const auto fitting = [&](double px, std::size_t most) {
        return std::min(static_cast<std::size_t>(height / px), most);
    };
    return {fitting(nameBoxPx + (isSorted ? 18 : 4), 8), std::max(fitting(minRowPx, 20), neighbour.rows.size()),
            std::max<std::size_t>(fitting(minPoolPx, 4), 1)};
}

FlowLayout::FlowLayout(const Flow& flow, QSizeF size, const Neighbour& neighbour)
    : body(8, headingsPxIn(size), size.width() - 12, size.height() - headingsPxIn(size) - flowFooterPx),
      footer(body.left(), body.bottom() + 3, body.width(), flowLinePx), hasDetails(size.width() >= minWidthForDetails) {
    double namePx = 70;
    for (const FlowName& name : flow.names)
        namePx = std::max<double>(namePx, widthOf(qt(name.title), TextRole::Section) +
                                              (flow.form == Flow::Form::Pool ? 30 : 14));
    namesColumn = {0, body.top(), std::min(namePx, size.width() * 0.32), body.height()};
    apps = {body.left(), 0, size.width() < 400 ? 66.0 : 76.0, flow.flushS > 0 ? 50.0 : 38.0};

    const std::vector<QRectF> bands = stacked(flow.rows.size(), body, never);
    if (flow.form == Flow::Form::Pool) {
        placePools(flow, bands);
        placeApplication(flow, rows.front().queue.left());
        return;
    }
    if (flow.form == Flow::Form::Log)
        placePartitions(flow, bands);
    else
        placeQueues(flow, neighbour.rows.size() == bands.size() ? neighbour.rows : bands, neighbour);
    const Row& row = rows.front();
    const double untilX = flow.form == Flow::Form::Log ? row.badge.left() : row.queue.left();
    namesColumn.moveRight(untilX - (untilX - apps.right() - namesColumn.width()) * 0.4);
    // In a wide view, long names give way to the rates, as far as the lines to the rows allow.
    constexpr double minLinesPx = 10;
    const double pastRatesX = std::min(body.left() + widestRate(flow), untilX - minLinesPx - namesColumn.width());
    if (hasDetails && namesColumn.left() < pastRatesX)
        namesColumn.moveLeft(pastRatesX);

    names = stacked(flow.names.size(), namesColumn.adjusted(0, flow.hasSplitPoints() ? 10 : 0, 0, 0), nameBoxPx, 64);
    placeApplication(flow, namesColumn.left());
}

void FlowLayout::placeQueues(const Flow& flow, const std::vector<QRectF>& bands, const Neighbour& neighbour) {
    const double loadPx = neighbour.isAHeatmap ? 0 : widthOf("≤8,888%", TextRole::Section);
    const double heatPx = !neighbour.isAHeatmap && body.width() >= minWidthForHeat ? body.width() * 0.14 : 0;
    const double badgePx = bands == neighbour.rows ? 0 : widestName(flow) + 12;
    const double queuePx = std::clamp(body.width() * 0.23, flow.connections > 0 ? 110.0 : 76.0, 240.0);
    const double heatX = body.right() - loadPx - heatPx;
    const double badgeX = heatX - badgePx - (heatPx > 0 ? 6 : 0);
    for (const QRectF& band : bands) {
        const QRectF queue = tubeIn(band, badgeX - queuePx - (badgePx > 0 ? 5 : 0), queuePx);
        rows.push_back({.queue = queue,
                        .badge = tubeIn(band, badgeX, badgePx),
                        .heat = {heatX, band.top() + 0.5, heatPx, band.height() - 1},
                        .load = tubeIn(band, heatX + heatPx, loadPx)});
    }
}

void FlowLayout::placePartitions(const Flow& flow, const std::vector<QRectF>& bands) {
    const double serverPx = std::max(widestLoad(flow), 72.0);
    const double linesPx = body.width() * 0.05;
    const double badgePx = widestName(flow) + 4;
    const double leftPx = body.width() - apps.width() - namesColumn.width() - serverPx - linesPx - badgePx;
    const double queuePx = leftPx * 0.68;
    const double queueX = body.right() - serverPx - linesPx - queuePx;
    std::vector<std::size_t> servers;
    for (const QRectF& band : bands) {
        if (flow.rows[rows.size()].server == rows.size())
            servers.push_back(rows.size());
        rows.push_back({tubeIn(band, queueX, queuePx), tubeIn(band, queueX - badgePx - 2, badgePx)});
    }
    const std::vector<QRectF> serverBands = stacked(servers.size(), body, never);
    for (std::size_t server = 0; server < servers.size(); ++server)
        rows[servers[server]].server = tubeIn(serverBands[server], body.right() - serverPx, serverPx);
}

void FlowLayout::placePools(const Flow& flow, const std::vector<QRectF>& bands) {
    namesColumn.moveRight(body.right());
    const double leftPx = namesColumn.left() - apps.right();
    const double queueX = apps.right() + leftPx * 0.16;
    for (const QRectF& band : bands) {
        QRectF pool(0, 0, leftPx * 0.46, std::min(band.height() - flowLinePx - 8, leftPx * 0.6));
        pool.moveCenter({apps.right() + leftPx * 0.69, band.center().y() - flowLinePx / 2});
        const QRectF queue(queueX, pool.center().y() - 14, leftPx * 0.26, 28);
        rows.push_back(
            {queue, bands.size() > 1 ? QRectF(queueX, queue.top() - 22, queue.width(), 18) : QRectF(), pool});
    }
    names = stacked(flow.names.size(), namesColumn.adjusted(0, 0, 0, -2 * flowLinePx), nameBoxPx + 4, 44);
}

/// The cache stands on the way to the names where that is long enough, and else above the app servers.
void FlowLayout::placeApplication(const Flow& flow, double untilX) {
    constexpr double minWayForCache = 150;
    const double wayPx = untilX - apps.right();
    const bool hasCache = !flow.hits.empty();
    const bool isCacheAbove = hasCache && wayPx < minWayForCache;
    if (hasCache)
        cache = {body.left(), 0, isCacheAbove ? apps.width() : 104,
                 isCacheAbove ? std::clamp(body.height() / 4, 36.0, 62.0) : 78};
    others = {body.left(), body.bottom() - 22, apps.width(), 22};

    double lines = flow.cap.empty() ? 0 : 1;
    double details = 0;
    for (const Caption& rate : flow.asked) {
        lines += rate.title.empty() ? 0 : 1;
        details += rate.detail.empty() ? 0 : 1;
    }
    const double topmost = body.top() + (isCacheAbove ? cache.height() + 8 : 0);
    const double lowest = others.top() - 5 - apps.height() - std::max(lines, 1.0) * flowLinePx;
    hasRateDetails = lowest - details * flowLinePx >= topmost;
    apps.moveTop(std::max(topmost, std::min(body.center().y() - apps.height() / 2,
                                            lowest - (hasRateDetails ? details * flowLinePx : 0))));
    rates = {apps.left(), apps.bottom() + 3, widestRate(flow), (lines + (hasRateDetails ? details : 0)) * flowLinePx};

    const double forkX = apps.right() + wayPx * 0.2;
    fork = {QPointF(forkX, apps.center().y() - 5), QPointF(forkX, apps.center().y() + 5)};
    if (isCacheAbove)
        cache.moveTop(std::max(body.top(), apps.top() - cache.height() - 36));
    else if (hasCache)
        cache.moveCenter({apps.right() + wayPx / 2, std::max(body.top() + cache.height() / 2, apps.top() - 70)});
    if (hasCache)
        fork[Read] = rightOf(cache);
}

} // namespace hotlab
