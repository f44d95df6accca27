#pragma once

#include "views/plots/heat_bands.h"

#include <QWidget>
#include <functional>
#include <optional>

namespace hotlab {

/// A bar for each row of the heatmap, against the limit. A widget of its own, so that playing redraws no plot.
class NowBars : public QWidget {
public:
    NowBars(std::function<std::vector<HeatBand>()> bands, QWidget* heatmap);

    /// The longest bar of the whole run, which the others are in proportion to.
    void setHighestLoad(double load);
    void showFrame(std::size_t frame);
    /// Writes one shard's load beside its bar.
    void showFigure(int shard, double load);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::function<std::vector<HeatBand>()> bands_;
    std::optional<std::size_t> frame_;
    double highestLoad_ = 1;
    std::optional<std::pair<std::size_t, double>> figure_;
};

} // namespace hotlab
