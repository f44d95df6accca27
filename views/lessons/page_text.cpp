#include "views/lessons/page_text.h"

#include "views/style/layouts.h"
#include "views/style/prose.h"

#include <numeric>

namespace hotlab {
namespace {

/// A question that has the window to itself can be larger; one with all its explanations needs the room.
int extraPxFor(const LessonWalk& walk, bool brief) {
    if (walk.visibility() == Visibility::Nothing)
        return brief ? 6 : 5;
    if (!brief)
        return 2;
    return walk.page().question || !walk.page().goals.empty() ? 3 : 4;
}

} // namespace

PageText::PageText(const LessonWalk& walk, bool brief)
    : page_(walk.page()), settings_(walk.scenario().start), extraPx_(extraPxFor(walk, brief)),
      column_(newColumn({}, {.margins = {0, 0, 4, 0}, .spacing = brief ? 6 : 9})),
      fault_(newProse("drift", "", fontOf(TextRole::Body), "tinted")) {
    setLayout(column_);
    const bool explains = page_.question && !walk.awaitsAnswer();
    if (!page_.title.empty())
        column_->addWidget(newProse("title", qt(page_.title),
                                    largerFont(TextRole::Brand, walk.visibility() == Visibility::Nothing ? 7 : 1)));
    if (!brief || !explains)
        addText("text", page_.text, explains ? fontOf(TextRole::Body) : readingFont(), explains ? "muted" : "");
    if (page_.question)
        column_->addWidget(newProse("question", unbroken(qt(page_.question->text)),
                                    largerFont(TextRole::Title, explains ? extraPx_ - 2 : extraPx_)));
    if (walk.awaitsAnswer())
        addChoices();
    else
        addFindings(walk.choice());
    column_->addWidget(fault_);
    fault_->setMargin(4);
    fault_->hide();
}

void PageText::addFindings(std::optional<std::size_t> choice) {
    if (page_.question && std::ranges::any_of(page_.question->answers, &Answer::right))
        addExplanations(choice);
    else if (page_.question && choice && *choice < page_.question->answers.size())
        column_->addWidget(newProse("chosen",
                                    "You chose " + qt(answerLetter(*choice)) + ". " +
                                        qt(page_.question->answers[*choice].text) +
                                        "\nYour teacher marks it once you hand in.",
                                    readingFont()));
    if (!page_.working.empty()) {
        addText("working", page_.working, largerFont(TextRole::Body, page_.question ? 0 : 1), "sum");
        texts_.back().first->setMargin(6);
    }
    if (!page_.goals.empty())
        addGoals();
}

QFont PageText::readingFont(TextRole role) const {
    return largerFont(role, extraPx_);
}

void PageText::addText(const QString& name, const std::string& text, const QFont& font, const char* look) {
    texts_.emplace_back(newProse(name, unbroken(qt(withoutFigures(text))), font, look), text);
    column_->addWidget(texts_.back().first);
}

void PageText::addChoices() {
    const std::vector<Answer>& answers = page_.question->answers;
    for (std::size_t index = 0; index < answers.size(); ++index) {
        QPushButton* button =
            newButton("answer:" + QString::number(index), "", "", [this, index] { emit answered(index); });
        button->setAccessibleName(qt(answers[index].text));
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        QLabel* letter = newProse("letter", qt(answerLetter(index)), readingFont(TextRole::Title), "muted");
        letter->setFixedWidth(20);
        QLabel* words = newProse("answer", unbroken(qt(answers[index].text)), readingFont());
        button->setLayout(newRow({letter, {words, 1}}, {.margins = {10, 7, 8, 7}}));
        column_->addWidget(button);
    }
}

/// The student's own answer comes first, then the right one.
void PageText::addExplanations(std::optional<std::size_t> choice) {
    const std::vector<Answer>& answers = page_.question->answers;
    std::vector<std::size_t> order(answers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::size_t index) { return std::pair(index != choice, !answers[index].right); });
    for (const std::size_t index : order) {
        const Answer& answer = answers[index];
        const QString heading = (answer.right ? "✓ " : "✗ ") + (index == choice ? "You chose " : QString()) +
                                qt(answerLetter(index)) + ". " + qt(answer.text);
        const char* wrongLook = index == choice ? "" : "muted";
        QLabel* mark = newProse("mark:" + QString::number(index), heading, largerFont(TextRole::Title, extraPx_ - 2),
                                answer.right ? "good" : wrongLook);
        const bool leads = answer.right || index == choice;
        texts_.emplace_back(newProse("why:" + QString::number(index), qt(withoutFigures(answer.why)),
                                     leads ? readingFont() : largerFont(TextRole::Body, extraPx_ - 2)),
                            answer.why);
        column_->addLayout(newColumn({mark, texts_.back().first}, {.spacing = 1}));
    }
}

void PageText::addGoals() {
    QBoxLayout* block = newColumn({}, {.spacing = 2});
    for (const Goal& goal : page_.goals) {
        goals_.push_back(
            newProse("goal:" + QString::number(goals_.size()), "○ " + qt(goal.text), largerFont(TextRole::Body, 1)));
        block->addWidget(goals_.back());
    }
    outcome_ = newProse("outcome", "Running…", readingFont(TextRole::Title), "muted");
    block->addWidget(outcome_);
    column_->addLayout(block);
}

void PageText::showFigures(const Figures& figures) {
    for (const auto& [label, text] : texts_)
        label->setText(unbroken(qt(figures.fill(text))));
    // This is how a teacher learns that a lesson says what its run does not.
    const Claim* unmet = figures.firstUnmet(page_.claims);
    if (unmet)
        showFault(qt("This page's claim about “" + figureAt(unmet->figure).label(settings_) +
                     "” does not hold: the run gives " + figures.format(unmet->figure) + "."));
}

void PageText::showFault(const QString& fault) {
    fault_->setText(fault);
    fault_->show();
}

bool PageText::showAttempt(const Figures& figures, bool fair, bool sawSolution) {
    if (!outcome_)
        return false;
    std::size_t met = 0;
    for (std::size_t index = 0; index < goals_.size(); ++index) {
        const Goal& goal = page_.goals[index];
        const Claim* unmet = figures.firstUnmet(goal.claims);
        std::string now;
        for (const Claim& claim : goal.claims)
            now += (now.empty() ? "" : ", ") + figures.format(claim.figure);
        goals_[index]->setText(qt((unmet ? "○ " : "✓ ") + goal.text + " (now " + now + ")"));
        setLook(goals_[index], unmet ? "" : "good");
        met += unmet ? 0 : 1;
    }
    const bool solved = fair && met == goals_.size();
    if (!fair)
        outcome_->setText("Only the controls below may change. Reset starts again.");
    else if (!solved)
        outcome_->setText(QString("Not yet: %1 of %2 goals met").arg(met).arg(goals_.size()));
    else
        outcome_->setText(sawSolution ? "Goals met, after seeing the solution" : "Solved!");
    setLook(outcome_, solved ? "good" : "");
    return solved;
}

} // namespace hotlab
