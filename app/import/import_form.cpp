#include "app/import/import_form.h"

#include "app/window/dialog_parts.h"
#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/read_spec.h"
#include "model/import/traffic/kinds_of_data.h"
#include "model/wording/vocabulary.h"
#include "views/controls/setting_control.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QRegularExpression>

namespace hotlab {

namespace {

Settings editedSettings(const Measurement& measurement, const Answers& answers, Kind kind,
                        const std::vector<std::pair<Field, Value>>& edits) {
    Settings settings = settingsToStartFrom(measurement, answers, kind);
    for (const auto& [field, value] : edits)
        field.set(settings, value);
    return settings;
}

QString labelOfKeys(const std::optional<std::string>& prefix, bool isTheOnlyRow) {
    if (prefix && !prefix->empty())
        return qt(printable(*prefix)) + "* hold";
    if (isTheOnlyRow)
        return "The keys hold";
    return prefix ? "Keys with no prefix hold" : "Other keys hold";
}

} // namespace

ImportForm::ImportForm()
    : questionsHeading_(newSectionHeading("About the measurement")), clusterHint_(newParagraph("clusterHint", "muted")),
      dataHint_(newParagraph("dataHint", "muted")),
      plan_(newDialogButton("choosePlan", "", "", [this] { emit planClicked(); })) {
    QBoxLayout* column = newColumn({questionsHeading_}, {.margins = {0, 0, 6, 0}, .spacing = 4});
    setLayout(column);
    for (const ImportTopic& topic : importTopics())
        column->addWidget(newQuestionRow(topic));
    for (std::size_t row = 0; row <= limits::families; ++row)
        column->addWidget(newDataRow());
    dataHint_->setFont(fontOf(TextRole::Small));
    dataHint_->setText(
        "The file does not say what these writes do. The wrong fix corrupts data, so none is sure until you choose.");
    column->addWidget(dataHint_);
    column->addWidget(newSectionHeading("Your cluster"));
    clusterHint_->setFont(fontOf(TextRole::Small));
    column->addWidget(clusterHint_);
    QPushButton* fromFile =
        newDialogButton("chooseCluster", "Take it from a file…", "", [this] { emit clusterFileWanted(); });
    fromFile->setToolTip(
        plainTip("The output of describe-table, cluster nodes, nodetool ring or kafka-consumer-groups"));
    column->addWidget(fromFile, 0, Qt::AlignLeft);
    column->addWidget(plan_, 0, Qt::AlignLeft);
    showPlan({});
    for (const Field& field : everyDecidingField()) {
        controls_.push_back(new SettingControl(field, &intents_));
        column->addWidget(controls_.back());
    }
    column->addStretch();
    connect(&intents_, &Intents::refuse, this, &ImportForm::refused);
    connect(&intents_, &Intents::setValue, this, &ImportForm::edit);
}

std::string ImportForm::QuestionRow::text() const {
    if (field != nullptr)
        return field->text().trimmed().toStdString();
    return list->currentIndex() > 0 ? std::string(topic->choices[list->currentIndex() - 1].name) : "";
}

QWidget* ImportForm::newQuestionRow(const ImportTopic& topic) {
    QuestionRow row{&topic, new QWidget, newParagraph("why", "muted")};
    QWidget* input = nullptr;
    if (topic.choices.empty()) {
        input = row.field = new QLineEdit;
        row.field->setPlaceholderText("such as " + qt(topic.example));
        connect(row.field, &QLineEdit::textEdited, this, &ImportForm::answered);
    } else {
        input = row.list = new ChoiceBox;
        row.list->addItem("Choose…");
        for (const Choice& choice : topic.choices)
            row.list->addItem(qt(choice.label));
        connect(row.list, &QComboBox::activated, this, &ImportForm::answered);
    }
    row.box->setObjectName(qt(topic.option));
    identify(input, row.field != nullptr ? "field" : "choice", qt(topic.label));
    input->setAccessibleDescription(qt(topic.meaning));
    input->setFont(fontOf(TextRole::Body));
    input->setFixedWidth(170);
    row.why->setFont(fontOf(TextRole::Small));
    auto* grid = new QGridLayout(row.box);
    grid->setContentsMargins(0, 0, 0, 6);
    grid->setVerticalSpacing(2);
    grid->addWidget(newPlainLabel("", qt(topic.label), TextRole::Body), 0, 0);
    grid->addWidget(input, 0, 1);
    grid->addWidget(row.why, 1, 0, 1, 2);
    questions_.push_back(row);
    return row.box;
}

QWidget* ImportForm::newDataRow() {
    const DataRow row{new QWidget, new PlainLabel(TextRole::Body), new ChoiceBox};
    row.box->setObjectName("data-" + QString::number(dataRows_.size() + 1));
    identify(row.list, "choice", "What the keys hold");
    row.list->setToolTip(plainTip(qt(fieldAt("/workload/data").setting->help)));
    row.list->setFixedWidth(130);
    for (const Choice& choice : kindsOfData())
        row.list->addItem(qt(choice.label));
    connect(row.list, &QComboBox::activated, this, &ImportForm::answered);
    row.box->setLayout(newRow({{row.label, 1}, row.list}, {.margins = {}}));
    dataRows_.push_back(row);
    return row.box;
}

void ImportForm::showPlan(const QString& name) {
    plan_->setText(name.isEmpty() ? "Check a rollout against its plan…" : "Drop the plan");
    plan_->setToolTip(plainTip(name.isEmpty() ? "Choose the scenario that you rolled out. The log's salted and "
                                                "bucketed names are folded back into its keys."
                                              : name));
}

void ImportForm::startWith(const Measurement& measurement, const Answers& ofReading, bool isSameFile) {
    const bool hasNewPlan = ofReading.plan != ofReading_.plan;
    ofReading_ = ofReading;
    ofReading_.values.reset();
    if (hasNewPlan && ofReading.plan)
        edits_.clear();
    measurement_ = measurement;
    if (clusterFile_)
        measurement_.cluster = clusterFile_;
    if (!isSameFile || hasNewPlan)
        kind_ = kindOf(measurement_, ofReading).value_or(chosenKind_);
    if (!isSameFile) {
        for (const DataRow& row : dataRows_)
            row.list->setCurrentIndex(static_cast<int>(Data::Unknown));
        for (const QuestionRow& row : questions_)
            row.field != nullptr ? row.field->clear() : row.list->setCurrentIndex(0);
    }
    refresh();
}

void ImportForm::startOver() {
    clusterFile_.reset();
    edits_.clear();
    chosenKind_ = Kind::Hash;
    startWith({}, {}, false);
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
        chosenKind_ = kind_ = settings_.cluster.kind;
    } else {
        std::erase_if(edits_, [&](const auto& made) { return made.first == field; });
        edits_.emplace_back(field, value);
    }
    answered();
}

