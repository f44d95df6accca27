#pragma once

#include "views/drawing.h"

#include <QByteArray>

namespace hotlab {

/// A row for each frame of the run, in UTF-8: all that the plots draw, without their noise, and then what the run
/// report is made of. A figure that does not exist is empty.
QByteArray seriesCsv(const Drawing& plotted);

} // namespace hotlab
