#include "app/window/dialog_parts.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"
#include "model/base/input_error.h"
#include "model/systems/system.h"
#include "model/systems/validation.h"
#include "model/wording/deciding_settings.h"
#include "model/wording/vocabulary.h"
#include "views/controls/setting_control.h"
#include "views/controls/slider_stops.h"
#include "views/intents.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QDialog>

namespace hotlab {
namespace {

bool isOfCluster(const Field& field) {
    return field.setting->pointer.starts_with("/cluster/");
}

QString labelInNew(const Field& field, const Settings& settings) {
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    if (field.setting->pointer == words.sizePointer)
        return qt(capitalized(words.shards));
    if (!field.setting->perHotKey())
        return qt(field.setting->label);
    return field.setting->pointer.ends_with("/key") ? "Busiest key" : qt(field.setting->label) + " of that key";
}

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
    QLayout* clusterColumn_ = new QVBoxLayout;
    QLayout* trafficColumn_ = new QVBoxLayout;
    std::vector<SettingControl*> controls_;
    QLabel* problem_;
};

NewDialog::NewDialog(QWidget* window)
    : QDialog(window), scenario_(templateOf(Kind::DynamoDb)),
      kind_(new SettingControl(fieldAt(kindPointer), &intents_)), problem_(newParagraph("problem", "hot")) {
    dressDialog(this, "newDialog", "A new scenario");
    kind_->setLabel("System");

    QWidget* cluster =
        newPanel(newColumn({newSectionHeading("Your cluster"), kind_, clusterColumn_, SpareSpace{}}), "card");
    QWidget* traffic = newPanel(newColumn({newSectionHeading("Its traffic"), trafficColumn_, SpareSpace{}}), "card");
    for (QWidget* card : {cluster, traffic})
        card->setMinimumSize(330, 380);
    QPushButton* create = newDialogButton("create", "Create", "primary", [this] {
        problem_->clear();
        ValueField::enterTypedText();
        if (problem_->text().isEmpty())
            accept();
    });
    QLabel* intro = newProse("intro", "Everything else starts at this system's usual values, and can be changed later.",
                             fontOf(TextRole::Body), "muted");
    setLayout(newColumn({intro,
                         {newRow({{cluster, 1}, {traffic, 1}}), 1},
                         newRow({{problem_, 1}, newRejectButton(this, "Cancel"), create})}));

    connect(&intents_, &Intents::setValue, this, &NewDialog::setValue);
    connect(&intents_, &Intents::refuse, problem_, &QLabel::setText);
    showSettings();
}

void NewDialog::setValue(const Field& field, const Value& value) {
    Scenario edited = scenario_;
    field.set(edited.start, value);
    if (field.setting->pointer == kindPointer) {
        edited = templateOf(edited.start.cluster.kind);
        for (const auto& [given, its] : traffic_)
            if (std::ranges::count(fieldsOfANewScenario(edited.start), given) > 0)
                given.set(edited.start, its);
    }
    try {
        validate(edited);
        scenario_ = std::move(edited);
        if (!isOfCluster(field))
            traffic_.emplace_back(field, value);
        problem_->clear();
    } catch (const InputError& error) {
        problem_->setText(qt(error.what()));
    }
    showSettings();
}

/// A control that stays keeps its widget, since it may be in a drag.
void NewDialog::showSettings() {
    const Settings& settings = scenario_.start;
    const std::vector<SettingControl*> before = std::exchange(controls_, {});
    for (const Field& field : fieldsOfANewScenario(settings)) {
        const auto kept = std::ranges::find(before, field, &SettingControl::field);
        controls_.push_back(kept != before.end() ? *kept : new SettingControl(field, &intents_));
        controls_.back()->setLabel(labelInNew(field, settings));
        controls_.back()->showValue(settings);
        QLayout* column = isOfCluster(field) ? clusterColumn_ : trafficColumn_;
        column->removeWidget(controls_.back());
        column->addWidget(controls_.back());
    }
    for (SettingControl* control : before)
        if (std::ranges::count(controls_, control) == 0)
            retire(control);
    kind_->showValue(settings);
    orderTabs({this});
}

/// Backing out of the question about unsaved edits returns to the dialog, with its values.
void offerNew(MainWindow* window, NewDialog* dialog) {
    const auto create = [lab = window->lab(), dialog] {
        const Scenario& made = dialog->scenario();
        lab->open(made, "new-" + qt(std::get<std::string>(fieldAt(kindPointer).get(made.start))));
        if (made != templateOf(made.start.cluster.kind))
            lab->document()->markUnsaved(std::nullopt);
        dialog->deleteLater();
    };
    const auto closed = [=](int result) {
        if (result == QDialog::Accepted)
            window->files()->askToLeave({create, [=] { offerNew(window, dialog); }});
        else
            dialog->deleteLater();
    };
    openDialog(dialog, closed, OnceClosed::Keep);
}

} // namespace

void addNewScenarioTool(MainWindow* window) {
    window->toolbar()->addToMenu(newAction("new", "A new scenario…", QKeySequence::New, window,
                                           [window] { offerNew(window, new NewDialog(window)); }));
}

} // namespace hotlab
