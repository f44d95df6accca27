#pragma once

#include "tests/window/driver.h"
#include "tests/window/loop_watch.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

class QFileDialog;

namespace hotlab::test {

/// Works whatever is on the screen at random, and never waits for a run. It finds widgets and actions by looking, so
/// new ones are tried too. The only files that it names are in a folder of its own.
class Monkey {
public:
    Monkey(MainWindow* window, quint32 seed);

    /// Returns with every dialog closed. Throws if the open scenario stops being valid, if a lesson or a presentation
    /// alters the user's own work, if Save writes anything but the scenario that was last edited, if a dialog does not
    /// close, or if one waits in an event loop of its own.
    void play(int steps);

private:
    void leaveDialogs(const std::function<void(QWidget*)>& leave);
    void step();
    void act();
    void saveAndCheck();
    void helpToSave(QWidget* dialog);
    void useWidget(QWidget* top);
    void drag(QWindow* window, QPoint from, QPoint to);
    void type(QWidget* field);
    void pressKey(QWindow* window);
    void triggerAction();
    void switchKind();
    void answerFileDialog(QFileDialog* dialog);
    static void giveName(QFileDialog* dialog, const QString& path);
    QPoint pointIn(const QWidget* widget);
    bool oneIn(int times) { return random_.bounded(times) == 0; }
    template <typename List>
    auto anyOf(const List& list) {
        return list[random_.bounded(static_cast<int>(list.size()))];
    }

    MainWindow* window_;
    QRandomGenerator random_;
    QTemporaryDir folder_;
    LoopWatch loops_;
    int steps_ = 0;
    int saves_ = 0;
    QString namedForSave_;
};

} // namespace hotlab::test
