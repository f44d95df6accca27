#include "app/window/messages.h"

#include "app/window/dialog_parts.h"
#include <QFileInfo>

namespace hotlab {
namespace {

QMessageBox* newPlainMessage(QWidget* window, QMessageBox::Icon icon, const QString& text,
                             const std::vector<Reply>& replies) {
    auto* box = new QMessageBox(icon, "Hotlab", text, QMessageBox::NoButton, frontmostOver(window));
    box->setTextFormat(Qt::PlainText);
    for (const Reply& reply : replies) {
        QPushButton* button = box->addButton(reply.button);
        if (!reply.text.isEmpty())
            button->setText(reply.text);
    }
    box->setDefaultButton(replies.front().button);
    return box;
}

} // namespace

void ask(QWidget* window, const QString& question, const std::vector<Reply>& replies,
         std::function<void(QMessageBox::StandardButton)> then) {
    QMessageBox* box = newPlainMessage(window, QMessageBox::Question, question, replies);
    openDialog(box, [box, then = std::move(then)](int) {
        then(box->clickedButton() ? box->standardButton(box->clickedButton()) : QMessageBox::Cancel);
    });
}

void confirm(QWidget* window, const QString& question, const std::vector<Reply>& replies,
             const std::function<void()>& then) {
    ask(window, question, replies, [then](QMessageBox::StandardButton answer) {
        if (answer != QMessageBox::Cancel)
            then();
    });
}

void warn(QWidget* window, const QString& message, std::function<void()> then) {
    openDialog(newPlainMessage(window, QMessageBox::Warning, message, {{QMessageBox::Ok}}),
               [then = std::move(then)](int) {
                   if (then)
                       then();
               });
}

void askToReplace(QWidget* window, const QStringList& paths, const std::function<void()>& then) {
    if (paths.isEmpty()) {
        then();
        return;
    }
    QStringList names;
    for (const QString& path : paths)
        names.push_back(QFileInfo(path).fileName());
    confirm(window, "Replace these files in " + QFileInfo(paths.front()).path() + "?\n\n" + names.join(", "),
            {{QMessageBox::Cancel}, {QMessageBox::Yes, "Replace"}}, then);
}

bool attempt(QWidget* window, const QString& failure, const std::function<void()>& action,
             std::function<void()> afterWarning) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        warn(window, failure + "\n\n" + QString::fromUtf8(error.what()), std::move(afterWarning));
        return false;
    }
}

} // namespace hotlab
