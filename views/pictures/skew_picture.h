#pragma once

#include "views/pictures/picture.h"

class QCustomPlot;

namespace hotlab {

class PlainLabel;

/// Each background key's requests against its rank, with the hot key and one shard's limit to judge them by.
class SkewPicture : public Picture {
public:
    SkewPicture();

    void showDrawing(const DrawingPtr& /*drawing*/) override {}
    void showMoment(const Moment& moment) override;
    void showBackdrop(const Backdrop& backdrop) override { backdrop_ = backdrop; }

private:
    void addLabel(const QString& text, double rank, double perS, Qt::Alignment corner, const QColor& colour);

    PlainLabel* summary_;
    QCustomPlot* plot_;
    Backdrop backdrop_;
};

} // namespace hotlab
