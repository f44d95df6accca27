#pragma once

#include "views/pictures/picture.h"

namespace hotlab {

class PlainLabel;
class SweepPlot;

/// One setting's sweep on a lesson's page. Its points come with the backdrop, and a click applies one.
class SweepPicture : public Picture {
public:
    SweepPicture(const Field& field, Intents* intents);

    void showDrawing(const DrawingPtr& /*drawing*/) override {}
    void showMoment(const Moment& moment) override;
    void showBackdrop(const Backdrop& backdrop) override { points_ = backdrop.sweep; }

private:
    Field field_;
    SweepPlot* plot_;
    PlainLabel* waiting_;
    std::vector<SweepPoint> points_;
};

} // namespace hotlab
