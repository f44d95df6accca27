#include "app/lessons/editor/page_form.h"

#include "app/window/dialog_parts.h"
#include "model/base/input_error.h"
#include "model/lesson/authoring.h"
#include "model/lesson/evidence.h"
#include "model/lesson/steps.h"
#include "model/lesson/walk.h"
#include "model/wording/vocabulary.h"
#include "views/style/widgets.h"

#include <QApplication>
#include <QFormLayout>
#include <QPlainTextEdit>

namespace hotlab {
namespace {

constexpr std::size_t minFormRows = 3; // of controls, and of answers
enum GoalChoice : std::uint8_t { NoGoal, AtMost, AtLeast };

std::string textOf(const QLineEdit* line) {
    return line->text().trimmed().toStdString();
}

std::string chosenIn(const ChoiceBox* box) {
    return box->currentData().toString().toStdString();
}

double quantityIn(const QLineEdit* line, Unit unit, const std::string& what) {
    const std::optional<double> number = parseQuantity(textOf(line), unit);
    if (!number)
        throw InputError(what, "needs a number, such as " + formatQuantity(unit == Unit::Share ? 0.8 : 5, unit));
    return *number;
}

bool isOneBound(const Goal& goal) {
    return goal.claims.size() == 1 && goal.claims.front().atMost.has_value() != goal.claims.front().atLeast.has_value();
}

/// The property that holds what the user has typed or chosen; null for a label or a button.
const char* typedPropertyOf(const QWidget* field) {
    for (const auto& [type, property] : {std::pair{"QLineEdit", "text"}, std::pair{"QPlainTextEdit", "plainText"},
                                         std::pair{"QComboBox", "currentIndex"}, std::pair{"QCheckBox", "checked"}})
        if (field->inherits(type))
            return property;
    return nullptr;
}

} // namespace

PageForm::PageForm(LessonStep page, Settings settings, const QStringList& pageNames, std::size_t step)
    : given_(std::move(page)), settings_(std::move(settings)), names_(settings_, figuresOn(given_)),
      form_(new QFormLayout(this)), title_(newLine("pageTitle", "Title", given_.title)),
      text_(new QPlainTextEdit(qt(names_.withNames(given_.text)))),
      working_(newLineWithFigures("pageWorking", "The arithmetic behind the figures, if any", given_.working)),
      picture_(newBox("pagePicture", "Picture")),
      callout_(newLine("pageCallout", "A few words on the picture", given_.callout.value_or(Callout()).text)),
      calloutAt_(newLine("pageCalloutAt", "at, as 30 s", "")),
      compareWith_(newBox("compareWith", "The page to compare with")),
      compareName_(newLine("compareName", "as “without salts”", given_.compareName)),
      inClass_(newFlag("inClass", "In class", given_.inClass)),
      question_(
          newLine("pageQuestion", "Asked before the run is shown, if any", given_.question.value_or(Question()).text)),
      otherGoals_(given_.goals) {
    form_->setContentsMargins(0, 0, 8, 0);
    form_->setVerticalSpacing(4);
    identify(text_, "pageText", "Text");
    text_->setFont(fontOf(TextRole::Body));
    text_->setTabChangesFocus(true);
    text_->setFixedHeight(90);
    text_->setPlaceholderText(
        "What the page says. “Insert” beside a tile adds that tile's figure, which then follows the run.");
    connect(text_, &QPlainTextEdit::textChanged, this, &PageForm::edited);
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget* /*left*/, QWidget* entered) {
        if (entered == text_ || std::ranges::count(linesWithFigures_, entered) > 0)
            insertsInto_ = qobject_cast<QLineEdit*>(entered);
    });
    const bool isFirst = step == 0;
    inClass_->setToolTip("Untick it to skip this page when the lesson is presented");
    inClass_->setEnabled(!isFirst);
    addRow("Title", {{title_, 1}, {inClass_, 0}});
    addRow("Text", {{text_, 1}});
    addRow("Arithmetic", {{working_, 1}});
    addPicture();
    addComparison(pageNames, step);

    const std::vector<std::string> figures = tileFiguresOf(given_);
    for (std::size_t row = 0; row < limits::pageTiles; ++row)
        addTile(row < figures.size() ? figures[row] : "", !isFirst);
    const std::vector<Field> controls = controlsOf(given_);
    for (std::size_t row = 0; row < std::max(controls.size(), minFormRows); ++row)
        addControl(row < controls.size() ? std::optional(controls[row]) : std::nullopt, !isFirst);
    addQuestion();
}

QLineEdit* PageForm::newLine(const QString& name, const QString& hint, const std::string& text) const {
    auto* line = new QLineEdit(qt(text));
    identify(line, name, hint);
    line->setFont(fontOf(TextRole::Body));
    line->setPlaceholderText(hint);
    line->setCursorPosition(0);
    connect(line, &QLineEdit::textEdited, this, &PageForm::edited);
    return line;
}

QLineEdit* PageForm::newLineWithFigures(const QString& name, const QString& hint, const std::string& text) {
    return linesWithFigures_.emplace_back(newLine(name, hint, names_.withNames(text)));
}

