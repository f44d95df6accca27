#pragma once

#include "views/plots/plot_picture.h"

// What the window and the commands both write. Each file is replaced atomically.

namespace hotlab {

/// The files that savePresets would replace with something else.
QStringList filesInTheWayOfPresets(const QString& folder);
/// NAME.json for each preset. Makes the folder if it is missing. Throws std::runtime_error.
void savePresets(const QString& folder);

/// By the path's ending. Throws InputError for any other.
PictureFormat pictureFormatOf(const QString& path);

/// Throws InputError for an unknown plot.
void savePlot(const QString& path, const PlottedRuns& runs, const QString& id, QSize size = usualPlotSize);

} // namespace hotlab
