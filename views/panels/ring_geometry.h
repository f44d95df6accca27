#pragma once

#include "model/placement/arc.h"

#include <QPolygonF>
#include <QRectF>
#include <numbers>
#include <vector>

// Positions run from 0 at the top of the ring, clockwise to 1.

namespace hotlab {

QPointF pointOnRing(QPointF centre, double radius, double position);
double positionOnRing(QPointF centre, QPointF point);
QPolygonF ringSector(QPointF centre, double inside, double outside, double from, double to);

/// The same arcs, or, where there are too many to see, slices that give each shard its share of the ring.
std::vector<Arc> coarseArcs(const std::vector<Arc>& arcs);

/// Square cells in rows from the top left. Up to 24, each has the same place whatever their number, and so on up to 96,
/// 384 and 1,536.
std::vector<QRectF> fixedCells(std::size_t count, const QRectF& area);

/// The largest square cells, in rows, that fit the area.
std::vector<QRectF> gridCells(std::size_t count, const QRectF& area, double largestCellPx);

} // namespace hotlab
