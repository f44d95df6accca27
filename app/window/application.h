#pragma once

namespace hotlab {

/// Before anything reads the user's settings.
void nameApplication();

/// Gives the QApplication its icon, style and font.
void dressApplication();

/// The offscreen platform warns of each thing that it cannot do to a window.
void dropPlatformWarnings();

} // namespace hotlab
