#pragma once

#include "views/intents.h"

#include <QWidget>

namespace hotlab {

class ChangeEditor;
class EntryChooser;
class IdleSettings;
class SettingControl;

/// Every setting that the main controls leave out and that applies to the kind, in groups.
class MoreSettings : public QWidget {
public:
    explicit MoreSettings(Intents* intents);
    void showScenario(const Scenario& scenario, const Settings& settings, const IdleSettings& idle,
                      ListIndexes followed);

private:
    struct Group {
        QWidget* box;
        EntryChooser* chooser = nullptr;
        std::vector<SettingControl*> controls = {};
    };

    std::vector<Group> groups_;
    ChangeEditor* changes_;
};

} // namespace hotlab
