#include "views/panels/notice.h"

#include "views/style/widgets.h"

#include <QEvent>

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
    parent->installEventFilter(this);
}

void Notice::showMessage(const QString& message) {
    setText(message);
    fitToParent();
    raise();
    show();
    timer_.start();
}

void Notice::fitToParent() {
    ensurePolished();
    // Clear of the controls at the left, one of which may be in a drag.
    const int left = parentWidget()->width() * 3 / 10;
    const int room = parentWidget()->width() - left - 8;
    setGeometry(left, 8, room, std::max(heightForWidth(room), 44));
}

bool Notice::eventFilter(QObject* watched, QEvent* event) {
    if (watched == parent() && event->type() == QEvent::Resize)
        fitToParent();
    return QLabel::eventFilter(watched, event);
}

void Notice::mousePressEvent(QMouseEvent* /*event*/) {
    hide();
}

} // namespace hotlab
