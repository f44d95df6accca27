#include "views/controls/more_settings.h"

#include "model/scenario/edits.h"
#include "model/wording/deciding_settings.h"
#include "model/wording/no_effect.h"
#include "model/wording/vocabulary.h"
#include "views/controls/setting_control.h"
#include "views/controls/slider_stops.h"
#include "views/panels/scrubber.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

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

/// Whether a setting has its only control in the sidebar itself.
bool isMainControl(const Setting& setting) {
    const Setting& kinds = *fieldAt(kindPointer).setting;
    for (std::size_t kind = 0; kind < kinds.choices.size(); ++kind)
        if (vocabularyOf(static_cast<Kind>(kind)).sizePointer == setting.pointer)
            return true;
    return setting.pointer == skewPointer || setting.pointer == kindPointer || isMitigationSlider(setting.pointer);
}

QString noteOn(const Field& field, const Settings& settings, const IdleSettings& idle) {
    QString note = qt(idle.noteOn(field));
    if (field.setting->perFamily() && !field.setting->perHotKey() && settings.families.size() > 1)
        return "for " + qt(shortKey(field.ownerIn(settings))) + (note.isEmpty() ? "" : "; " + note);
    if (!field.setting->assumed)
        return note;
    return note.isEmpty() ? "an assumption, not a published figure" : "assumed; " + note;
}

struct ListWords {
    const char* choice; // object names
    const char* entry;
    const char* label;
};

const ListWords& wordsFor(List list) {
    static constexpr std::array<ListWords, 3> inOrderOfList{{{"familyChoice", "Family", "Family"},
                                                             {"hotKeyChoice", "HotKey", "Hot key"},
                                                             {"indexChoice", "Index", "Index"}}};
    return inOrderOfList.at(static_cast<std::size_t>(list));
}

std::string nameOfEntry(const Settings& settings, List list, ListIndexes at) {
    if (list == List::Indexes)
        return capitalized(indexName(settings.cluster, at.index));
    return list == List::Families ? familyName(settings, at.family) : sourceAt(settings, at).name();
}

} // namespace

/// Picks the family, the hot key or the index whose settings are shown, and adds and removes them.
class EntryChooser : public QWidget {
public:
    EntryChooser(List list, Intents* intents) : list_(list) {
        const ListWords& words = wordsFor(list);
        identify(choice_, words.choice, words.label);
        choice_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        connect(choice_, &QComboBox::activated, this, [this, intents](int entry) {
            emit intents->follow(withEntry(followed_, list_, static_cast<std::size_t>(entry)));
        });
        remove_ = newButton(QString("remove") + words.entry, "Remove", "", [=] { emit intents->removeEntry(list); });
        QPushButton* add = newButton(QString("add") + words.entry, "Add", "", [=] { emit intents->addEntry(list); });
        // Add is last, so that Remove does not appear under a pointer that has just added.
        setLayout(newRow({{choice_, 1}, remove_, add}, {.margins = {}, .spacing = 4}));
    }

    void showSettings(const Settings& settings, ListIndexes followed) {
        followed_ = followed;
        QStringList names;
        for (std::size_t entry = 0; entry < sizeOf(settings, list_, followed); ++entry)
            names.push_back(qt(nameOfEntry(settings, list_, withEntry(followed, list_, entry))));
        choice_->setItems(names);
        choice_->setCurrentIndex(static_cast<int>(entryOf(followed, list_)));
        choice_->setVisible(!names.isEmpty());
        const bool mayGoAlone =
            list_ == List::HotKeys || (list_ == List::Indexes && settings.cluster.indexes[0].key != IndexKey::None);
        remove_->setVisible(names.size() > (mayGoAlone ? 0 : 1));
    }

private:
    List list_;
    ListIndexes followed_;
    ChoiceBox* choice_ = new ChoiceBox;
    QPushButton* remove_;
};

