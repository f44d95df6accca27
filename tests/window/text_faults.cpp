#include "tests/window/text_faults.h"

#include <QPaintEngine>
#include <qcustomplot.h>

namespace hotlab::test {
namespace {

struct PaintedText {
    QString text;
    QRectF box; // from the baseline to the top of the capitals
    const QWidget* widget;
};

/// A device that keeps only the text that is drawn on it.
class TextRecorder : public QPaintDevice, private QPaintEngine {
public:
    TextRecorder(const QWidget* widget, std::vector<PaintedText>& texts)
        : QPaintEngine(AllFeatures), widget_(widget), texts_(&texts) {}

    QPaintEngine* paintEngine() const override { return const_cast<TextRecorder*>(this); }

protected:
    int metric(PaintDeviceMetric metric) const override {
        if (metric == PdmDevicePixelRatio || metric == PdmDevicePixelRatioScaled)
            return metric == PdmDevicePixelRatio ? 1 : static_cast<int>(devicePixelRatioFScale());
        return metric == PdmWidth || metric == PdmHeight ? 10000 : widget_->logicalDpiX();
    }

private:
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawTextItem(const QPointF& at, const QTextItem& item) override {
        const double height = 0.72 * item.ascent();
        if (!item.text().trimmed().remove(QChar(0x2060)).isEmpty())
            texts_->push_back(
                {item.text(),
                 painter()->combinedTransform().mapRect(QRectF(at.x(), at.y() - height, item.width(), height)),
                 widget_});
    }

    const QWidget* widget_;
    std::vector<PaintedText>* texts_;
};

std::vector<PaintedText> textsIn(QWidget& top) {
    std::vector<PaintedText> texts;
    for (QWidget* widget : top.findChildren<QWidget*>() + QList{&top}) {
        if (!widget->isVisible() || widget->window() != top.window() || widget->size().isEmpty())
            continue;
        TextRecorder recorder(widget, texts);
        QCPPainter painter(&recorder);
        if (auto* plot = qobject_cast<QCustomPlot*>(widget))
            plot->toPainter(&painter);
        else
            widget->render(&painter, {}, {}, {});
    }
    return texts;
}

} // namespace

QStringList paintedTexts(QWidget& top) {
    QStringList texts;
    for (const PaintedText& painted : textsIn(top))
        texts.push_back(painted.text);
    return texts;
}

QStringList textFaults(QWidget& top) {
    QStringList faults;
    std::vector<PaintedText> inSight;
    for (PaintedText painted : textsIn(top)) {
        const QWidget* widget = painted.widget;
        const QString where = QString(" in %1 %2").arg(widget->metaObject()->className(), widget->objectName());
        const bool isMeant = painted.text == "…" || widget->property("text").toString().endsWith("…");
        if (painted.text.contains("…") && !isMeant)
            faults.push_back("shortened: " + painted.text + where);
        if (!QRectF(widget->rect()).adjusted(-1, -1, 4, 1).contains(painted.box))
            faults.push_back("cut off: " + painted.text + where);
        if (!widget->visibleRegion().contains(painted.box.center().toPoint()))
            continue; // scrolled away
        painted.box.translate(widget->mapTo(&top, QPoint()));
        for (const PaintedText& other : inSight)
            if (other.box.adjusted(1, 0, -1, 0).intersects(painted.box))
                faults.push_back("overprinted: " + other.text + " by " + painted.text + where);
        inSight.push_back(painted);
    }
    return faults;
}

} // namespace hotlab::test
