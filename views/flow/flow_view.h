#pragma once

#include "views/flow/flow_scene.h"
#include "views/pictures/picture.h"

#include <QPixmap>

namespace hotlab {

class HeatPlot;

/// Requests as dots, from the app servers to the shards. It has no timer: it is drawn when the playhead moves.
class FlowView : public Picture {
public:
    explicit FlowView(Intents* intents);

    void showDrawing(const DrawingPtr& drawing) override;
    void showMoment(const Moment& moment) override;
    void showPlayhead(double timeS) override;

    /// Lines the queues up with a heatmap's rows, where those are tall enough. The two must have the same top. Null for
    /// none.
    void standBeside(const HeatPlot* heatmap);

    /// Null until it has a moment.
    const FlowScene* scene();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    FlowLayout::Neighbour neighbour() const;
    QString tipAt(QPointF point);

    Intents* intents_;
    const HeatPlot* heatmap_ = nullptr;
    DrawingPtr drawing_;
    std::vector<float> peaks_; // of each shard, in the whole run
    std::optional<Moment> moment_;
    std::optional<double> playheadS_;
    std::optional<FlowScene> scene_;
    QPixmap still_; // the scene's still parts, so that a frame draws only what moves
};

} // namespace hotlab
