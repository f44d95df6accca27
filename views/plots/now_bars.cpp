#include "views/plots/now_bars.h"

#include "model/base/quantity.h"
#include "views/style/widgets.h"

#include <QPainter>

namespace hotlab {

NowBars::NowBars(std::function<std::vector<HeatBand>()> bands, QWidget* heatmap)
    : QWidget(heatmap), bands_(std::move(bands)) {
    setObjectName("nowBars");
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void NowBars::setHighestLoad(double load) {
    highestLoad_ = load;
    figure_.reset();
}

void NowBars::showFrame(std::size_t frame) {
    frame_ = frame;
    update();
}

void NowBars::showFigure(int shard, double load) {
    figure_ = {static_cast<std::size_t>(shard), load};
}

void NowBars::paintEvent(QPaintEvent* /*event*/) {
    const std::vector<HeatBand> bands = bands_();
    if (bands.empty() || !frame_)
        return;
    constexpr int left = 10;
    const int figurePx = widthOf(qt(formatPercent(std::max(highestLoad_, 1.0))), TextRole::Section) + 8;
    constexpr double leastScale = 1.25;
    const double limitPx = (width() - left - figurePx) / std::max(highestLoad_, leastScale);
    QPainter painter(this);
    const std::size_t frame = *frame_;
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
            painter.fillRect(QRectF(left, row.center().y() - height / 2, load * limitPx, height),
                             loadColour(load > 1 ? load : 0.35 + 0.65 * load));
        }
    }
    const int limitX = left + qRound(limitPx);
    painter.fillRect(limitX, all.top() - 2, 1, all.height() + 4, theme().hot);
    drawTextLine(painter, QRect(std::max(limitX - 13, 2), all.top() - 17, 30, 14), "limit", TextRole::Small,
                 theme().hot);
    drawTextLine(painter, QRect(0, all.top() - 17, width() - 4, 14), "now", TextRole::Small, theme().muted,
                 Qt::AlignRight);
    if (const HeatBand& shards = bands.back(); figure_ && figure_->first < shards.heat->rows)
        drawTextLine(painter, QRectF(0, shards.boxOfRow(figure_->first).center().y() - 7, width() - 2, 14),
                     qt(formatPercent(figure_->second)), TextRole::Section,
                     figure_->second > 1 ? theme().hot : theme().text, Qt::AlignRight);
}

} // namespace hotlab
