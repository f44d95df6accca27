#pragma once

#include "model/results/moment.h"
#include "views/intents.h"

#include <QWidget>

namespace hotlab {

/// Where a key's names land: on the ring where shards own ranges, and on a row of shards where a modulo picks one.
/// Sorted keys stand on a line.
/// Shards with no range of their own, such as dedicated ones, stand in a row under the ring.
class KeyMapView : public QWidget {
public:
    explicit KeyMapView(Intents* intents);

    void showMap(const KeyMap& map, const std::string& key, const Moment& moment);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Cell {
        int shard;
        QRectF box;
    };
    struct Dot {
        const Landing* landing;
        QPointF at;
    };
    /// Where everything stands at the present size.
    struct Geometry {
        QPointF centre;
        double radius = 0; // of the ring's outside; 0 with no ring
        QRectF line;       // of sorted keys, in place of the ring
        std::vector<Cell> cells;
        std::vector<Dot> dots;
    };

    Geometry arrange() const;
    void drawRing(QPainter& painter, const Geometry& geometry) const;
    void drawLineOfKeys(QPainter& painter, const Geometry& geometry) const;
    void drawDots(QPainter& painter, const Geometry& geometry) const;
    QString legend() const;
    void drawCells(QPainter& painter, const Geometry& geometry) const;
    std::optional<int> shardAt(QPointF point) const;
    QString figuresAt(QPointF point) const;
    double loadOf(int shard) const { return map_.loads.at(static_cast<std::size_t>(shard)); }

    Intents* intents_;
    KeyMap map_;
    std::vector<int> offRing_;
    QString key_;
    QString loadsAre_;
    Kind kind_ = {};
    int shard_ = 0;
    double pickedShare_ = 0; // of the ring
};

} // namespace hotlab
