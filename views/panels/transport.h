#pragma once

#include "views/intents.h"

#include <QWidget>

class QPushButton;

namespace hotlab {

class ChoiceBox;
class PlainLabel;
class Scrubber;

/// Play and pause, the timeline, the time and the speed.
class Transport : public QWidget {
public:
    explicit Transport(Intents* intents);
    /// Adds the choice of when edits apply.
    void addEditModes();
    void showEditMode(EditMode mode);

    void showScenario(const Scenario& scenario);
    void showPlayhead(double timeS);
    /// Speeds are multiples of real time.
    void showPlayback(bool playing, double speed, double usualSpeed);

private:
    Intents* intents_;
    QPushButton* play_;
    Scrubber* scrubber_;
    PlainLabel* time_;
    ChoiceBox* speed_;
    ChoiceBox* modes_ = nullptr;
    double usualSpeed_ = 1;
};

} // namespace hotlab
