#pragma once

#include "app/window/main_window.h"
#include "tests/support/suites.h"

#include <functional>

class QDialog;

namespace hotlab::test {

/// The real window, paused at 30 s, worked by mouse and key events. Each step returns once its result is drawn.
class Driver {
public:
    /// Settings are `POINTER=VALUE`.
    explicit Driver(const QStringList& settings = {}, const QString& preset = "viral-post");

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

    void click(const QString& name, const QString& part = {});
    void clickAt(QWidget* widget, QPoint point);
    void press(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void dragAlong(QWidget* widget, QPoint from, QPoint to);
    /// Drags a setting's slider to one of its stops.
    void drag(const QString& pointer, double value);
    void type(const QString& pointer, const QString& text);
    void typeInto(QWidget* field, const QString& text);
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

    /// Deals with the next dialog that opens.
    void onDialog(const std::function<void(QDialog*)>& answer);
    /// Types a path into the next file dialog.
    void onFileDialog(const QString& path);

private:
    QWidget* findWidget(const QString& name, const QString& part);

    std::unique_ptr<MainWindow> window_;
};

} // namespace hotlab::test
