#include "views/style/prose.h"

namespace hotlab {

QLabel* newProse(const QString& objectName, const QString& text, const QFont& font, const char* look) {
    auto* label = new QLabel;
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(font);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // a long word must not widen the panel
    setLook(label, look);
    return label;
}

QLabel* newParagraph(const QString& objectName, const char* look) {
    QLabel* label = newProse(objectName, {}, fontOf(TextRole::Body), look);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    return label;
}

QFont largerFont(TextRole role, int pixels) {
    QFont font = fontOf(role);
    font.setPixelSize(font.pixelSize() + pixels);
    return font;
}

void retire(QWidget* widget) {
    if (!widget)
        return;
    widget->hide();
    widget->setParent(nullptr);
    widget->deleteLater();
}

} // namespace hotlab
