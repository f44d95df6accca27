#include "app/window/new_dialog.h"

#include "app/window/dialog_parts.h"
#include "model/base/input_error.h"
#include "model/systems/system.h"
#include "model/systems/validation.h"
#include "model/wording/deciding_settings.h"
#include "model/wording/vocabulary.h"
#include "views/controls/setting_control.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr std::string_view systemPointer = "/cluster/kind";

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

} // namespace

NewDialog::NewDialog(QWidget* window)
    : QDialog(window), scenario_(templateOf(Kind::DynamoDb)),
      kind_(new SettingControl(fieldAt(systemPointer), &intents_)), columns_{new QVBoxLayout, new QVBoxLayout},
      problem_(newParagraph("problem", "hot")) {
    identify(this, "newDialog", "A new scenario");
    setWindowTitle(accessibleName());
    setLook(this, "page");
    kind_->setLabel("System");

    auto* cards = new QHBoxLayout;
    for (const auto& [controls, heading] :
         {std::pair{columns_[1], "Your cluster"}, std::pair{columns_[0], "Its traffic"}}) {
        auto* card = new QWidget;
        setLook(card, "card");
        card->setMinimumSize(330, 380);
        auto* column = new QVBoxLayout(card);
        column->addWidget(newSectionHeading(heading));
        if (cards->count() == 0)
            column->addWidget(kind_);
        column->addLayout(controls);
        column->addStretch();
        cards->addWidget(card, 1);
    }
    QPushButton* create = newDialogButton("create", "Create", "primary");
    QPushButton* cancel = newDialogButton("cancel", "Cancel");
    auto* foot = new QHBoxLayout;
    foot->addWidget(problem_, 1);
    foot->addWidget(cancel);
    foot->addWidget(create);
    auto* column = new QVBoxLayout(this);
    column->addWidget(newProse("intro",
                               "Everything else starts at this system's usual values, and can be changed later.",
                               fontOf(TextRole::Body), "muted"));
    column->addLayout(cards, 1);
    column->addLayout(foot);

    connect(&intents_, &Intents::setValue, this, &NewDialog::setValue);
    connect(&intents_, &Intents::refuse, problem_, &QLabel::setText);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(create, &QPushButton::clicked, this, [this] {
        problem_->clear();
        ValueField::enterTypedText();
        if (problem_->text().isEmpty())
            accept();
    });
    showSettings();
}

void NewDialog::setValue(const Field& field, const Value& value) {
    Scenario edited = scenario_;
    field.set(edited.start, value);
    if (field.setting->pointer == systemPointer) {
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
        QVBoxLayout* column = columns_.at(isOfCluster(field) ? 1 : 0);
        column->removeWidget(controls_.back());
        column->addWidget(controls_.back());
    }
    for (SettingControl* control : before)
        if (std::ranges::count(controls_, control) == 0)
            retire(control);
    kind_->showValue(settings);
    orderTabs({this});
}

} // namespace hotlab
