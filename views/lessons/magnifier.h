#pragma once

#include <QGraphicsView>

namespace hotlab {

/// Fills its area with one widget, drawn larger and still live. The widget is always laid out at about the same size,
/// so its type takes the same share of any screen.
class Magnifier : public QGraphicsView {
    Q_OBJECT
public:
    /// On 1280 x 720, reading type comes out at 21 pixels and the tiles' figures at 28.
    static constexpr QSize minContentSize{1024, 576};

    /// Takes the widget over.
    explicit Magnifier(QWidget* content);

signals:
    void magnified(double pixelsPerPoint);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void keepPopupsInside();

    QGraphicsProxyWidget* content_;
};

} // namespace hotlab
