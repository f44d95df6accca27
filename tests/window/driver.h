#pragma once

#include "app/window/main_window.h"
#include "tests/support/suites.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <functional>

namespace hotlab::test {

/// The real window, paused at 30 s, worked by mouse and key events. Each step returns once its result is drawn.
class Driver {
public:
    /// Settings are `POINTER=VALUE`. Recovery copies go to a folder of its own unless one is given, and what is left
    /// there is offered at the first step. A driver that ends without closing its window ends as a kill does.
    explicit Driver(const QStringList& settings = {}, const QString& preset = "viral-post",
                    const QString& recoveryFolder = {});

    MainWindow& window() { return *window_; }
    const Scenario& scenario() { return window_->lab()->scenario(); }

    /// Throws if there is no such widget.
    template <typename Widget = QWidget>
    Widget* find(const QString& name, const QString& part = {}) {
        auto* found = qobject_cast<Widget*>(findWidget(name, part));
        if (!found)
            throw std::runtime_error("no widget " + name.toStdString() + " " + part.toStdString());
        return found;
    }

    /// A tool with no button is picked from the menu.
    void click(const QString& name, const QString& part = {});
    void clickAt(QWidget* widget, QPoint point);
    void press(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Ctrl and a key, to whatever has the focus.
    void shortcut(Qt::Key key, Qt::KeyboardModifiers others = {});
    void dragAlong(QWidget* widget, QPoint from, QPoint to);
    /// Drags a setting's slider to one of its stops.
    void drag(const QString& pointer, double value);
    void type(const QString& pointer, const QString& text);
    void typeInto(QWidget* field, const QString& text);
    /// Leaves the text in the field, with no Enter.
    void startTyping(QWidget* field, const QString& text);
    /// Picks from a combo box's list.
    void choose(QWidget* box, const QString& text);
    void seek(double timeS);
    /// Opens a button's menu and goes down its items, each known by its object name or the end of its text.
    void pickFromMenu(const QString& button, const QStringList& items);
    QString tipAt(QWidget* widget, QPoint point);

    QString text(const QString& name, const QString& part = {});
    /// The number that a tile's value starts with.
    double figure(const QString& tile);
    QString verdict();

    /// What ends each step: waits for the picture and for any progress dialog, and gives the answers that are due. A
    /// dialog with no answer stays open, for the next steps to work on.
    void settle();
    /// Deals with the next dialog that opens, other than a progress dialog.
    void onDialog(const std::function<void(QDialog*)>& answer);
    /// Types a path into the next file dialog.
    void onFileDialog(const QString& path);
    /// Presses a button of the next message box, and keeps the box's text if that is plain text.
    void onMessage(QMessageBox::StandardButton button, QString& text);
    void saveAs(const QString& path);
    /// Asks the window to close, and returns whether it has, once any question is answered.
    bool close();

private:
    QWidget* findWidget(const QString& name, const QString& part);
    void watchForDialog();
    /// Returns whether there was both a dialog and an answer for it.
    bool answerDialog();

    QList<std::function<void(QDialog*)>> answers_;
    QDialog* beingAnswered_ = nullptr;
    QTemporaryDir recoveryFolder_;
    std::unique_ptr<MainWindow> window_;
};

} // namespace hotlab::test