/// A change's exact time and the length of its ramp.
class ChangeEditor : public QWidget {
public:
    explicit ChangeEditor(Intents* intents) : intents_(intents) {
        identify(choice_, "changeChoice", "Change");
        connect(choice_, &QComboBox::activated, this, &ChangeEditor::showChosen);
        QLayout* at = newTimeRow(at_, "changeAt", "Starts at", &Change::atS);
        QLayout* ramp = newTimeRow(ramp_, "changeRamp", "Ramps over", &Change::rampS);
        QPushButton* remove =
            newButton("removeChange", "Delete this change", "", [this] { emit intents_->removeChange(chosen()); });
        setLayout(newColumn({choice_, sets_, at, ramp, remove}, {.margins = {}}));
    }

    void showScenario(const Scenario& scenario) {
        if (scenario == scenario_)
            return;
        const bool added = scenario.changes.size() > scenario_.changes.size();
        scenario_ = scenario;
        const int before = choice_->currentIndex();
        QStringList titles;
        for (const Change& change : scenario.changes)
            titles.push_back(changeText(scenario.start, change).section('\n', 0, 1).replace('\n', ": "));
        choice_->setItems(titles);
        choice_->setCurrentIndex(added ? choice_->count() - 1 : std::min(before, choice_->count() - 1));
        showChosen();
    }

private:
    std::size_t chosen() const { return static_cast<std::size_t>(choice_->currentIndex()); }

    QLayout* newTimeRow(ValueField* field, const QString& name, const QString& label, double Change::*member) {
        identify(field, name, label);
        field->setFixedWidth(80);
        connect(field, &ValueField::typed, this, [this, label, member](const QString& text) {
            const std::optional<double> seconds = parseQuantity(text.toStdString(), Unit::Seconds);
            if (!seconds) {
                emit intents_->refuse(label + ": must be a time, such as 30 s or 2 min");
            } else if (chosen() < scenario_.changes.size()) {
                Change change = scenario_.changes[chosen()];
                change.*member = *seconds;
                emit intents_->timeChange(chosen(), change.atS, change.rampS);
            }
        });
        return newRow({{newPlainLabel("", label, TextRole::Body), 1}, field});
    }

    void showChosen() {
        if (chosen() >= scenario_.changes.size())
            return;
        const Change& change = scenario_.changes[chosen()];
        sets_->setText(changeText(scenario_.start, change).section('\n', 1));
        sets_->setLines(static_cast<int>(std::clamp<std::size_t>(change.set.size(), 2, 12)));
        at_->showValue(qt(formatQuantity(change.atS, Unit::Seconds)));
        ramp_->showValue(qt(formatQuantity(change.rampS, Unit::Seconds)));
    }

    Intents* intents_;
    ChoiceBox* choice_ = new ChoiceBox;
    PlainLabel* sets_ = new PlainLabel(TextRole::Small, "muted", 2);
    ValueField* at_ = new ValueField;
    ValueField* ramp_ = new ValueField;
    Scenario scenario_;
};

MoreSettings::MoreSettings(Intents* intents) : changes_(new ChangeEditor(intents)) {
    setObjectName("moreSettings");
    QBoxLayout* column = newColumn({}, {.margins = {0, 8, 8, 8}, .spacing = 16});
    setLayout(column);
    const auto addBox = [column](const char* heading) {
        QWidget* box = newPanel(newColumn({newSectionHeading(heading)}, {.margins = {}, .spacing = 7}));
        column->addWidget(box);
        return box;
    };
    for (const SettingGroup& kind : settingGroups) {
        Group& group = groups_.emplace_back(Group{addBox(kind.heading)});
        if (kind.list) {
            group.chooser = new EntryChooser(*kind.list, intents);
            group.box->layout()->addWidget(group.chooser);
        }
    }
    for (const Setting& setting : settingsTable()) {
        if (isMainControl(setting))
            continue;
        Group& group = groups_[groupOf(setting)];
        group.controls.push_back(new SettingControl({&setting}, intents));
        group.box->layout()->addWidget(group.controls.back());
    }
    addBox("Changes during the run")->layout()->addWidget(changes_);
    column->addStretch();
}

void MoreSettings::showScenario(const Scenario& scenario, const Settings& settings, const IdleSettings& idle,
                                ListIndexes followed) {
    for (const Group& group : groups_) {
        bool used = false;
        for (SettingControl* control : group.controls) {
            const Field field = control->field().movedTo(followed);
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
