#pragma once

#include "views/drawing.h"

#include <QByteArray>

namespace hotlab {

/// A row for each frame of the run, with all that the plots draw, in UTF-8. A figure that does not exist is empty.
QByteArray seriesCsv(const Drawing& drawing);

} // namespace hotlab
