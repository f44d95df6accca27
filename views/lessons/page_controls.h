#pragma once

#include "model/results/moment.h"
#include "model/wording/no_effect.h"
#include "views/intents.h"

#include <QWidget>

namespace hotlab {

class SettingControl;

/// The few controls that a page is about, highlighted. They edit the scenario as those in the sidebar do.
class PageControls : public QWidget {
public:
    PageControls(const std::vector<Field>& fields, Intents* intents, bool captions);

    /// The controls show the values that govern this time.
    void showScenario(const Scenario& scenario, double timeS);
    void showMoment(const Moment& moment);

private:
    std::vector<SettingControl*> controls_;
    IdleSettings idle_;
    bool captions_;
};

} // namespace hotlab
