#include "views/panels/notice.h"

#include "views/style/widgets.h"

namespace hotlab {

Notice::Notice(QWidget* parent) : QLabel(parent) {
    setObjectName("notice");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setFont(fontOf(TextRole::Body));
    setLook(this, "notice");
    hide();
    timer_.setSingleShot(true);
    timer_.setInterval(std::chrono::seconds(10));
    connect(&timer_, &QTimer::timeout, this, &QWidget::hide);
}

void Notice::showMessage(const QString& message) {
    setText(message);
    ensurePolished();
    setGeometry(0, 0, parentWidget()->width(), std::max(heightForWidth(parentWidget()->width()), 50));
    raise();
    show();
    timer_.start();
}

void Notice::mousePressEvent(QMouseEvent* /*event*/) {
    hide();
}

} // namespace hotlab
