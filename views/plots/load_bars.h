#pragma once

#include "model/results/moment.h"
#include "views/plots/heat_bands.h"

#include <QWidget>
#include <functional>

namespace hotlab {

/// Beside the heatmap: the marked shard's load and, where there is room, a bar for each row against the limit. All are
/// of the moment's span. A widget of its own, so that playing redraws no plot.
class LoadBars : public QWidget {
public:
    LoadBars(std::function<std::vector<HeatBand>()> bands, QWidget* heatmap);

    /// Of the whole run. The bars are in proportion to it.
    void setHighestLoad(double load);
    void showMoment(const Moment& moment);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Label {
        QString text;
        double load = 0;
    };

    void drawBars(QPainter& painter, const std::vector<HeatBand>& bands) const;
    void drawLabel(QPainter& painter, const Label& label, double y, QRectF& taken) const;

    std::function<std::vector<HeatBand>()> bands_;
    double highestLoad_ = 1;
    std::vector<double> loads_; // of each shard; empty until there is a moment
    std::size_t shard_ = 0;
    std::array<Label, 3> labels_; // of that shard, the table and the indexes
};

} // namespace hotlab
