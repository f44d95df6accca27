#include "views/lessons/gallery_card.h"

#include "views/plots/heat_bands.h"
#include "views/style/widgets.h"

#include <QPainter>

namespace hotlab {

GalleryCard::GalleryCard(QString name, QString line, QString mark)
    : name_(std::move(name)), line_(std::move(line)), mark_(std::move(mark)) {
    setAccessibleName(name_);
    setAccessibleDescription(line_ + " " + mark_);
    setToolTip(plainTip(line_));
    setAutoDefault(true); // Return opens the one that has the focus
    setFixedHeight(66);
    setMinimumWidth(300);
    setLook(this, mark_.isEmpty() ? "" : "lit");
}

void GalleryCard::showHeat(Heat heat) {
    heat_ = std::move(heat);
    update();
}

void GalleryCard::paintEvent(QPaintEvent* event) {
    QPushButton::paintEvent(event);
    const Theme& colours = theme();
    QPainter painter(this);
    const QRect picture(7, 7, 96, height() - 14);
    painter.fillRect(picture, colours.idleLoad);
    if (hasHeat())
        painter.drawImage(picture, heatImage(heat_, 0, heat_.loads.size() / heat_.rows, picture.size()));

    const QRect words(picture.right() + 11, 6, width() - picture.right() - 19, 20);
    int markPx = 0;
    if (!mark_.isEmpty()) {
        painter.setRenderHint(QPainter::Antialiasing);
        markPx = qRound(pillBox({}, mark_).width());
        drawPill(painter, QPointF(words.right() - markPx / 2.0, words.center().y() + 1), mark_, colours.accent);
    }
    drawTextLine(painter, words.adjusted(0, 0, -markPx - 4, 0), name_, TextRole::Title, colours.text);
    painter.setFont(fontOf(TextRole::Body));
    painter.setPen(colours.muted);
    painter.drawText(QRect(words.left(), words.bottom() + 2, words.width(), 34), Qt::TextWordWrap, line_);
}

} // namespace hotlab