QCheckBox* PageForm::newFlag(const QString& name, const QString& label, bool checked) const {
    QCheckBox* box = newCheckBox(name, label, checked);
    connect(box, &QCheckBox::clicked, this, &PageForm::edited);
    return box;
}

ChoiceBox* PageForm::newBox(const QString& name, const QString& label) const {
    auto* box = new ChoiceBox;
    identify(box, name, label);
    connect(box, &QComboBox::activated, this, &PageForm::edited);
    return box;
}

void PageForm::addRow(const QString& label, std::initializer_list<BoxItem> parts) {
    form_->addRow(newFieldLabel(label), newRow(parts, {.spacing = 6}));
}

void PageForm::addPicture() {
    for (const Choice& kind : pictureKinds())
        picture_->addItem(qt(kind.label), qt(kind.name));
    picture_->setCurrentIndex(std::max(picture_->findData(qt(given_.picture)), 0));
    if (given_.callout && given_.callout->atS)
        calloutAt_->setText(qt(formatQuantity(*given_.callout->atS, Unit::Seconds)));
    addRow("Picture", {{picture_, 1}});
    addRow("", {{callout_, 3}, {calloutAt_, 1}});
}

void PageForm::addComparison(const QStringList& pageNames, std::size_t step) {
    const char* usual = given_.isChallenge() ? "no page" : "the page before";
    compareWith_->addItem(step == 0 ? "the start" : usual);
    compareWith_->setEnabled(step > 0);
    for (int other = 0; step > 0 && other < pageNames.size(); ++other)
        compareWith_->addItem(std::cmp_equal(other, step) ? "nothing" : pageNames[other], other);
    if (given_.compareWith)
        compareWith_->setCurrentIndex(compareWith_->findData(static_cast<int>(*given_.compareWith)));
    compareName_->setToolTip("What follows “was 90%” on a tile, and labels the grey run in the picture");
    addRow("Compare", {{compareWith_, 1}, {compareName_, 1}});
}

void PageForm::insertFigure(const std::string& figure) {
    const QString named = figure.empty() ? QString() : qt("{" + names_.nameOf(figure) + "}");
    if (insertsInto_ != nullptr) {
        insertsInto_->insert(named);
        insertsInto_->setFocus();
    } else {
        text_->insertPlainText(named);
        text_->setFocus();
    }
}

void PageForm::addTile(const std::string& figure, bool takesGoals) {
    const QString number = QString::number(tiles_.size());
    const TileRow row{newBox("tile" + number, "A tile's figure"), newBox("goal" + number, "Its goal"),
                      newLine("bound" + number, "goal", "")};
    row.figure->addItem("none", "");
    for (const std::string& usual : usualFigures(settings_))
        row.figure->addItem(qt(names_.nameOf(usual)), qt(usual));
    if (row.figure->findData(qt(figure)) < 0)
        row.figure->addItem(qt(names_.nameOf(figure)), qt(figure));
    row.figure->setCurrentIndex(row.figure->findData(qt(figure)));
    row.goal->addItems({"no goal", "at most", "at least"});
    const auto goal = std::ranges::find_if(
        otherGoals_, [&](const Goal& its) { return isOneBound(its) && its.claims.front().figure == figure; });
    if (goal != otherGoals_.end()) {
        const Claim& claim = goal->claims.front();
        row.goal->setCurrentIndex(claim.atMost ? AtMost : AtLeast);
        row.bound->setText(
            qt(formatQuantity(claim.atMost.value_or(claim.atLeast.value_or(0)), figureAt(figure)->unit)));
        otherGoals_.erase(goal);
    }
    QPushButton* insert = newDialogButton("insert" + number, "Insert", "link");
    connect(insert, &QPushButton::clicked, this, [this, box = row.figure] { insertFigure(chosenIn(box)); });
    addRow(tiles_.empty() ? "Tiles" : "", {{row.figure, 6}, {insert, 0}, {row.goal, 4}, {row.bound, 2}});
    const auto enableGoal = [row, takesGoals] {
        row.goal->setEnabled(takesGoals && row.figure->currentIndex() > 0);
        row.bound->setEnabled(row.goal->isEnabled() && row.goal->currentIndex() != NoGoal);
    };
    enableGoal();
    for (const ChoiceBox* box : {row.figure, row.goal})
        connect(box, &QComboBox::currentIndexChanged, this, enableGoal);
    tiles_.push_back(row);
}

