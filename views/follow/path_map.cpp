#include "views/follow/path_map.h"

#include "views/follow/stop_table.h"
#include "views/panels/ring_geometry.h"
#include "views/style/widgets.h"

#include <QPainter>
#include <QPainterPath>

namespace hotlab {
namespace {

/// More would fill the ring, and show nothing.
constexpr std::size_t mostFlowsDrawn = 48;
constexpr std::size_t mostNamesWithCopies = 8;

} // namespace

PathMap::PathMap(Intents* intents) : KeyMapView(intents) {
    identify(this, "pathMap", "Writes scattering and reads gathering");
    setLook(this, "");
    clock_.start();
}

void PathMap::showPath(const KeyPath& path) {
    perS_.clear();
    for (const PathStop& name : path.names)
        perS_.push_back(name.perS);
    mostPerS_ = busiestOf(path.names);
    copyPositions_ = path.copyPositions;
    setAccessibleDescription(qt(path.summary));
    showMap(path.map, path.key, path.kind, -1);
}

void PathMap::advance() {
    if (!isVisible() || mostPerS_ == 0)
        return;
    phase_ = std::fmod(static_cast<double>(clock_.elapsed()) / 1800, 0.5);
    update();
}

void PathMap::drawSpokes(QPainter& painter, const Geometry& geometry) const {
    if (mostPerS_ == 0)
        KeyMapView::drawSpokes(painter, geometry);
    const std::size_t every = geometry.dots.size() / (mostFlowsDrawn + 1) + 1;
    for (std::size_t name = 0; name < geometry.dots.size(); name += every) {
        const QPointF dot = geometry.dots[name].at;
        drawFlow(painter, {dot, geometry.centre}, Read, perS_[name][Read]);
        drawFlow(painter, {geometry.centre, dot}, Write, perS_[name][Write]);
        if (name < mostNamesWithCopies)
            drawCopies(painter, geometry, name);
    }
}

/// Bent to its own left, so that the way out and the way back are apart. Its width goes by its rate.
void PathMap::drawFlow(QPainter& painter, QLineF way, Op op, double perS) const {
    if (perS <= 0 || way.length() < 1)
        return;
    const double crowd = perS_.size() > 12 ? 0.55 : 1;
    const double widthPx = (1 + 3 * std::sqrt(perS / mostPerS_)) * crowd;
    QPainterPath curve(way.p1());
    curve.quadTo(way.center() + 0.13 * QPointF(way.dy(), -way.dx()), way.p2());
    QColor colour = colourOf(op);
    colour.setAlphaF(0.5F);
    painter.strokePath(curve, QPen(colour, widthPx));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(op));
    const double reach = 2.5 + widthPx;
    for (const double along : {phase_, phase_ + 0.5}) {
        const QPointF at = curve.pointAtPercent(along);
        painter.drawPolygon(QTransform::fromTranslate(at.x(), at.y())
                                .rotate(-curve.angleAtPercent(along))
                                .map(QPolygonF({{reach, 0}, {-reach, 0.75 * reach}, {-reach, -0.75 * reach}})));
    }
}

void PathMap::drawCopies(QPainter& painter, const Geometry& geometry, std::size_t name) const {
    const QPointF primary = geometry.dots[name].at;
    const double radius = QLineF(geometry.centre, primary).length();
    for (const double position : copyPositions_[name]) {
        const QPointF copy = pointOnRing(geometry.centre, radius, position);
        QPainterPath hop(primary);
        hop.quadTo(QLineF(QLineF(primary, copy).center(), geometry.centre).pointAt(0.3), copy);
        painter.strokePath(hop, QPen(theme().hot, 1, Qt::DashLine));
        painter.setPen(QPen(theme().hot, 1.5));
        painter.setBrush(theme().card);
        painter.drawEllipse(copy, 3.5, 3.5);
    }
}

} // namespace hotlab
