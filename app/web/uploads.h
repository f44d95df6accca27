#pragma once

class QWidget;

namespace hotlab {

/// Takes the files that the user picks, or drops on the page. The page has put them in the working folder, so a path is
/// only a name, and messages show no more than that.
void receiveUploads(QWidget* window);

} // namespace hotlab
