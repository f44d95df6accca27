#pragma once

#include "model/scenario/setting.h"
#include "views/controls/slider.h"

namespace hotlab {

/// A slider with a bar over each stop: the hottest shard's load if the slider were there.
class PreviewSlider : public Slider {
public:
    explicit PreviewSlider(const Setting& setting);

    /// A stop with no load has no bar: it is refused, or too slow to preview.
    void showBar(std::size_t stop, std::optional<double> load);
    /// The bars are of another scenario. Each is drawn faint until it is shown again.
    void fadeBars();
    /// Nothing for a faint bar.
    std::optional<double> barAt(std::size_t stop) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Bar {
        QString value;
        std::optional<double> load = {};
        bool faint = false;
    };
    void drawBars();

    std::vector<Bar> bars_;
};

} // namespace hotlab
