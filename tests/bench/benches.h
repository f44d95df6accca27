#pragma once

#include "model/scenario/scenario.h"

#include <QString>

// Each benchmark prints its own table. docs/performance.md has the figures.

namespace hotlab {

void benchSlider(const QString& shards);
void benchFlow();
void benchEventsInTheWindow();
void benchEngine();
void benchOrdinaryWork();
void benchAdvice();
void benchLongLogs();
void benchCurves();
/// On the scenarios of this seed and the next few.
void benchDrawnCommands(unsigned firstSeed);
void benchDrawnWindows(unsigned firstSeed);
/// Starts this program again for each scenario, to do `reportFirstPicture`.
void benchProcesses();
void reportFirstPicture(const QString& source);

/// Medians over some moves of N in one drag, at 1600 x 900.
struct Drag {
    double toNextStopMs = 0; // which was run ahead, as far as the time between two moves allowed
    double jumpMs = 0;       // to another stop
    double toWholeRunMs = 0; // from the end of the drag; timed once
    double repaintMs = 0;    // of the whole window, with no new run
};
Drag dragOf(const Scenario& scenario, int moves);
void printDrag(std::string_view title, const Drag& drag);

/// The longest time in the window's work on a scenario for which a newer edit could not stop it.
double longestDeafMs(const Scenario& scenario);

} // namespace hotlab