void PageForm::addControl(const std::optional<Field>& shown, bool takesGoals) {
    constexpr std::size_t maxHotKeysListed = 4;
    const QString number = QString::number(controls_.size());
    const ControlRow row{newBox("control" + number, "A control on the page"),
                         newLine("solution" + number, "its solution", "")};
    row.setting->addItem("none", "");
    std::vector<Field> fields = fieldsToOffer(settings_);
    for (const Field& field : fields)
        if (field == shown || (field.setting->appliesTo(settings_) && field.at.hotKey < maxHotKeysListed))
            row.setting->addItem(qt(labelWithKey(field, settings_)), qt(field.pointer()));
    if (shown) {
        row.setting->setCurrentIndex(row.setting->findData(qt(shown->pointer())));
        if (const auto value = std::ranges::find(given_.solution, shown->pointer(), &Assignment::pointer);
            value != given_.solution.end())
            row.solution->setText(qt(shown->setting->format(value->value)));
    }
    addRow(controls_.empty() ? "Controls" : "", {{row.setting, 4}, {row.solution, 3}});
    const auto enableSolution = [row, takesGoals] {
        row.solution->setEnabled(takesGoals && row.setting->currentIndex() > 0);
    };
    enableSolution();
    connect(row.setting, &QComboBox::currentIndexChanged, this, enableSolution);
    controls_.push_back(row);
}

void PageForm::addQuestion() {
    addRow("Question", {{question_, 1}});
    std::vector<Answer> answers = given_.question.value_or(Question()).answers;
    answers.resize(std::max(answers.size(), minFormRows));
    for (const Answer& answer : answers) {
        const QString letter = qt(answerLetter(answers_.size()));
        const AnswerRow row{newFlag("right" + letter, "right", answer.right),
                            newLine("answer" + letter, "Answer " + letter, answer.text),
                            newLineWithFigures("why" + letter, "Why it is right or wrong", answer.why)};
        row.right->setAccessibleName("Answer " + letter + " is right");
        addRow(letter, {{row.text, 1}, {row.right, 0}});
        addRow("", {{row.why, 1}});
        answers_.push_back(row);
    }
}

QJsonObject PageForm::typed() const {
    QJsonObject fields;
    for (const QWidget* field : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (const char* property = typedPropertyOf(field))
            fields[field->objectName()] = QJsonValue::fromVariant(field->property(property));
    return fields;
}

void PageForm::restore(const QJsonObject& typed) {
    const QSignalBlocker quiet(this);
    for (QWidget* field : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (const char* property = typedPropertyOf(field); property != nullptr && typed.contains(field->objectName()))
            field->setProperty(property, typed[field->objectName()].toVariant());
}

/// Throws for a `{/` that names no figure. A page that holds one could not be shown.
std::string PageForm::textWithFigures(const QString& typed) const {
    std::string text = names_.withPointers(typed.trimmed().toStdString());
    checkFiguresIn(text, settings_);
    return text;
}

void PageForm::readTiles(LessonStep& page) const {
    page.tiles.clear();
    page.goals = otherGoals_;
    for (const TileRow& row : tiles_) {
        Claim bound{chosenIn(row.figure)};
        if (bound.figure.empty())
            continue;
        page.tiles.push_back(bound.figure);
        if (row.goal->currentIndex() == NoGoal)
            continue;
        (row.goal->currentIndex() == AtMost ? bound.atMost : bound.atLeast) = quantityIn(
            row.bound, figureAt(bound.figure)->unit, "the goal on " + figureAt(bound.figure).label(settings_));
        const auto same = std::ranges::find(given_.goals, std::vector{bound}, &Goal::claims);
        page.goals.push_back(same != given_.goals.end() ? *same : goalOn(bound, settings_));
    }
}

void PageForm::readControls(LessonStep& page) const {
    page.controls.clear();
    page.solution.clear();
    for (const ControlRow& row : controls_) {
        const std::string pointer = chosenIn(row.setting);
        if (pointer.empty() || std::ranges::count(page.controls, pointer) > 0)
            continue;
        page.controls.push_back(pointer);
        if (!textOf(row.solution).empty())
            page.solution.push_back({pointer, fieldAt(pointer).setting->parse(textOf(row.solution))});
    }
    std::ranges::sort(page.solution, {}, &Assignment::pointer); // as a file gives them back
}

void PageForm::readQuestion(LessonStep& page) const {
    Question question{textOf(question_), {}};
    for (const AnswerRow& row : answers_)
        if (!textOf(row.text).empty() || !textOf(row.why).empty())
            question.answers.push_back({textOf(row.text), row.right->isChecked(), textWithFigures(row.why->text())});
    page.question = question == Question() ? std::nullopt : std::optional(question);
}

LessonStep PageForm::page() const {
    LessonStep page = given_;
    page.title = textOf(title_);
    page.text = textWithFigures(text_->toPlainText());
    page.working = textWithFigures(working_->text());
    page.inClass = inClass_->isChecked();
    page.compareWith.reset();
    if (compareWith_->currentData().isValid())
        page.compareWith = compareWith_->currentData().toUInt();
    page.compareName = textOf(compareName_);
    page.picture = chosenIn(picture_);
    page.callout.reset();
    if (!textOf(callout_).empty())
        page.callout = {textOf(callout_),
                        textOf(calloutAt_).empty()
                            ? std::nullopt
                            : std::optional(quantityIn(calloutAt_, Unit::Seconds, "the time of the callout"))};
    readTiles(page);
    readControls(page);
    readQuestion(page);
    return page;
}

} // namespace hotlab
