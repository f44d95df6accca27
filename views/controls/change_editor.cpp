#include "views/controls/change_editor.h"

#include "model/scenario/edits.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {

QString changeText(const Settings& start, const Change& change) {
    QString text = "At " + qt(formatQuantity(change.atS, Unit::Seconds));
    if (change.rampS > 0)
        text += ", over " + qt(formatQuantity(change.rampS, Unit::Seconds));
    for (const std::string& entry : describeChange(start, change))
        text += "\n" + qt(entry);
    return text;
}

ChangeEditor::ChangeEditor(Intents* intents)
    : intents_(intents), choice_(new ChoiceBox), sets_(new PlainLabel(TextRole::Small, "muted", 2)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    identify(choice_, "changeChoice", "Change");
    column->addWidget(choice_);
    column->addWidget(sets_);
    at_ = addField("changeAt", "Starts at", &Change::atS);
    ramp_ = addField("changeRamp", "Ramps over", &Change::rampS);
    QPushButton* remove = newButton("removeChange", "Delete this change");
    column->addWidget(remove);
    connect(choice_, &QComboBox::activated, this, &ChangeEditor::showChosen);
    connect(remove, &QPushButton::clicked, this, [this] { emit intents_->removeChange(chosen()); });
}

ValueField* ChangeEditor::addField(const QString& name, const QString& label, double Change::*member) {
    auto* title = new PlainLabel(TextRole::Body);
    title->setText(label);
    auto* field = new ValueField;
    identify(field, name, label);
    field->setFixedWidth(80);
    auto* row = new QHBoxLayout;
    row->addWidget(title, 1);
    row->addWidget(field);
    qobject_cast<QBoxLayout*>(layout())->addLayout(row);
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
    return field;
}

std::size_t ChangeEditor::chosen() const {
    return static_cast<std::size_t>(choice_->currentIndex());
}

void ChangeEditor::showScenario(const Scenario& scenario) {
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

void ChangeEditor::showChosen() {
    if (chosen() >= scenario_.changes.size())
        return;
    const Change& change = scenario_.changes[chosen()];
    sets_->setText(changeText(scenario_.start, change).section('\n', 1));
    sets_->setLines(static_cast<int>(std::clamp<std::size_t>(change.set.size(), 2, 12)));
    at_->showValue(qt(formatQuantity(change.atS, Unit::Seconds)));
    ramp_->showValue(qt(formatQuantity(change.rampS, Unit::Seconds)));
}

} // namespace hotlab
