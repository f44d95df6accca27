#pragma once

#include "app/links/link.h"

#include <functional>

class QWidget;

namespace hotlab {

class FileActions;
class LessonController;

/// Opens what a link's fragment names, after the question about unsaved edits, or says why it cannot.
void openLink(const QString& fragment, FileActions* files, LessonController* lessons, QWidget* window);

/// Gives `then` the address that links start with. A browser knows it, and the desktop asks.
void findSiteAddress(QWidget* window, const std::function<void(const QString&)>& then);

} // namespace hotlab
