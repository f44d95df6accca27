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

    /// Returns with every dialog closed. Throws InputError if the open scenario stops being valid.
    void play(int steps);

private:
    void tick();
    void act();
    void useWidget(QWidget* top);
    void drag(QWindow* window, QPoint from, QPoint to);
    void type(QWidget* field);
    void pressKey(QWindow* window);
    void triggerAction();
    void switchKind();
    void answerFileDialog(QFileDialog* dialog);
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
    int busyAtLoopLevel_ = -1;
    std::exception_ptr fault_;
};

} // namespace hotlab::test
