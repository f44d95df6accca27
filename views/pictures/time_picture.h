#pragma once

#include "views/pictures/picture.h"

namespace hotlab {

class CalloutOverlay;
class HeatPlot;
class LinePlot;
class PlayheadOverlay;
class TimeAxis;

/// The heatmap or one plot, large. A ghost's lines stand behind the plot's own, and its heatmap above this one.
class TimePicture : public Picture {
public:
    TimePicture(PictureChoice choice, Intents* intents);

    void showDrawing(const DrawingPtr& drawing) override;
    void showMoment(const Moment& moment) override;
    void showPlayhead(double timeS) override;
    void showBackdrop(const Backdrop& backdrop) override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    PictureChoice choice_;
    TimeAxis* axis_;
    HeatPlot* ghostHeat_;
    HeatPlot* heat_; // also for a plot that this run does not have
    LinePlot* line_;
    QWidget* labelRoom_;
    PlayheadOverlay* overlay_;
    CalloutOverlay* callout_;
    DrawingPtr drawing_;
    Backdrop backdrop_;
};

} // namespace hotlab