void ImportForm::answered() {
    refresh();
    emit changed();
}

void ImportForm::refresh() {
    showQuestions();
    showDataQuestions();
    settings_ = editedSettings(measurement_, answers_, kind_, edits_);
    showCluster();
}

/// In order, since an answer can raise a later question.
void ImportForm::showQuestions() {
    answers_ = ofReading_;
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
}

/// An answer stays with its prefix, and is dropped when that is no longer asked about.
void ImportForm::showDataQuestions() {
    std::vector<std::optional<std::string>> prefixes;
    bool hasOthers = false;
    for (const std::size_t group : KindsOfData(measurement_, answers_, kind_).openGroups()) {
        const std::optional<std::string>& prefix = measurement_.groups[group].prefix;
        if (std::ranges::count(prefixes, prefix) > 0)
            continue;
        if (prefix && prefixes.size() + 1 < dataRows_.size())
            prefixes.push_back(prefix);
        else
            hasOthers = true;
    }
    if (hasOthers)
        prefixes.emplace_back();
    for (std::size_t number = 0; number < dataRows_.size(); ++number) {
        DataRow& row = dataRows_[number];
        row.box->setVisible(number < prefixes.size());
        if (number >= prefixes.size() || std::exchange(row.prefix, prefixes[number]) != prefixes[number])
            row.list->setCurrentIndex(static_cast<int>(Data::Unknown));
        const std::string prefix = row.prefix.value_or("");
        row.label->setText(labelOfKeys(row.prefix, prefixes.size() == 1));
        if (const auto kind = static_cast<Data>(row.list->currentIndex()); kind != Data::Unknown && row.prefix)
            answers_.dataByPrefix[prefix] = kind;
        else if (kind != Data::Unknown)
            answers_.data = kind;
    }
    // The answer for the other keys must not reach those whose own row says Unknown.
    for (const std::optional<std::string>& prefix : prefixes)
        if (prefix && answers_.data)
            answers_.dataByPrefix.try_emplace(*prefix, Data::Unknown);
    dataHint_->setVisible(!prefixes.empty());
    questionsHeading_->setVisible(!prefixes.empty() || !questionsAbout(measurement_, answers_).empty());
}

void ImportForm::showCluster() {
    if (clusterFile_ && clusterFile_->kind == kind_)
        clusterHint_->setText("As " + clusterFileName_ + " describes it; check the rest.");
    else if (answers_.plan)
        clusterHint_->setText(answers_.plan->name.empty() ? "As in the plan."
                                                          : "As in the plan " + qt(cited(answers_.plan->name)) + ".");
    else if (measurement_.isOfOneNode && measurement_.kind == kind_)
        clusterHint_->setText("The one node that was measured. Give it its real speed.");
    else
        clusterHint_->setText("These are this system's usual values; set them to match yours.");
    const std::vector<Field> deciding = decidingFields(settings_, measurement_);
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

std::function<Imported(const Measurement&)> ImportForm::importer() const {
    if (!problem_.empty())
        throw InputError(problem_);
    return [answers = answers_, kind = kind_, edits = edits_, cluster = clusterFile_](Measurement measurement) {
        measurement.cluster = cluster ? cluster : measurement.cluster;
        return importedScenario(measurement, answers, editedSettings(measurement, answers, kind, edits));
    };
}

QString withFieldNames(QString text) {
    const auto rename = [&](std::string_view option, std::string_view label) {
        if (text.contains("--" + qt(option)))
            text.replace(QRegularExpression("(^| )--" + qt(option) + "(?![\\w-])"), "\\1“" + qt(label) + "”");
    };
    for (const ImportTopic& topic : allTopics())
        rename(topic.option, topic.label);
    for (const ColumnRoleWords& role : columnRoleWords)
        rename(role.option, role.label);
    rename("candidate", "Candidates");
    rename("query", "Queries by");
    rename("cluster", "Take it from a file…");
    return text;
}

} // namespace hotlab
