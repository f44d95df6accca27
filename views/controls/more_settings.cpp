#include "views/controls/more_settings.h"

#include "model/wording/deciding_settings.h"
#include "model/wording/no_effect.h"
#include "views/controls/change_editor.h"
#include "views/controls/main_controls.h"
#include "views/controls/setting_control.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {
namespace {

struct SettingGroup {
    std::string_view pointerStart;
    const char* heading;
};

/// In the order shown. A setting goes to the group with the longest start that fits it.
constexpr std::array<SettingGroup, 14> settingGroups{{
    {"", "What decides the result"},
    {"/workload/hot_keys/", "Hot keys"},
    {"/workload/", "All traffic"},
    {"/mitigations/salt/", "Salts"},
    {"/mitigations/bucket/", "Buckets"},
    {"/mitigations/cache/", "Cache"},
    {"/mitigations/", "Other mitigations"},
    {"/client/", "App servers and retries"},
    {"/cluster/", "Cluster"},
    {"/cluster/tombstones/", "Tombstones"},
    {"/cluster/auto_scaling/", "Auto scaling"},
    {"/cluster/index/", "Global index"},
    {"/cluster/prices/", "Prices"},
    {"/", "The run"},
}};

constexpr std::size_t hotKeysGroup = 1;

std::size_t groupOf(const Setting& setting) {
    if (isDeciding(setting))
        return 0;
    const auto fit = [&](const SettingGroup& group) {
        return setting.pointer.starts_with(group.pointerStart) ? group.pointerStart.size() : 0;
    };
    return static_cast<std::size_t>(std::ranges::max_element(settingGroups, {}, fit) - settingGroups.begin());
}

QString noteOn(const Field& field, const IdleSettings& idle) {
    QString note = qt(idle.noteOn(field));
    if (!field.setting->assumed)
        return note;
    return note.isEmpty() ? "an assumption, not a published figure" : "assumed; " + note;
}

} // namespace

MoreSettings::MoreSettings(Intents* intents)
    : intents_(intents), hotKeys_(new ChoiceBox), removeHotKey_(newButton("removeHotKey", "Remove")),
      changes_(new ChangeEditor(intents)) {
    setObjectName("moreSettings");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 8, 8, 8);
    column->setSpacing(16);
    for (const SettingGroup& group : settingGroups)
        groups_.push_back({addGroup(group.heading), {}});
    groups_[hotKeysGroup].box->layout()->addWidget(newHotKeyChooser());
    for (const Setting& setting : settingsTable()) {
        if (MainControls::holds(setting))
            continue;
        Group& group = groups_[groupOf(setting)];
        group.controls.push_back(new SettingControl({&setting}, intents));
        group.box->layout()->addWidget(group.controls.back());
    }
    addGroup("Changes during the run")->layout()->addWidget(changes_);
    column->addStretch();
}

QWidget* MoreSettings::addGroup(const QString& heading) {
    auto* box = new QWidget;
    auto* column = new QVBoxLayout(box);
    column->setContentsMargins({});
    column->setSpacing(7);
    column->addWidget(newSectionHeading(heading));
    layout()->addWidget(box);
    return box;
}

QWidget* MoreSettings::newHotKeyChooser() {
    auto* chooser = new QWidget;
    auto* row = new QHBoxLayout(chooser);
    row->setContentsMargins({});
    row->setSpacing(4);
    QPushButton* add = newButton("addHotKey", "Add");
    identify(hotKeys_, "hotKeyChoice", "Hot key");
    hotKeys_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    row->addWidget(hotKeys_, 1);
    row->addWidget(add);
    row->addWidget(removeHotKey_);
    const auto chosen = [this] { return static_cast<std::size_t>(hotKeys_->currentIndex()); };
    connect(hotKeys_, &QComboBox::activated, this, [this, chosen] { emit intents_->focusHotKey(chosen()); });
    connect(add, &QPushButton::clicked, intents_, &Intents::addHotKey);
    connect(removeHotKey_, &QPushButton::clicked, this, [this, chosen] { emit intents_->removeHotKey(chosen()); });
    return chooser;
}

void MoreSettings::showHotKeys(const Settings& settings, std::size_t hotKey) {
    QStringList names;
    for (const HotKey& key : settings.workload.hotKeys)
        names.push_back(qt(key.key));
    hotKeys_->setItems(names);
    hotKeys_->setCurrentIndex(static_cast<int>(hotKey));
    hotKeys_->setVisible(!names.isEmpty());
    removeHotKey_->setVisible(!names.isEmpty());
    for (SettingControl* control : groups_[hotKeysGroup].controls)
        if (control->field().hotKey != hotKey)
            control->setField({control->field().setting, hotKey});
}

void MoreSettings::showScenario(const Scenario& scenario, const Settings& settings, const IdleSettings& idle,
                                std::size_t hotKey) {
    showHotKeys(settings, hotKey);
    for (const Group& group : groups_) {
        bool used = &group == &groups_[hotKeysGroup];
        for (SettingControl* control : group.controls) {
            const Field& field = control->field();
            const bool applies = field.setting->appliesTo(settings) && field.existsIn(settings);
            control->setVisible(applies);
            if (!applies)
                continue;
            used = true;
            control->showValue(settings);
            control->showCaption(noteOn(field, idle));
        }
        group.box->setVisible(used);
    }
    changes_->parentWidget()->setVisible(!scenario.changes.empty());
    changes_->showScenario(scenario);
}

} // namespace hotlab
