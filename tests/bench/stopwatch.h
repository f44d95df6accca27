#pragma once

#include <QElapsedTimer>

namespace hotlab {

template <typename Action>
double millisecondsOf(Action action) {
    QElapsedTimer clock;
    clock.start();
    action();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

} // namespace hotlab
