#include "views/style/pictures.h"

#include "views/style/theme.h"

#include <QBuffer>
#include <QPdfWriter>
#include <qcustomplot.h>

namespace hotlab {

QByteArray pictureOf(PictureFormat format, QSize size, const std::function<void(QCPPainter&)>& draw) {
    const auto paint = [&](QPaintDevice& device, double scale) {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized);
        painter.setMode(QCPPainter::pmNonCosmetic);
        painter.setRenderHint(QPainter::LosslessImageRendering); // JPEG would smear a hot row over its neighbours
        painter.scale(scale, scale);
        painter.fillRect(QRect({}, size), theme().card);
        draw(painter);
    };
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    if (format == PictureFormat::Png) {
        QImage image(size * 2, QImage::Format_RGB32);
        paint(image, 2);
        image.save(&file, "PNG");
    } else {
        QPdfWriter pdf(&file);
        pdf.setCreator("Hotlab");
        pdf.setResolution(72);
        pdf.setPageSize(QPageSize(size, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paint(pdf, 1);
    }
    return file.data();
}

QByteArray pictureOf(PictureFormat format, QCustomPlot& plot) {
    return pictureOf(format, plot.size(), [&](QCPPainter& painter) { plot.toPainter(&painter); });
}

QByteArray pngOf(QWidget& widget) {
    QBuffer png;
    widget.grab().save(&png, "PNG");
    return png.data();
}

} // namespace hotlab
