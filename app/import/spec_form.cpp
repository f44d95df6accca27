#include "app/import/spec_form.h"

#include "model/base/text.h"
#include "model/wording/vocabulary.h"
#include "views/style/widgets.h"

#include <QGridLayout>

namespace hotlab {
namespace {

constexpr int cellsInARow = 3;

} // namespace

SpecForm::SpecForm() : grid_(new QGridLayout(this)), date_(new ChoiceBox), keyLabel_(new ValueField) {
    grid_->setContentsMargins(0, 0, 0, 4);
    grid_->setVerticalSpacing(3);
    for (const ImportTopic& topic : readingTopics()) {
        TopicRow row{&topic, nullptr};
        QWidget* input = nullptr;
        if (topic.choices.empty()) {
            input = row.field = new ValueField;
            connect(row.field, &ValueField::typed, this,
                    [this, &topic](const QString& text) { answer(topic, text.trimmed().toStdString()); });
        } else {
            input = row.list = new ChoiceBox;
            row.list->addItem("From the file");
            for (const Choice& choice : topic.choices)
                row.list->addItem(qt(choice.label));
            connect(row.list, &QComboBox::activated, this, [this, &topic](int index) {
                answer(topic, index > 0 ? std::string(topic.choices[index - 1].name) : "");
            });
        }
        identify(input, "read-" + qt(topic.option), qt(topic.label));
        input->setToolTip(
            plainTip(qt(capitalized(topic.meaning)) + (topic.choices.empty() ? ": " + qt(topic.example) : "")));
        row.label = addCell(topic.label, input, static_cast<int>(topics_.size()));
        topics_.push_back(row);
    }
    for (int role = 0; role < std::ssize(roles_); ++role) {
        const ColumnRoleWords& words = columnRoleWords.at(role);
        auto* list = new ChoiceBox;
        identify(list, "column-" + qt(words.option), "The column with " + qt(words.meaning));
        list->setToolTip(plainTip(list->accessibleName()));
        roles_.at(role) = {addCell(words.label, list, 2 * cellsInARow + role), list};
        connect(list, &QComboBox::activated, this,
                [this, role](int index) { chooseColumn(static_cast<ColumnRole>(role), index); });
    }
    identify(date_, "column-date", "The column with each row's date, if the time has none");
    date_->setToolTip(plainTip(date_->accessibleName()));
    dateName_ = addCell("Date", date_, 2 * cellsInARow + ColumnRoleCount);
    connect(date_, &QComboBox::activated, this, &SpecForm::chooseDate);
    identify(keyLabel_, "key-label", "The label that holds the key. Series with the same value are added together.");
    keyLabel_->setToolTip(plainTip(keyLabel_->accessibleName()));
    keyLabel_->setPlaceholderText("from the file");
    keyLabelName_ = addCell("Key", keyLabel_, 1); // where a table has its separator
    connect(keyLabel_, &ValueField::typed, this, [this](const QString& text) {
        ReadOptions options = options_;
        options.columns[KeyColumn] =
            text.trimmed().isEmpty() ? std::nullopt : std::optional(text.trimmed().toStdString());
        emit edited(options);
    });
}

QWidget* SpecForm::addCell(std::string_view label, QWidget* input, int place) {
    QLabel* name = newFieldLabel(qt(label));
    input->setFont(fontOf(TextRole::Body));
    input->setMinimumWidth(60);
    input->setMaximumWidth(QWIDGETSIZE_MAX);
    input->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const int column = 2 * (place % cellsInARow);
    grid_->addWidget(name, place / cellsInARow, column);
    grid_->addWidget(input, place / cellsInARow, column + 1);
    grid_->setColumnStretch(column + 1, 1);
    return name;
}

/// Another format, separator or header makes other columns.
void SpecForm::answer(const ImportTopic& topic, const std::string& text) {
    ReadOptions options = options_;
    options.answers.*topic.word = text.empty() ? std::nullopt : std::optional(text);
    if (topic.word != &Answers::zone && topic.word != &Answers::decimal)
        options.columns = {};
    emit edited(options);
}

/// A column has one role, so it leaves any other that was chosen for it.
void SpecForm::chooseColumn(ColumnRole role, int index) {
    ReadOptions options = options_;
    const std::string column =
        index == 0 ? std::string(role == KeyColumn && isWide_ ? eachColumn : noColumn) : std::to_string(index);
    if (index > 0)
        std::ranges::replace(options.columns, std::optional(column), std::optional<std::string>());
    options.columns[role] = column;
    emit edited(options);
}

void SpecForm::chooseDate(int index) {
    ReadOptions options = options_;
    const std::string time = std::to_string(roles_[TimeColumn].second->currentIndex());
    options.columns[TimeColumn] = index > 0 ? std::to_string(index) + "+" + time : time;
    emit edited(options);
}

void SpecForm::showSpec(const ReadSpec& spec, const ReadOptions& options) {
    options_ = options;
    isWide_ = !spec.roles.series.empty();
    const Answers answers = spec.withReading(options.answers);
    for (const TopicRow& row : topics_) {
        const auto word = row.topic->word;
        const bool isOfText = word == &Answers::separator || word == &Answers::header;
        const bool applies =
            word == &Answers::format ||
            (isOfText ? spec.format == Format::Table || spec.format == Format::Unknown : spec.hasRows());
        const std::optional<std::size_t> chosen = row.topic->choiceIn(answers);
        if (row.field != nullptr)
            row.field->showValue(qt((answers.*word).value_or("")));
        else
            row.list->setCurrentIndex(chosen ? static_cast<int>(*chosen) + 1 : 0);
        row.label->setVisible(applies);
        (row.field != nullptr ? static_cast<QWidget*>(row.field) : row.list)->setVisible(applies);
    }
    keyLabel_->showValue(qt(options.columns[KeyColumn].value_or("")));
    keyLabelName_->setVisible(spec.format == Format::Prometheus);
    keyLabel_->setVisible(spec.format == Format::Prometheus);
    showColumns(spec);
}

void SpecForm::showColumns(const ReadSpec& spec) {
    constexpr std::size_t shownBytes = 40;
    QStringList items{"None"};
    for (std::size_t column = 0; column < spec.names.size(); ++column) {
        const std::string& name = spec.names[column];
        const QString shown = qt(printable(cutUtf8(name.empty() ? spec.examples[column] : name, shownBytes)));
        items.push_back(name.empty() ? QString::number(column + 1) + ": " + shown : shown);
    }
    for (std::size_t role = 0; role < roles_.size(); ++role) {
        const auto& [label, list] = roles_[role];
        items.front() = isWide_ && role == KeyColumn ? "Each column" : "None";
        list->setItems(items);
        const std::optional<RoleColumn>& column = spec.roles.of[role];
        list->setCurrentIndex(column ? static_cast<int>(column->index) + 1 : 0);
        label->setVisible(spec.hasRows());
        list->setVisible(spec.hasRows());
    }
    date_->setItems(items);
    date_->setCurrentIndex(spec.roles.date ? static_cast<int>(spec.roles.date->index) + 1 : 0);
    dateName_->setVisible(spec.hasRows() && spec.roles.of[TimeColumn]);
    date_->setVisible(!dateName_->isHidden());
}

} // namespace hotlab
