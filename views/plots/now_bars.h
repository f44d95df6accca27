#pragma once

#include "views/plots/heat_bands.h"

#include <QWidget>
#include <array>
#include <functional>

namespace hotlab {

/// A bar for each row of the heatmap, against the limit. A widget of its own, so that playing redraws no plot.
class NowBars : public QWidget {
public:
    using Loads = std::array<std::vector<double>, 3>; // in the order of HeatBand::Of

    NowBars(std::function<std::vector<HeatBand>()> bands, QWidget* heatmap);
    void showLoads(Loads loads);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::function<std::vector<HeatBand>()> bands_;
    Loads loads_;
};

} // namespace hotlab
