#pragma once

#include "views/plots/heat_bands.h"

#include <QWidget>
#include <functional>

namespace hotlab {

/// A bar for each row of the heatmap, against the limit. A widget of its own, so that playing redraws no plot.
class NowBars : public QWidget {
public:
    NowBars(std::function<std::vector<HeatBand>()> bands, std::function<std::size_t()> frame, QWidget* heatmap);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::function<std::vector<HeatBand>()> bands_;
    std::function<std::size_t()> frame_;
};

} // namespace hotlab
