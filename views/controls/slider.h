#pragma once

#include <QSlider>

namespace hotlab {

/// A slider that goes straight to a click, and leaves the wheel to the panel around it.
class Slider : public QSlider {
public:
    Slider();
    /// The middle of the handle at a position.
    QPoint pointOf(int position) const;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    int positionAt(int x) const;
    static constexpr int handleRoom = 9; // at each end of the track
};

} // namespace hotlab
