#pragma once

#include "views/intents.h"

#include <QWidget>

namespace hotlab {

class ChoiceBox;
class PlainLabel;
class ValueField;

/// "At 30 s, over 5 s", then a line for each setting.
QString changeText(const Settings& start, const Change& change);

/// A change's exact time and the length of its ramp.
class ChangeEditor : public QWidget {
public:
    explicit ChangeEditor(Intents* intents);
    void showScenario(const Scenario& scenario);

private:
    ValueField* addField(const QString& name, const QString& label, double Change::*member);
    void showChosen();
    std::size_t chosen() const;

    Intents* intents_;
    ChoiceBox* choice_;
    PlainLabel* sets_;
    ValueField* at_ = nullptr;
    ValueField* ramp_ = nullptr;
    Scenario scenario_;
};

} // namespace hotlab
