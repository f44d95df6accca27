#pragma once

#include "views/intents.h"

#include <QDialog>
#include <array>

class QLabel;
class QVBoxLayout;

namespace hotlab {

class SettingControl;

/// Asks for a system and the few values that decide its result. The rest comes from that system's template.
class NewDialog : public QDialog {
public:
    explicit NewDialog(QWidget* window);

    /// Always valid.
    const Scenario& scenario() const { return scenario_; }

private:
    void setValue(const Field& field, const Value& value);
    void showSettings();

    Intents intents_;
    Scenario scenario_;
    std::vector<std::pair<Field, Value>> traffic_; // what the user has said of it, which outlasts a change of system
    SettingControl* kind_;
    std::array<QVBoxLayout*, 2> columns_; // of the traffic, and of the cluster
    std::vector<SettingControl*> controls_;
    QLabel* problem_;
};

} // namespace hotlab
