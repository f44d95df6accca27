#include "views/panels/ring_geometry.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

std::vector<QRectF> cellsFrom(QPointF corner, std::size_t count, std::size_t columns, double side) {
    const double gap = std::min(side / 16, 2.0);
    std::vector<QRectF> cells;
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t row = index / columns;
        const QPointF at = corner + side * QPointF(static_cast<double>(index % columns), static_cast<double>(row));
        cells.push_back(QRectF(at, QSizeF(side, side)).adjusted(gap, gap, -gap, -gap));
    }
    return cells;
}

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

std::vector<Arc> coarseArcs(const std::vector<Arc>& arcs) {
    constexpr std::size_t slices = 240;
    if (arcs.size() <= slices)
        return arcs;
    // Error diffusion: each slice goes to the shard in it that is owed the most length so far. Shard -1 is a gap.
    std::vector<double> owed(static_cast<std::size_t>(std::ranges::max(arcs, {}, &Arc::shard).shard) + 2);
    const auto owedTo = [&](int shard) -> double& { return owed[static_cast<std::size_t>(shard) + 1]; };
    std::vector<Arc> coarse;
    auto first = arcs.begin();
    for (std::size_t index = 0; index < slices; ++index) {
        Arc slice{static_cast<double>(index) / slices, static_cast<double>(index + 1) / slices, -1};
        first = std::find_if(first, arcs.end(), [&](const Arc& arc) { return arc.to > slice.from; });
        const auto end = std::find_if(first, arcs.end(), [&](const Arc& arc) { return arc.from >= slice.to; });
        owedTo(-1) += slice.to - slice.from;
        for (auto arc = first; arc != end; ++arc) {
            const double length = std::min(arc->to, slice.to) - std::max(arc->from, slice.from);
            owedTo(arc->shard) += length;
            owedTo(-1) -= length;
        }
        for (auto arc = first; arc != end; ++arc)
            if (owedTo(arc->shard) > owedTo(slice.shard))
                slice.shard = arc->shard;
        owedTo(slice.shard) -= slice.to - slice.from;
        if (slice.shard >= 0)
            coarse.push_back(slice);
    }
    return coarse;
}

std::vector<QRectF> fixedCells(std::size_t count, const QRectF& area) {
    std::size_t columns = area.width() > area.height() ? 6 : 4;
    std::size_t rows = area.width() > area.height() ? 4 : 6;
    while (columns * rows < count) {
        columns *= 2;
        rows *= 2;
    }
    const double side =
        std::min(area.width() / static_cast<double>(columns), area.height() / static_cast<double>(rows));
    return cellsFrom({area.center().x() - side * static_cast<double>(columns) / 2, area.top()}, count, columns, side);
}

std::vector<QRectF> gridCells(std::size_t count, const QRectF& area, double largestCellPx) {
    std::size_t columns = 1;
    double side = 0;
    for (std::size_t tried = 1; tried <= count; ++tried) {
        const std::size_t rows = (count + tried - 1) / tried;
        const double fits = std::min(
            {area.width() / static_cast<double>(tried), area.height() / static_cast<double>(rows), largestCellPx});
        // Of grids that are nearly as large, take one with no gap at its end.
        const bool full = count % tried == 0;
        if (fits * (full ? 1.25 : 1) >= side * (count % columns == 0 ? 1.25 : 1)) {
            side = fits;
            columns = tried;
        }
    }
    const std::size_t rows = (count + columns - 1) / columns;
    const QPointF corner = area.center() - side * QPointF(static_cast<double>(columns), static_cast<double>(rows)) / 2;
    return cellsFrom(corner, count, columns, side);
}

} // namespace hotlab
