#include "views/style/pictures.h"

#include "views/style/theme.h"

#include <QBuffer>
#include <QPdfWriter>
#include <qcustomplot.h>

namespace hotlab {
namespace {

void paintOnCard(QPaintDevice& device, double scale, QSize size, const std::function<void(QCPPainter&)>& draw) {
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.setRenderHint(QPainter::LosslessImageRendering); // JPEG would smear a hot row over its neighbours
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, size), theme().card);
    draw(painter);
}

} // namespace

QImage imageOf(QSize size, const std::function<void(QCPPainter&)>& draw) {
    QImage image(size * 2, QImage::Format_RGB32);
    paintOnCard(image, 2, size, draw);
    return image;
}

QByteArray pictureOf(PictureFormat format, QSize size, const std::function<void(QCPPainter&)>& draw) {
    if (format == PictureFormat::Png)
        return pngOf(imageOf(size, draw));
    return pdfWrittenBy(72, [&](QPdfWriter& pdf) {
        pdf.setPageSize(QPageSize(size, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintOnCard(pdf, 1, size, draw);
    });
}

QByteArray pdfWrittenBy(int dotsPerInch, const std::function<void(QPdfWriter&)>& write) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&file);
    pdf.setCreator("Hotlab");
    pdf.setResolution(dotsPerInch);
    write(pdf);
    return file.data();
}

QByteArray pictureOf(PictureFormat format, QCustomPlot& plot) {
    return pictureOf(format, plot.size(), [&](QCPPainter& painter) { plot.toPainter(&painter); });
}

void paintWidget(QWidget& widget, QCPPainter& painter) {
    std::vector<QWidget*> ahead{&widget};
    while (!ahead.empty()) {
        QWidget* part = ahead.back();
        ahead.pop_back();
        painter.save();
        for (const QWidget* around = part; around != &widget; around = around->parentWidget())
            painter.setClipRect(QRect(around->mapTo(&widget, QPoint()), around->size()), Qt::IntersectClip);
        painter.translate(part->mapTo(&widget, QPoint()));
        if (auto* plot = qobject_cast<QCustomPlot*>(part))
            plot->toPainter(&painter, plot->width(), plot->height()); // on the screen it copies a pixmap
        else
            part->render(&painter, {}, {}, {});
        painter.restore();
        const QList<QWidget*> children = part->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        std::copy_if(children.rbegin(), children.rend(), std::back_inserter(ahead),
                     [](const QWidget* child) { return child->isVisible() && !child->isWindow(); });
    }
}

QByteArray pngOf(const QImage& image) {
    QBuffer png;
    image.save(&png, "PNG");
    return png.data();
}

QByteArray pngOf(QWidget& widget) {
    return pngOf(widget.grab().toImage());
}

} // namespace hotlab
