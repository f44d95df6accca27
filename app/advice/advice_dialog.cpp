#include "app/advice/advice_dialog.h"

#include "app/window/dialog_parts.h"
#include "model/systems/system.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"
#include "views/advice/advice_parts.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QProgressBar>

namespace hotlab {
namespace {

std::string headlineOf(const Advice& advice) {
    std::string title = verdictTitle(advice.report.verdict.kind);
    if (advice.judgement.passes())
        return title;
    const auto sure = static_cast<double>(std::ranges::count(advice.fixes, Fix::Kind::Sure, &Fix::kind));
    if (sure == 0 && !advice.questions.empty())
        return title + ": the fix depends on what the data is";
    if (sure == 0)
        return title + (advice.fixes.empty() ? ": no fix was found" : ": no fix serves every request");
    const double others = static_cast<double>(advice.fixes.size()) - sure;
    return title + ": " + countOf(sure, "fix", "fixes, the gentlest first") +
           (others > 0 ? ", and " + formatCount(others) + " with a catch" : "");
}

} // namespace

AdviceDialog::AdviceDialog(Scenario scenario, const Bounds& bounds, EngineChoice engine, QWidget* window)
    : QDialog(window), scenario_(std::move(scenario)), bounds_(bounds), engine_(engine),
      headline_(newProse("headline", "", fontOf(TextRole::Brand))),
      summary_(newProse("summary", "", fontOf(TextRole::Body))),
      problem_(newProse("problem", "", fontOf(TextRole::Body), "hot")),
      question_(newProse("question", "", fontOf(TextRole::Verdict))),
      questionCard_(newQuestionCard(question_, [this](Data kind) { answer(kind); })),
      close_(newRejectButton(this, "Close")), progress_(new QProgressBar), fixes_(newScrollArea()) {
    dressDialog(this, "adviceDialog", "Suggest a fix");
    identify(progress_, "searching", "Searching");
    progress_->setTextVisible(false);
    progress_->setFixedHeight(6);

    QWidget* limits = newBoundsEditor(
        bounds_, isBilledByUnit(scenario_.start.cluster.kind), [this] { search(); },
        [this](const QString& problem) { showProblem(problem); });
    QLabel* note =
        newProse("",
                 "Each fix is judged on the whole run and on what follows from it, and applies to all of it. "
                 "Headroom is the factor by which the traffic can be multiplied before it reaches the first "
                 "limit. Undo takes a fix back.",
                 fontOf(TextRole::Small), "muted");
    QLayout* foot = newRow({{note, 1}, close_});
    setLayout(newColumn({headline_,
                         summary_,
                         questionCard_,
                         progress_,
                         {fixes_, 1},
                         newSectionHeading("The most that a fix may cost"),
                         limits,
                         problem_,
                         FixedSpace{4},
                         foot},
                        {.margins = {16, 12, 16, 12}}));
    resizeWithinWindow(this, {900, 700});

    connect(background_.get(), &Background::progressed, progress_, &QProgressBar::setValue);
    connect(background_.get(), &Background::finished, this, [this] {
        progress_->hide();
        close_->setText("Close");
    });
    connect(background_.get(), &Background::failed, this, [this](const QString& cause) {
        headline_->setText("The search failed");
        showProblem(cause);
    });
    search();
    setFocus(); // the first fix takes it, unless the user has moved on
}

void AdviceDialog::search() {
    headline_->setText("Trying fixes…");
    problem_->hide();
    questionCard_->hide();
    close_->setText("Cancel");
    progress_->setValue(0);
    progress_->show();
    if (QWidget* outdated = fixes_->widget())
        outdated->hide();
    background_->cancel();
    background_->start([this, scenario = scenario_, bounds = bounds_,
                        engine = engine_](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, advice = advise(scenario, bounds, checkpoint, {.engine = engine})] { showAdvice(advice); };
    });
}

void AdviceDialog::showAdvice(const Advice& advice) {
    advice_ = advice;
    headline_->setText(qt(headlineOf(advice)));
    summary_->setText(qt(advice.summary));
    if (!advice.questions.empty()) {
        question_->setText(qt(advice.questions.front().text()));
        questionCard_->show();
    }
    QBoxLayout* column = newColumn({}, {.margins = {0, 4, 2, 4}});
    for (std::size_t at = 0; at < advice.fixes.size(); ++at)
        column->addWidget(newFixCard(advice.fixes[at], column->count() + 1, [this, at] { choose(at); }));
    column->addStretch();
    fixes_->setWidget(newPanel(column));
    if (auto* first = fixes_->findChild<QPushButton*>();
        first && focusWidget() == this && advice.fixes.front().kind != Fix::Kind::If)
        first->setFocus();
}

void AdviceDialog::answer(Data kind) {
    scenario_ = withAssignments(std::move(scenario_), advice_.questions.front().answer(kind));
    setFocus();
    search();
}

void AdviceDialog::choose(std::size_t fix) {
    ValueField::enterTypedText();
    if (isBusy()) // with a new bound, which this fix may break
        return;
    chosen_ = fix;
    accept();
}

void AdviceDialog::showProblem(const QString& problem) {
    problem_->setText(problem);
    problem_->show();
}

} // namespace hotlab
