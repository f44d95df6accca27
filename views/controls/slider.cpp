#include "views/controls/slider.h"

#include "views/style/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyle>

namespace hotlab {

Slider::Slider() : QSlider(Qt::Horizontal) {
    setFocusPolicy(Qt::StrongFocus);
}

QSize Slider::sizeHint() const {
    return {60, 2 * handleRoom};
}

QPoint Slider::pointOf(int position) const {
    return {handleRoom + QStyle::sliderPositionFromValue(minimum(), maximum(), position, width() - 2 * handleRoom),
            height() - handleRoom};
}

int Slider::positionAt(int x) const {
    return QStyle::sliderValueFromPosition(minimum(), maximum(), x - handleRoom, width() - 2 * handleRoom);
}

void Slider::paintEvent(QPaintEvent* /*event*/) {
    const Theme& colours = theme();
    const QColor ink = isEnabled() ? colours.accent : colours.muted;
    const QPointF handle = pointOf(sliderPosition());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours.border, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(2, handle.y()), QPointF(width() - 2, handle.y()));
    painter.setPen(QPen(ink, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(2, handle.y()), handle);
    painter.setPen(QPen(ink, 2));
    painter.setBrush(colours.card);
    painter.drawEllipse(handle, 7, 7);
    if (hasFocus()) {
        painter.setBrush(ink);
        painter.drawEllipse(handle, 2, 2);
    }
}

void Slider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    setSliderDown(true);
    // A click on the handle must not round away an exact value.
    if (std::abs(event->pos().x() - pointOf(sliderPosition()).x()) > 2)
        setSliderPosition(positionAt(event->pos().x()));
}

void Slider::mouseMoveEvent(QMouseEvent* event) {
    if (isSliderDown())
        setSliderPosition(positionAt(event->pos().x()));
}

void Slider::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        setSliderDown(false);
}

void Slider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace hotlab
