#include "views/controls/preview_slider.h"

#include "views/controls/slider_stops.h"
#include "views/style/widgets.h"

#include <QPainter>
#include <cmath>

namespace hotlab {
namespace {

/// One scale for every slider. It goes on past the last colour, so that a fall from 900% to 300% shows.
double barHeightShare(double load) {
    const double over = load / hottestLoadShown;
    return over <= 1 ? 0.7 * over : std::min(0.7 + 0.3 * std::log(over) / std::log(5.0), 1.0);
}

} // namespace

PreviewSlider::PreviewSlider(const Setting& setting) {
    for (const double stop : sliderStops(setting))
        bars_.push_back({qt(setting.format(stop))});
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    setTipAt(this, [this](QPoint point) -> std::optional<QString> {
        const auto stop = static_cast<std::size_t>(positionAt(point.x()));
        if (const std::optional<double> load = barAt(stop))
            return bars_[stop].value + ": the hottest shard would be at " + qt(formatPercent(*load));
        return std::nullopt;
    });
}

void PreviewSlider::showBar(std::size_t stop, std::optional<double> load) {
    bars_.at(stop).load = load;
    bars_.at(stop).faint = false;
    update();
}

void PreviewSlider::fadeBars() {
    for (Bar& bar : bars_)
        if (!std::exchange(bar.faint, true))
            update();
}

std::optional<double> PreviewSlider::barAt(std::size_t stop) const {
    return bars_.at(stop).faint ? std::nullopt : bars_.at(stop).load;
}

QSize PreviewSlider::sizeHint() const {
    return Slider::sizeHint() + QSize(0, 18);
}

QSize PreviewSlider::minimumSizeHint() const {
    return Slider::sizeHint() + QSize(0, 6);
}

void PreviewSlider::drawBars() {
    const int bottom = pointOf(0).y() - 3;
    const int pitch = (width() - 2 * handleRoom) / std::max(maximum(), 1);
    QPainter painter(this);
    for (int stop = 0; stop < std::ssize(bars_); ++stop) {
        const Bar& bar = bars_[static_cast<std::size_t>(stop)];
        if (!bar.load)
            continue;
        const int tall = 2 + qRound(barHeightShare(*bar.load) * (bottom - 3));
        const int wide = std::clamp(pitch - 1, 1, 2 * handleRoom);
        // The scale's palest colours would vanish against the card.
        const QColor colour = loadColour(std::max(*bar.load, 0.3));
        painter.fillRect(pointOf(stop).x() - wide / 2, bottom - tall, wide, tall,
                         bar.faint ? mixed(theme().card, colour, 0.3) : colour);
    }
}

void PreviewSlider::paintEvent(QPaintEvent* event) {
    drawBars();
    Slider::paintEvent(event);
}

} // namespace hotlab
