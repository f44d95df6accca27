#pragma once

namespace hotlab {

class MainWindow;

/// The window is one canvas, in which a test would find nothing. This lets it ask what is shown, and where.
void answerProbes(MainWindow* window);

} // namespace hotlab
