#pragma once

#include "model/advice/advisor.h"
#include "model/advice/unknown_data.h"

#include <functional>

class QLabel;
class QString;
class QWidget;

// The parts of the dialog that suggests a fix.

namespace hotlab {

/// One fix: what to do, what it rests on, and its price and headroom as a row of figures that line up from card to
/// card. `rank` counts from 1.
QWidget* newFixCard(const Fix& fix, int rank, const std::function<void()>& apply);

/// Asks what some keys hold: the question, over a button for each answer.
QWidget* newQuestionCard(QLabel* question, const std::function<void(Data)>& answered);

/// The most that a fix may cost, as a row of fields that edit `bounds`. An empty one bounds nothing. Dollars stand in
/// the place of servers where capacity is billed by the unit.
QWidget* newBoundsEditor(Bounds& bounds, bool billedByUnit, const std::function<void()>& changed,
                         const std::function<void(const QString& message)>& refused);

} // namespace hotlab
