#include "views/plots/load_bars.h"

#include "model/wording/readings.h"
#include "views/style/widgets.h"

#include <QPainter>

namespace hotlab {

LoadBars::LoadBars(std::function<std::vector<HeatBand>()> bands, QWidget* heatmap)
    : QWidget(heatmap), bands_(std::move(bands)) {
    setObjectName("loadBars");
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void LoadBars::setHighestLoad(double load) {
    highestLoad_ = load;
}

void LoadBars::showMoment(const Moment& moment) {
    loads_ = moment.loads;
    shard_ = static_cast<std::size_t>(moment.shard);
    for (const Station& station :
         {Station{Station::Of::Shards, {moment.shard}}, Station{Station::Of::Table}, Station{Station::Of::Index}})
        labels_.at(static_cast<std::size_t>(station.of)) = {qt(loadLabel(station, moment)), loadOf(station, moment)};
    update();
}

void LoadBars::drawBars(QPainter& painter, const std::vector<HeatBand>& bands) const {
    constexpr int left = 10;
    constexpr double leastScale = 1.25;
    const int figurePx = widthOf(qt(formatPercent(std::max(highestLoad_, 1.0))), TextRole::Title) + 8;
    const double limitPx = (width() - left - figurePx) / std::max(highestLoad_, leastScale);
    const auto drawBar = [&](const QRectF& row, double load) {
        const double height = row.height() < 4 ? row.height() : std::min(row.height() * 0.75, 18.0);
        painter.fillRect(QRectF(left, row.center().y() - height / 2, load * limitPx, height),
                         loadColour(load > 1 ? load : 0.35 + 0.65 * load));
    };
    QRect all;
    for (const HeatBand& band : bands) {
        all |= band.box;
        if (band.of != HeatBand::Of::Shards) {
            drawBar(band.box, labels_.at(static_cast<std::size_t>(band.of)).load);
            continue;
        }
        std::vector<double> hottest(static_cast<std::size_t>(band.lines()));
        for (std::size_t row = 0; row < std::min(band.heat->rows, loads_.size()); ++row) {
            double& load = hottest[static_cast<std::size_t>(band.lineOf(row))];
            load = std::max(load, loads_[row]);
        }
        for (int line = 0; line < band.lines(); ++line)
            drawBar(band.boxOfLine(line), hottest[static_cast<std::size_t>(line)]);
    }
    const int limitX = left + qRound(limitPx);
    // Unlike a filled strip, a pen is never thinner than a pixel, at any magnification.
    painter.setPen(QPen(theme().text, 0));
    painter.drawLine(QLineF(limitX + 0.5, all.top() - 2, limitX + 0.5, all.bottom() + 3));
    drawTextLine(painter, QRect(std::max(limitX - 13, 2), all.top() - 17, 30, 14), "limit", TextRole::Small,
                 theme().muted);
}

/// "peak" stands above the figure. `taken` is where the label below this one is, and becomes where this one is.
void LoadBars::drawLabel(QPainter& painter, const Label& label, double y, QRectF& taken) const {
    const QColor colour = label.load > 1 ? theme().hot : theme().text;
    QRectF box(0, std::min(y - 8, taken.top() - 16), width() - 1, 16);
    const QString figure = label.text.section(' ', -1);

    drawTextLine(painter, box, figure,
                 widthOf(figure, TextRole::Title) < box.width() ? TextRole::Title : TextRole::Small, colour,
                 Qt::AlignRight);
    if (figure != label.text) {
        box.translate(0, -12);
        drawTextLine(painter, box, label.text.section(' ', 0, 0), TextRole::Small, colour, Qt::AlignRight);
    }
    taken = box;
}

void LoadBars::paintEvent(QPaintEvent* /*event*/) {
    constexpr int leastWidthForBars = 100;
    const std::vector<HeatBand> bands = bands_();
    if (bands.empty() || loads_.empty())
        return;
    QPainter painter(this);
    if (width() >= leastWidthForBars)
        drawBars(painter, bands);
    QRectF taken(0, height() + 4, 1, 1);
    for (const HeatBand& band : bands) { // from the bottom
        const Label& label = labels_.at(static_cast<std::size_t>(band.of));
        if (band.of == HeatBand::Of::Shards && shard_ < band.heat->rows)
            drawLabel(painter, label, band.boxOfRow(shard_).center().y(), taken);
        else if (label.load > labels_.front().load || label.load > 1)
            drawLabel(painter, label, QRectF(band.box).center().y(), taken);
    }
}

} // namespace hotlab
