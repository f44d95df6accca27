#pragma once

#include "model/analysis/moment.h"
#include "views/drawing.h"
#include "views/intents.h"

#include <QWidget>

namespace hotlab {

class HeatPlot;
class LinePlot;
class PlayheadOverlay;
class TimeAxis;

/// The heatmap and the line plots, on one axis and under one playhead. One more plot, chosen by tabs, appears where
/// the run has more to show.
class PlotsCard : public QWidget {
public:
    explicit PlotsCard(Intents* intents);

    void showDrawing(const DrawingPtr& drawing);
    void showMoment(const Moment& moment);
    void showPlayhead(double timeS);
    TimeAxis* timeAxis() const { return axis_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showExtra();
    void showTabs(const QStringList& ids, const QStringList& texts);

    TimeAxis* axis_;
    HeatPlot* heat_;
    LinePlot* symptom_;
    LinePlot* reads_;
    LinePlot* extra_;
    LinePlot* latency_;
    PlayheadOverlay* overlay_;
    QWidget* tabs_ = nullptr;
    QStringList tabIds_;
    QString chosenExtra_;
    DrawingPtr drawing_;
};

} // namespace hotlab
