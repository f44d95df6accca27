#include "app/import/import_form.h"

#include "model/base/input_error.h"
#include "model/wording/vocabulary.h"
#include "views/controls/setting_control.h"
#include "views/style/prose.h"

#include <QBoxLayout>

namespace hotlab {

ImportForm::ImportForm()
    : column_(new QVBoxLayout(this)), questionsHeading_(newSectionHeading("About the measurement")),
      clusterHint_(newParagraph("clusterHint", "muted")) {
    column_->setContentsMargins(0, 0, 6, 0);
    column_->setSpacing(4);
    column_->addWidget(questionsHeading_);
    for (const ImportTopic& topic : importTopics())
        addQuestion(topic);
    column_->addWidget(newSectionHeading("Your cluster"));
    clusterHint_->setFont(fontOf(TextRole::Small));
    column_->addWidget(clusterHint_);
    for (const Field& field : everyDecidingField()) {
        controls_.push_back(new SettingControl(field, &intents_));
        column_->addWidget(controls_.back());
    }
    column_->addStretch();
    connect(&intents_, &Intents::refuse, this, &ImportForm::refused);
    connect(&intents_, &Intents::setValue, this, [this](const Field& field, const Value& value) {
        field.set(settings_, value);
        showCluster();
        emit changed();
    });
}

void ImportForm::addQuestion(const ImportTopic& topic) {
    const QuestionRow row{&topic, new QWidget, new QLineEdit, newParagraph("why", "muted")};
    row.box->setObjectName(qt(topic.option));
    identify(row.field, "field", qt(topic.label));
    row.field->setAccessibleDescription(qt(topic.meaning));
    row.field->setPlaceholderText("such as " + qt(topic.example));
    row.field->setFont(fontOf(TextRole::Body));
    row.field->setFixedWidth(170);
    row.why->setFont(fontOf(TextRole::Small));
    auto* label = new PlainLabel(TextRole::Body);
    label->setText(qt(topic.label));
    auto* grid = new QGridLayout(row.box);
    grid->setContentsMargins(0, 0, 0, 6);
    grid->setVerticalSpacing(2);
    grid->addWidget(label, 0, 0);
    grid->addWidget(row.field, 0, 1);
    grid->addWidget(row.why, 1, 0, 1, 2);
    column_->addWidget(row.box);
    questions_.push_back(row);
    connect(row.field, &QLineEdit::textEdited, this, [this] {
        showQuestions();
        emit changed();
    });
}

void ImportForm::startWith(const Measurement& measurement, const QString& sourceName) {
    measurement_ = measurement;
    const Settings before = std::exchange(settings_, settingsToStartFrom(measurement, sourceName.toStdString()));
    settings_.cluster = before.cluster;
    settings_.cluster.kind = measurement.kind.value_or(before.cluster.kind);
    settings_.workload.itemBytes = before.workload.itemBytes;
    clusterHint_->setText(measurement.kind ? "The file gives only the kind; set the rest."
                                           : "The file gives none of this; set it to match yours.");
    for (const QuestionRow& row : questions_)
        row.field->clear();
    showQuestions();
    showCluster();
}

/// In order, since an answer can raise a later question.
void ImportForm::showQuestions() {
    answers_ = {};
    problem_.clear();
    for (const QuestionRow& row : questions_) {
        const ImportTopic& topic = *row.topic;
        const std::vector<ImportQuestion> asked = questionsAbout(measurement_, answers_);
        const auto question = std::ranges::find(asked, &topic, &ImportQuestion::topic);
        row.box->setVisible(question != asked.end());
        if (question == asked.end())
            continue;
        const QString text = row.field->text().trimmed();
        std::string problem;
        try {
            if (!text.isEmpty())
                answers_.*topic.answer = topic.parse(text.toStdString());
            else if (question->required)
                problem = "Enter " + std::string(topic.meaning) + ".";
        } catch (const InputError& error) {
            problem = std::string(topic.label) + " " + error.what() + ".";
        }
        row.why->setText(qt(capitalized(question->why) + "."));
        setLook(row.why, problem.empty() ? "muted" : "hot");
        if (problem_.empty())
            problem_ = problem;
    }
    questionsHeading_->setVisible(!questionsAbout(measurement_, answers_).empty());
}

void ImportForm::showCluster() {
    const std::vector<Field> deciding = decidingFields(settings_);
    for (SettingControl* control : controls_) {
        control->setVisible(std::ranges::count(deciding, control->field()) > 0);
        control->showValue(settings_);
    }
}

void ImportForm::focusFirstQuestion() {
    const std::vector<ImportQuestion> open = openQuestions(measurement_, answers_);
    for (const QuestionRow& row : questions_)
        if (!open.empty() && row.topic == open.front().topic)
            row.field->setFocus();
}

Imported ImportForm::imported() const {
    if (!problem_.empty())
        throw InputError(problem_);
    return importedScenario(measurement_, answers_, settings_);
}

} // namespace hotlab
