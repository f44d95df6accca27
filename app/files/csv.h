#pragma once

#include <QString>

// Fields of CSV as RFC 4180 has them, to be joined with commas.

namespace hotlab {

/// Text that a spreadsheet would take for a formula, such as `=1+1`, gets a leading apostrophe.
QString csvText(QString text);

/// Ten significant digits, with a point whatever the locale.
QString csvNumber(double value);

} // namespace hotlab
