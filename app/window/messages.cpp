#include "app/window/messages.h"

#include <QPushButton>

namespace hotlab {
namespace {

QMessageBox::StandardButton showPlainMessage(QWidget* window, QMessageBox::Icon icon, const QString& text,
                                             const std::vector<Reply>& replies) {
    QMessageBox box(icon, "Hotlab", text, QMessageBox::NoButton, window);
    box.setTextFormat(Qt::PlainText);
    for (const Reply& reply : replies) {
        QPushButton* button = box.addButton(reply.button);
        if (!reply.text.isEmpty())
            button->setText(reply.text);
    }
    box.setDefaultButton(replies.front().button);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

QMessageBox::StandardButton ask(QWidget* window, const QString& question, const std::vector<Reply>& replies) {
    return showPlainMessage(window, QMessageBox::Question, question, replies);
}

void warn(QWidget* window, const QString& message) {
    showPlainMessage(window, QMessageBox::Warning, message, {{QMessageBox::Ok}});
}

} // namespace hotlab
