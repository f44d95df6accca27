#pragma once

#include <QMessageBox>
#include <functional>

// Message boxes. Their text is plain, since it names the user's files and keys.

namespace hotlab {

struct Reply {
    QMessageBox::StandardButton button;
    QString text = {}; // in place of the button's usual one
};

/// Enter gives the first reply, which must lose nothing. Escape and closing the box give Cancel, which must be one.
/// Returns at once, and gives `then` the reply.
void ask(QWidget* window, const QString& question, const std::vector<Reply>& replies,
         std::function<void(QMessageBox::StandardButton)> then);
/// The same with two replies. Calls `then` unless the user cancels.
void confirm(QWidget* window, const QString& question, const std::vector<Reply>& replies,
             const std::function<void()>& then);
/// Returns at once, and calls `then` when the user has closed the warning.
void warn(QWidget* window, const QString& message, std::function<void()> then = {});
/// Asks before these files of one folder are replaced. With no files, calls `then` at once.
void askToReplace(QWidget* window, const QStringList& paths, const std::function<void()>& then);

/// Returns whether `action` ended without throwing. If it threw, warns of the failure and its cause.
bool attempt(QWidget* window, const QString& failure, const std::function<void()>& action,
             std::function<void()> afterWarning = {});

} // namespace hotlab
