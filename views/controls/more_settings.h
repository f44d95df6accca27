#pragma once

#include "views/intents.h"

#include <QWidget>

class QPushButton;

namespace hotlab {

class ChangeEditor;
class ChoiceBox;
class IdleSettings;
class SettingControl;

/// Every setting that the main controls leave out and that applies to the kind, in groups.
class MoreSettings : public QWidget {
public:
    explicit MoreSettings(Intents* intents);
    void showScenario(const Scenario& scenario, const Settings& settings, const IdleSettings& idle, std::size_t hotKey);

private:
    struct Group {
        QWidget* box;
        std::vector<SettingControl*> controls;
    };
    QWidget* addGroup(const QString& heading);
    QWidget* newHotKeyChooser();
    void showHotKeys(const Settings& settings, std::size_t hotKey);

    Intents* intents_;
    std::vector<Group> groups_;
    ChoiceBox* hotKeys_;
    QPushButton* removeHotKey_;
    ChangeEditor* changes_;
};

} // namespace hotlab
