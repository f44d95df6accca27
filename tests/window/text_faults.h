#pragma once

#include <QStringList>
#include <QWidget>

namespace hotlab::test {

/// Each piece of text that these widgets paint.
QStringList paintedTexts(QWidget& top);

/// Those that are shortened, reach out of their widget, or lie over another.
QStringList textFaults(QWidget& top);

} // namespace hotlab::test
