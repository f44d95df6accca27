#pragma once

#include "tests/window/driver.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

class QFileDialog;

namespace hotlab::test {

/// Works whatever is on the screen at random, and never waits for a run. It finds widgets and actions by looking, so
/// new ones are tried too. The only files that it names are in a folder of its own.
class Monkey : public QObject {
public:
    Monkey(MainWindow* window, quint32 seed);

    /// Returns with every dialog closed. Throws if the open scenario stops being valid, if a lesson or a presentation
    /// alters the user's own work, if Save writes anything but the scenario that was last edited, or if a dialog does
    /// not close. Ends the program, naming the windows that are shown, if a step still waits after that.
    void play(int steps);

private:
    void tick();
    void fail(const std::exception_ptr& fault);
    void keepFaultOf(void (Monkey::*work)());
    void leave(QWidget* front);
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
    int stepsLeft_ = 0;
    int triesToLeave_ = 0;
    int busyAtLoopLevel_ = -1;
    bool saving_ = false;
    int saves_ = 0;
    QString namedForSave_;
    std::exception_ptr fault_;
};

} // namespace hotlab::test
