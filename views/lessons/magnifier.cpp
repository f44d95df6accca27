#include "views/lessons/magnifier.h"

#include "views/style/theme.h"

#include <QGraphicsProxyWidget>

namespace hotlab {

Magnifier::Magnifier(QWidget* content) {
    setObjectName("presentation");
    setScene(new QGraphicsScene(this));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setRenderHints(QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
    setViewportUpdateMode(FullViewportUpdate); // partial updates leave seams at fractional scales
    setBackgroundBrush(theme().page);
    content->setAttribute(Qt::WA_TranslucentBackground);
    content->setStyleSheet(styleSheetOf(theme()));
    content_ = scene()->addWidget(content);
    connect(scene(), &QGraphicsScene::changed, this, &Magnifier::keepPopupsInside);
}

/// A combo box places its list for the real screen, which seems larger than it is from in here.
void Magnifier::keepPopupsInside() {
    for (QGraphicsItem* popup : content_->childItems())
        if (const double overhang = popup->sceneBoundingRect().bottom() - sceneRect().bottom(); overhang >= 1)
            popup->moveBy(0, -overhang);
}

void Magnifier::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    const QSizeF least(minContentSize);
    const double factor = std::max(0.1, std::min(width() / least.width(), height() / least.height()));
    const QSize inside = size() / factor;
    content_->widget()->setFixedSize(inside);
    setSceneRect(QRect({}, inside));
    setTransform(QTransform::fromScale(factor, factor));
    emit magnified(factor * devicePixelRatioF());
}

} // namespace hotlab
