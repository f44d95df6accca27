#pragma once

#include "views/intents.h"

#include <QWidget>

class QPushButton;

namespace hotlab {

class ChoiceBox;
class PlainLabel;
class Scrubber;

/// Play and pause, the timeline, the time and the speed. Its timeline lines up with the plots above it.
class Transport : public QWidget {
public:
    explicit Transport(Intents* intents);
    void showScenario(const Scenario& scenario);
    void showPlayhead(double timeS);
    /// Speeds are multiples of real time.
    void showPlayback(bool playing, double speed, double usualSpeed);

private:
    QPushButton* play_;
    Scrubber* scrubber_;
    PlainLabel* time_;
    ChoiceBox* speed_;
    double usualSpeed_ = 1;
};

} // namespace hotlab
