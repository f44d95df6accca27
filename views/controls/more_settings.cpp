#include "views/controls/more_settings.h"

#include "model/wording/deciding_settings.h"
#include "model/wording/no_effect.h"
#include "model/wording/vocabulary.h"
#include "views/controls/change_editor.h"
#include "views/controls/entry_chooser.h"
#include "views/controls/main_controls.h"
#include "views/controls/setting_control.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {
namespace {

struct SettingGroup {
    std::string_view pointerStart;
    const char* heading;
    std::optional<List> list = {};
};

/// In the order shown. A setting goes to the group with the longest start that fits it.
constexpr std::array<SettingGroup, 15> settingGroups{{
    {"/workload/key_prefix", "Families of keys", List::Families}, // first, since most of what follows is one family's
    {"", "What decides the result"},
    {"/workload/hot_keys/", "Hot keys", List::HotKeys},
    {"/workload/", "All traffic"},
    {"/mitigations/salt/", "Salts"},
    {"/mitigations/bucket/", "Buckets"},
    {"/mitigations/cache/", "Cache"},
    {"/mitigations/", "Other mitigations"},
    {"/client/", "App servers and retries"},
    {"/cluster/", "Cluster"},
    {"/cluster/tombstones/", "Tombstones"},
    {"/cluster/auto_scaling/", "Auto scaling"},
    {"/cluster/index/", "Global indexes", List::Indexes},
    {"/cluster/prices/", "Prices"},
    {"/", "The run"},
}};

std::size_t groupOf(const Setting& setting) {
    if (isDeciding(setting))
        return 1;
    const auto fit = [&](const SettingGroup& group) {
        return setting.pointer.starts_with(group.pointerStart) ? group.pointerStart.size() : 0;
    };
    return static_cast<std::size_t>(std::ranges::max_element(settingGroups, {}, fit) - settingGroups.begin());
}

QString noteOn(const Field& field, const Settings& settings, const IdleSettings& idle) {
    QString note = qt(idle.noteOn(field));
    if (field.setting->perFamily() && !field.setting->perHotKey() && settings.families.size() > 1)
        return "for " + qt(shortKey(field.ownerIn(settings))) + (note.isEmpty() ? "" : "; " + note);
    if (!field.setting->assumed)
        return note;
    return note.isEmpty() ? "an assumption, not a published figure" : "assumed; " + note;
}

} // namespace

MoreSettings::MoreSettings(Intents* intents) : changes_(new ChangeEditor(intents)) {
    setObjectName("moreSettings");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 8, 8, 8);
    column->setSpacing(16);
    for (const SettingGroup& kind : settingGroups) {
        Group& group = groups_.emplace_back(addGroup(kind.heading));
        if (kind.list) {
            group.chooser = new EntryChooser(*kind.list, intents);
            group.box->layout()->addWidget(group.chooser);
        }
    }
    for (const Setting& setting : settingsTable()) {
        if (MainControls::holds(setting))
            continue;
        Group& group = groups_[groupOf(setting)];
        group.controls.push_back(new SettingControl({&setting}, intents));
        group.box->layout()->addWidget(group.controls.back());
    }
    addGroup("Changes during the run").box->layout()->addWidget(changes_);
    column->addStretch();
}

MoreSettings::Group MoreSettings::addGroup(const QString& heading) {
    auto* box = new QWidget;
    auto* column = new QVBoxLayout(box);
    column->setContentsMargins({});
    column->setSpacing(7);
    column->addWidget(newSectionHeading(heading));
    layout()->addWidget(box);
    return {box};
}

void MoreSettings::showScenario(const Scenario& scenario, const Settings& settings, const IdleSettings& idle,
                                Subscripts followed) {
    for (const Group& group : groups_) {
        bool used = false;
        for (SettingControl* control : group.controls) {
            const Field field = control->field().movedTo(followed);
            if (field != control->field())
                control->setField(field);
            used = used || field.setting->appliesTo(settings);
            const bool applies = field.setting->appliesTo(settings) && field.existsIn(settings);
            control->setVisible(applies);
            if (!applies)
                continue;
            control->showValue(settings);
            control->showCaption(noteOn(field, settings, idle));
        }
        group.box->setVisible(used);
        if (group.chooser != nullptr)
            group.chooser->showSettings(settings, followed);
    }
    changes_->parentWidget()->setVisible(!scenario.changes.empty());
    changes_->showScenario(scenario);
}

} // namespace hotlab
