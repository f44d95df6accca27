#pragma once

#include "model/results/series.h"

#include <QPushButton>

namespace hotlab {

/// One entry of the gallery: a small heatmap, a name and one line.
class GalleryCard : public QPushButton {
public:
    /// `mark` is its place on the timed path, that it has been solved, or empty.
    GalleryCard(QString name, QString line, QString mark);

    void showHeat(Heat heat);
    bool hasHeat() const { return heat_.rows > 0; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString name_;
    QString line_;
    QString mark_;
    Heat heat_;
};

} // namespace hotlab
