#pragma once

#include "model/wording/key_path.h"
#include "views/panels/key_map_view.h"

#include <QElapsedTimer>

namespace hotlab {

/// The ring, or the row of shards, with a key's writes scattering outwards and its reads gathering inwards.
class PathMap : public KeyMapView {
public:
    explicit PathMap(Intents* intents);
    void showPath(const KeyPath& path);
    /// Moves the arrows on. They stand still while the playhead does.
    void advance();

protected:
    void drawSpokes(QPainter& painter, const Geometry& geometry) const override;

private:
    void drawFlow(QPainter& painter, QLineF way, Op op, double perS) const;
    void drawCopies(QPainter& painter, const Geometry& geometry, std::size_t name) const;

    std::vector<PerOp<double>> perS_; // of each name
    std::vector<std::vector<double>> copyPositions_;
    double mostPerS_ = 0;
    double phase_ = 0.2;
    QElapsedTimer clock_;
};

} // namespace hotlab
