#include "views/panels/ring_geometry.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

} // namespace

QPointF pointOnRing(QPointF centre, double radius, double position) {
    return centre + radius * QPointF(std::sin(fullTurn * position), -std::cos(fullTurn * position));
}

double positionOnRing(QPointF centre, QPointF point) {
    return std::fmod(std::atan2(point.x() - centre.x(), centre.y() - point.y()) / fullTurn + 1, 1);
}

QPolygonF ringSector(QPointF centre, double inside, double outside, double from, double to) {
    const int steps = 1 + static_cast<int>((to - from) * 120);
    QPolygonF outline;
    for (int step = 0; step <= steps; ++step) {
        const double position = from + (to - from) * step / steps;
        outline.push_back(pointOnRing(centre, outside, position));
        outline.push_front(pointOnRing(centre, inside, position));
    }
    return outline;
}

std::vector<Arc> coarseArcs(const std::vector<Arc>& arcs, const std::vector<double>& loads) {
    constexpr std::size_t slices = 360;
    if (arcs.size() <= slices)
        return arcs;
    const auto loadOf = [&](int shard) { return shard < 0 ? -1 : loads.at(static_cast<std::size_t>(shard)); };
    std::vector<Arc> coarse;
    for (std::size_t slice = 0; slice < slices; ++slice)
        coarse.push_back({static_cast<double>(slice) / slices, static_cast<double>(slice + 1) / slices, -1});
    for (const Arc& arc : arcs)
        for (auto slice = static_cast<std::size_t>(arc.from * slices); slice < slices && coarse[slice].from < arc.to;
             ++slice)
            if (loadOf(arc.shard) > loadOf(coarse[slice].shard))
                coarse[slice].shard = arc.shard;
    std::erase_if(coarse, [](const Arc& slice) { return slice.shard < 0; });
    return coarse;
}

std::vector<QRectF> gridCells(std::size_t count, const QRectF& area) {
    std::size_t columns = 1;
    double side = 0;
    for (std::size_t tried = 1; tried <= count; ++tried) {
        const std::size_t rows = (count + tried - 1) / tried;
        const double fits =
            std::min({area.width() / static_cast<double>(tried), area.height() / static_cast<double>(rows), 52.0});
        // Of grids that are nearly as large, take one with no gap at its end.
        const bool full = count % tried == 0;
        if (fits * (full ? 1.25 : 1) >= side * (count % columns == 0 ? 1.25 : 1)) {
            side = fits;
            columns = tried;
        }
    }
    const std::size_t rows = (count + columns - 1) / columns;
    const QPointF corner = area.center() - side * QPointF(static_cast<double>(columns), static_cast<double>(rows)) / 2;
    const double gap = std::min(side / 16, 2.0);
    std::vector<QRectF> cells;
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t row = index / columns;
        const QPointF at = corner + side * QPointF(static_cast<double>(index % columns), static_cast<double>(row));
        cells.push_back(QRectF(at, QSizeF(side, side)).adjusted(gap, gap, -gap, -gap));
    }
    return cells;
}

} // namespace hotlab
