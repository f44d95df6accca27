#include "views/plots/heat_bands.h"

#include "views/style/theme.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace hotlab {

QRectF HeatBand::boxOfLine(int line) const {
    const double height = static_cast<double>(box.height()) / lines();
    return {static_cast<double>(box.left()), box.top() + line * height, static_cast<double>(box.width()), height};
}

std::size_t HeatBand::rowAt(int y, std::size_t frame) const {
    const int line = std::clamp((y - box.top()) * lines() / box.height(), 0, lines() - 1);
    std::size_t hottest = heat->rows;
    for (std::size_t row = 0; row < heat->rows; ++row)
        if (lineOf(row) == line && (hottest == heat->rows || heat->at(frame, row) > heat->at(frame, hottest)))
            hottest = row;
    return hottest;
}

std::vector<HeatBand> heatBands(const Heat& shards, const Heat& table, const Heat& index, QRect area) {
    constexpr int gap = 6;
    const int tallestRowPx = std::max(90, area.height() / 3);
    const auto rows = static_cast<double>(shards.rows + table.rows + index.rows);
    const auto heightOf = [&](const Heat& heat, int least, int most) {
        const auto even = static_cast<int>(area.height() * static_cast<double>(heat.rows) / rows) - gap;
        return heat.rows == 0 ? 0 : std::min(std::max(even, least), most);
    };
    std::vector<HeatBand> bands;
    const auto addBelow = [&](HeatBand::Of of, const Heat& heat, int height) {
        if (height <= 0)
            return;
        bands.push_back({of, &heat, QRect(area.left(), area.bottom() + 1 - height, area.width(), height)});
        area.setBottom(area.bottom() - height - gap);
    };
    const int tableHeight = heightOf(table, 13, 26);
    addBelow(HeatBand::Of::Index, index, heightOf(index, 20, area.height() * 2 / 5));
    addBelow(HeatBand::Of::Table, table, tableHeight);
    addBelow(HeatBand::Of::Shards, shards,
             shards.rows > 0 ? std::min(area.height(), static_cast<int>(shards.rows) * tallestRowPx) : 0);
    return bands;
}

QImage heatImage(const Heat& heat, std::size_t first, std::size_t last, QSize most) {
    const std::size_t columns = std::min(last - first, static_cast<std::size_t>(most.width()));
    const std::size_t lines = std::min(heat.rows, static_cast<std::size_t>(most.height()));
    std::vector<std::size_t> lineStart(heat.rows);
    for (std::size_t row = 0; row < heat.rows; ++row)
        lineStart[row] = row * lines / heat.rows * columns;
    std::vector<float> hottest(columns * lines, -1);
    for (std::size_t frame = first; frame < last; ++frame) {
        const std::size_t column = (frame - first) * columns / (last - first);
        for (std::size_t row = 0; row < heat.rows; ++row) {
            float& cell = hottest[lineStart[row] + column];
            cell = std::max(cell, heat.at(frame, row));
        }
    }

    // Levels are rounded up, so the break in colour is exactly at the limit.
    constexpr std::size_t levels = 200;
    std::array<QRgb, levels + 1> colours{};
    for (std::size_t level = 0; level <= levels; ++level)
        colours[level] = loadColour(hottestLoadShown * static_cast<double>(level) / levels).rgb();
    const QRgb absent = theme().card.rgb();
    QImage image(static_cast<int>(columns), static_cast<int>(lines), QImage::Format_RGB32);
    std::ranges::transform(hottest, reinterpret_cast<QRgb*>(image.bits()), [&](float load) {
        return load < 0 ? absent
                        : colours[static_cast<std::size_t>(std::ceil(std::min(load / hottestLoadShown, 1.0) * levels))];
    });
    return image;
}

} // namespace hotlab
