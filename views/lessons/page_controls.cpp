#include "views/lessons/page_controls.h"

#include "model/scenario/edits.h"
#include "model/systems/system.h"
#include "model/wording/captions.h"
#include "model/wording/vocabulary.h"
#include "views/controls/setting_control.h"
#include "views/controls/slider_stops.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {

PageControls::PageControls(const std::vector<Field>& fields, Intents* intents, bool captions) : captions_(captions) {
    identify(this, "pageControls", "This step's controls");
    setLook(this, "lit");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(9, 6, 9, 6);
    column->setSpacing(captions ? 4 : 2);
    for (const Field& field : fields) {
        // A slider's caption keeps its room, or the slider would move under a drag.
        const bool previewed = std::ranges::count(mitigationSliders, field.setting->pointer) > 0 ||
                               field.setting->pointer == Vocabulary().sizePointer;
        const int captionLines = field.setting->pointer.ends_with("/salt/n") ? 3 : 2;
        controls_.push_back(
            new SettingControl(field, intents, captions && field.setting->isNumber() ? captionLines : 0, previewed));
        column->addWidget(controls_.back());
    }
}

void PageControls::showScenario(const Scenario& scenario, double timeS) {
    idle_ = IdleSettings(scenario);
    const Settings settings = governingSettings(scenario, timeS);
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    for (SettingControl* control : controls_) {
        const Field& field = control->field();
        control->setEnabled(field.existsIn(settings));
        if (!field.existsIn(settings))
            continue;
        control->showValue(settings);
        constexpr std::size_t longestLabelWithKey = 17;
        const std::string owner = field.ownerIn(settings);
        if (!owner.empty() && !field.setting->pointer.ends_with("hot_keys/*/key") &&
            (hotKeyCount(settings) > 1 || field.setting->label.size() <= longestLabelWithKey))
            control->setLabel(qt(field.setting->label) + ", " + qt(shortKey(owner)));
        else if (field.setting->pointer == words.sizePointer)
            control->setLabel(qt(capitalized(words.shards)));
    }
}

void PageControls::showMoment(const Moment& moment) {
    for (SettingControl* control : controls_)
        if (const Field& field = control->field(); captions_ && field.setting->isNumber() &&
                                                   field.existsIn(moment.settings) &&
                                                   field.setting->appliesTo(moment.settings))
            control->showCaption(qt(captionOf(field, moment, idle_)));
}

} // namespace hotlab
