#pragma once

#include "model/results/moment.h"
#include "views/drawing.h"
#include "views/intents.h"

#include <QWidget>

namespace hotlab {

class KeyMapView;
class PlotsCard;
class TileGroup;
class VerdictBanner;

/// A run with less around it than RunView has: for a presentation, or as the bare plots of a diagnosis.
class Stage : public QWidget {
public:
    /// With `symptomsOnly` it is never given a key's name, a setting or the verdict to draw.
    Stage(Intents* intents, bool symptomsOnly);

    bool symptomsOnly() const { return symptomsOnly_; }
    void setRingShown(bool shown);
    /// Keeps the plots sharp where the whole stage is drawn this much larger.
    void setMagnification(double pixelsPerPoint);
    void showDrawing(const DrawingPtr& drawing);
    void showMoment(const Moment& moment);
    void showPlayhead(double timeS);

private:
    bool symptomsOnly_;
    VerdictBanner* verdict_;
    TileGroup* tiles_;
    PlotsCard* plots_;
    KeyMapView* keyMap_;
};

} // namespace hotlab
