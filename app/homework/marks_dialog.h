#pragma once

#include "model/lesson/marking.h"

#include <functional>

class QDialog;
class QWidget;

namespace hotlab {

/// A line for each student with their total, which opens to show each page.
QDialog* newMarksDialog(const std::vector<Mark>& marks, const std::function<void()>& exportAsked, QWidget* window);

} // namespace hotlab
