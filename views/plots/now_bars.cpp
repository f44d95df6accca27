#include "views/plots/now_bars.h"

#include "views/style/widgets.h"

#include <QPainter>

namespace hotlab {

NowBars::NowBars(std::function<std::vector<HeatBand>()> bands, std::function<std::size_t()> frame, QWidget* heatmap)
    : QWidget(heatmap), bands_(std::move(bands)), frame_(std::move(frame)) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void NowBars::paintEvent(QPaintEvent* /*event*/) {
    const std::vector<HeatBand> bands = bands_();
    if (bands.empty())
        return;
    constexpr int left = 12;
    const double limitPx = (width() - left - 8) / 1.5;
    QPainter painter(this);
    const std::size_t frame = frame_();
    QRect all;
    for (const HeatBand& band : bands) {
        all |= band.box;
        std::vector<double> hottest(static_cast<std::size_t>(band.lines()));
        for (std::size_t row = 0; row < band.heat->rows; ++row) {
            double& load = hottest[static_cast<std::size_t>(band.lineOf(row))];
            load = std::max<double>(load, band.heat->at(frame, row));
        }
        for (int line = 0; line < band.lines(); ++line) {
            const double load = hottest[static_cast<std::size_t>(line)];
            const QRectF row = band.boxOfLine(line);
            const double height = row.height() < 4 ? row.height() : std::min(row.height() * 0.75, 18.0);
            painter.fillRect(QRectF(left, row.center().y() - height / 2, std::min(load, 1.5) * limitPx, height),
                             loadColour(load > 1 ? load : 0.35 + 0.65 * load));
        }
    }
    const int limitX = left + qRound(limitPx);
    painter.fillRect(limitX, all.top() - 2, 1, all.height() + 4, theme().hot);
    drawLine(painter, QRect(left, all.top() - 18, 40, 14), "now", TextRole::Small, theme().muted);
    drawLine(painter, QRect(limitX - 25, all.top() - 18, 50, 14), "limit", TextRole::Small, theme().hot,
             Qt::AlignHCenter);
}

} // namespace hotlab
