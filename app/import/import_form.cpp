#include "app/import/import_form.h"

#include "app/window/dialog_parts.h"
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
    QPushButton* fromFile = newDialogButton("chooseCluster", "Take it from a file…");
    fromFile->setToolTip(
        plainTip("The output of describe-table, cluster nodes, nodetool ring or kafka-consumer-groups"));
    connect(fromFile, &QPushButton::clicked, this, &ImportForm::clusterFileWanted);
    column_->addWidget(fromFile, 0, Qt::AlignLeft);
    for (const Field& field : everyDecidingField()) {
        controls_.push_back(new SettingControl(field, &intents_));
        column_->addWidget(controls_.back());
    }
    column_->addStretch();
    connect(&intents_, &Intents::refuse, this, &ImportForm::refused);
    connect(&intents_, &Intents::setValue, this, &ImportForm::edit);
}

std::string ImportForm::QuestionRow::text() const {
    if (field != nullptr)
        return field->text().trimmed().toStdString();
    return list->currentIndex() > 0 ? std::string(topic->choices[list->currentIndex() - 1].name) : "";
}

void ImportForm::addQuestion(const ImportTopic& topic) {
    QuestionRow row{&topic, new QWidget, newParagraph("why", "muted")};
    const auto answered = [this] {
        refresh();
        emit changed();
    };
    QWidget* input = nullptr;
    if (topic.choices.empty()) {
        input = row.field = new QLineEdit;
        row.field->setPlaceholderText("such as " + qt(topic.example));
        connect(row.field, &QLineEdit::textEdited, this, answered);
    } else {
        input = row.list = new ChoiceBox;
        row.list->addItem("Choose…");
        for (const Choice& choice : topic.choices)
            row.list->addItem(qt(choice.label));
        connect(row.list, &QComboBox::activated, this, answered);
    }
    row.box->setObjectName(qt(topic.option));
    identify(input, row.field != nullptr ? "field" : "choice", qt(topic.label));
    input->setAccessibleDescription(qt(topic.meaning));
    input->setFont(fontOf(TextRole::Body));
    input->setFixedWidth(170);
    row.why->setFont(fontOf(TextRole::Small));
    auto* label = new PlainLabel(TextRole::Body);
    label->setText(qt(topic.label));
    auto* grid = new QGridLayout(row.box);
    grid->setContentsMargins(0, 0, 0, 6);
    grid->setVerticalSpacing(2);
    grid->addWidget(label, 0, 0);
    grid->addWidget(input, 0, 1);
    grid->addWidget(row.why, 1, 0, 1, 2);
    column_->addWidget(row.box);
    questions_.push_back(row);
}

void ImportForm::startWith(const Measurement& measurement, bool isSameFile) {
    measurement_ = measurement;
    if (clusterFile_)
        measurement_.cluster = clusterFile_;
    if (!isSameFile) {
        kind_ = kindOf(measurement_).value_or(kind_);
        std::erase_if(edits_, [](const auto& made) { return made.first == fieldAt("/workload/data"); });
        for (const QuestionRow& row : questions_)
            row.field != nullptr ? row.field->clear() : row.list->setCurrentIndex(0);
    }
    refresh();
}

void ImportForm::takeCluster(const ClusterFacts& facts, const QString& sourceName) {
    measurement_.cluster = clusterFile_ = facts;
    clusterFileName_ = sourceName;
    kind_ = facts.kind;
    std::erase_if(edits_, [&](const auto& made) {
        return std::ranges::count(facts.set, made.first.pointer(), &Assignment::pointer) > 0;
    });
    refresh();
}

void ImportForm::edit(const Field& field, const Value& value) {
    if (field == fieldAt("/cluster/kind")) {
        field.set(settings_, value);
        kind_ = settings_.cluster.kind;
    } else {
        std::erase_if(edits_, [&](const auto& made) { return made.first == field; });
        edits_.emplace_back(field, value);
    }
    refresh();
    emit changed();
}

void ImportForm::refresh() {
    showQuestions();
    settings_ = settingsToStartFrom(measurement_, answers_, kind_);
    for (const auto& [field, value] : edits_)
        field.set(settings_, value);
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
        std::string problem;
        try {
            if (!row.text().empty())
                topic.answer(answers_, row.text());
            else if (question->required)
                problem = (topic.choices.empty() ? "Enter " : "Choose ") + std::string(topic.meaning) + ".";
        } catch (const InputError& error) {
            problem = std::string(topic.label) + " " + error.what() + ".";
        }
        row.why->setText(qt(capitalized(question->why) + "."));
        row.why->setVisible(topic.choices.empty() || !topic.isAnswered(answers_));
        setLook(row.why, problem.empty() ? "muted" : "hot");
        if (problem_.empty())
            problem_ = problem;
    }
    questionsHeading_->setVisible(!questionsAbout(measurement_, answers_).empty());
}

void ImportForm::showCluster() {
    if (clusterFile_ && clusterFile_->kind == kind_)
        clusterHint_->setText("As " + clusterFileName_ + " describes it; check the rest.");
    else if (measurement_.isOfOneNode && measurement_.kind == kind_)
        clusterHint_->setText("The one node that was measured. Give it its real speed.");
    else
        clusterHint_->setText("These are this system's usual values; set them to match yours.");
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
            row.field != nullptr ? row.field->setFocus() : row.list->setFocus();
}

Imported ImportForm::imported() const {
    if (!problem_.empty())
        throw InputError(problem_);
    return importedScenario(measurement_, answers_, settings_);
}

} // namespace hotlab
