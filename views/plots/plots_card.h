#pragma once

#include "model/results/moment.h"
#include "views/drawing.h"
#include "views/intents.h"
#include "views/pictures/picture.h"

namespace hotlab {

class HeatPlot;
class LinePlot;
class PlayheadOverlay;
class TimeAxis;
class TimePlot;

/// The heatmap and the line plots, on one axis and under one playhead. The last plot is chosen by tabs.
class PlotsCard : public Picture {
public:
    explicit PlotsCard(Intents* intents);

    void showDrawing(const DrawingPtr& drawing) override;
    /// A second run, on the same scales: its heatmap above, and its lines behind. Null for none.
    void showPinned(const DrawingPtr& pinned);
    void showPinnedMoment(const Moment& moment);
    const DrawingPtr& pinned() const { return pinned_; }
    /// Only its lines, since a page has no room for a second heatmap.
    void showBackdrop(const Backdrop& backdrop) override;
    void showMoment(const Moment& moment) override;
    void showPlayhead(double timeS) override;
    /// Beside the flow there are only the heatmap, what fails, and the followed key's requests.
    void setBesideFlow(bool beside);
    /// 0 lets the heatmap take its share of the height.
    void setHeatmapPx(int heightPx);

    TimeAxis* timeAxis() const { return axis_; }
    const HeatPlot* heatmap() const { return heat_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addPlot(TimePlot* plot, int share);
    void shareHeight();
    bool isLow() const;
    void showLines();
    void showExtra();
    void showTabs(const QStringList& ids, const QStringList& texts);

    TimeAxis* axis_;
    Intents* intents_;
    HeatPlot* pinnedHeat_ = nullptr; // made at the first pin
    HeatPlot* heat_;
    LinePlot* symptom_;
    LinePlot* reads_;
    LinePlot* extra_;

    PlayheadOverlay* overlay_;
    QWidget* tabs_ = nullptr;
    QStringList tabIds_;
    QString chosenExtra_;
    DrawingPtr drawing_;
    DrawingPtr pinned_;
    QString pinnedName_ = "pinned";
    ListIndexes followed_;
};

} // namespace hotlab
