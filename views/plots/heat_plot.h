#pragma once

#include "model/results/moment.h"
#include "views/drawing.h"
#include "views/plots/heat_bands.h"
#include "views/plots/time_plot.h"

namespace hotlab {

class LoadBars;

/// Shards by time, coloured by their share of the limit, with the moment's loads beside them.
class HeatPlot : public TimePlot {
public:
    HeatPlot(TimeAxis* axis, Intents* intents);
    /// Null releases the run.
    void showDrawing(DrawingPtr drawing);

    void showMoment(const Moment& moment);
    /// Names the run in the title, for when two heatmaps are shown. Empty for no name.
    void setRunName(const QString& name);
    /// Draws the heatmap pale and without labels, for a run that is shown only for comparison.
    void makeGhost(const QString& name);
    /// Keeps the names on the rows away from a callout at this time.
    void makeRoomAt(double timeS) { calloutS_ = timeS; }
    QPointF pointOfInterest(double timeS) const override;

    std::vector<HeatBand> bands() const;

    static constexpr int titlePx = 38;
    static constexpr int ghostTitlePx = 24;

protected:
    void decorate(QPainter& painter) override;
    QString figuresAt(QPoint point) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void drawTitle(QPainter& painter) const;
    void drawBand(QPainter& painter, const HeatBand& band) const;
    void drawRowLabels(QPainter& painter, const HeatBand& band) const;
    void drawHotSpells(QPainter& painter, const HeatBand& band) const;
    QString shardWord() const;
    void placeBars();

    DrawingPtr drawing_;
    QString runName_;
    Heat table_;
    LoadBars* bars_;
    int shard_ = -1;

    double calloutS_ = -1;
    bool isGhost_ = false;
};

} // namespace hotlab
