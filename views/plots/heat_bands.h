#pragma once

#include "model/results/series.h"
#include "model/results/stations.h"

#include <QImage>
#include <QRect>

namespace hotlab {

/// Rows of the heatmap that belong together, with their place on the screen.
struct HeatBand {
    using Of = Station::Of;
    Of of = Of::Shards;
    const Heat* heat = nullptr;
    QRect box;

    /// Rows on the screen: fewer than the heat's where a hot one would be too thin to notice.
    int lines() const {
        const auto rows = static_cast<int>(heat->rows);
        return rows <= box.height() / 2 ? rows : std::max(box.height() / 3, 1);
    }
    int lineOf(std::size_t row) const { return static_cast<int>(row * static_cast<std::size_t>(lines()) / heat->rows); }
    QRectF boxOfLine(int line) const;
    QRectF boxOfRow(std::size_t row) const { return boxOfLine(lineOf(row)); }
    /// Of the rows at this height, the one that is hottest in a frame.
    std::size_t rowAt(int y, std::size_t frame) const;
};

/// Shares out an area among the shards, the table's own limit and the index's partitions; those with no rows get none.
std::vector<HeatBand> heatBands(const Heat& shards, const Heat& table, const Heat& index, QRect area);

/// The frames from `first` up to `last`, in at most so many pixels. A pixel shows its hottest shard and frame, where a
/// colour map would drop rows, the hot one included.
QImage heatImage(const Heat& heat, std::size_t first, std::size_t last, QSize most);

} // namespace hotlab
