#include "app/advice/advice_dialog.h"

#include "app/window/dialog_parts.h"
#include "model/systems/system.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"
#include "views/advice/bounds_editor.h"
#include "views/advice/fix_card.h"
#include "views/advice/question_bar.h"
#include "views/style/cards.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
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
    return title + ": " + countOf(sure, "fix", "fixes, the gentlest first");
}

} // namespace

AdviceDialog::AdviceDialog(Scenario scenario, const Bounds& bounds, EngineChoice engine, QWidget* window)
    : QDialog(window), scenario_(std::move(scenario)), engine_(engine),
      headline_(newProse("headline", "", fontOf(TextRole::Brand))),
      summary_(newProse("summary", "", fontOf(TextRole::Body))),
      problem_(newProse("problem", "", fontOf(TextRole::Body), "hot")), question_(new QuestionBar),
      close_(newDialogButton("close", "Close")),
      bounds_(new BoundsEditor(bounds, isBilledByUnit(scenario_.start.cluster.kind))), progress_(new QProgressBar),
      fixes_(newScrollArea()) {
    identify(this, "adviceDialog", "Suggest a fix");
    setWindowTitle(accessibleName());
    setLook(this, "page");
    identify(progress_, "searching", "Searching");
    progress_->setTextVisible(false);
    progress_->setFixedHeight(6);

    auto* foot = new QHBoxLayout;
    foot->addWidget(newProse("",
                             "Each fix is judged on the whole run and on what follows from it, and applies to all of "
                             "it. Headroom is the factor by which the "
                             "traffic can be multiplied before it reaches the first limit. Undo takes a fix back.",
                             fontOf(TextRole::Small), "muted"),
                    1);
    foot->addWidget(close_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 12, 16, 12);
    column->addWidget(headline_);
    column->addWidget(summary_);
    column->addWidget(question_);
    column->addWidget(progress_);
    column->addWidget(fixes_, 1);
    column->addWidget(newSectionHeading("The most that a fix may cost"));
    column->addWidget(bounds_);
    column->addWidget(problem_);
    column->addSpacing(4);
    column->addLayout(foot);
    resizeWithinWindow(this, {900, 700});

    connect(close_, &QPushButton::clicked, this, &QDialog::reject);
    connect(question_, &QuestionBar::answered, this, [this](const std::vector<Assignment>& answer) {
        scenario_ = withAssignments(std::move(scenario_), answer);
        setFocus();
        search();
    });
    connect(background_.get(), &Background::progressed, progress_, &QProgressBar::setValue);
    connect(bounds_, &BoundsEditor::changed, this, &AdviceDialog::search);
    connect(bounds_, &BoundsEditor::refused, this, &AdviceDialog::showProblem);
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

const Bounds& AdviceDialog::bounds() const {
    return bounds_->bounds();
}

void AdviceDialog::search() {
    headline_->setText("Trying fixes…");
    problem_->hide();
    question_->hide();
    close_->setText("Cancel");
    progress_->setValue(0);
    progress_->show();
    if (QWidget* outdated = fixes_->widget())
        outdated->hide();
    background_->cancel();
    background_->start([this, scenario = scenario_, bounds = bounds(),
                        engine = engine_](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, advice = advise(scenario, bounds, checkpoint, {.engine = engine})] { showAdvice(advice); };
    });
}

void AdviceDialog::showAdvice(const Advice& advice) {
    advice_ = advice;
    headline_->setText(qt(headlineOf(advice)));
    summary_->setText(qt(advice.summary));
    if (!advice.questions.empty())
        question_->ask(advice.questions.front());
    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->setContentsMargins(0, 4, 2, 4);
    for (std::size_t at = 0; at < advice.fixes.size(); ++at) {
        auto* card = new FixCard(advice.fixes[at], column->count() + 1);
        column->addWidget(card);
        connect(card, &FixCard::applied, this, [this, at] {
            ValueField::enterTypedText();
            if (isBusy()) // with a new bound, which this fix may break
                return;
            chosen_ = at;
            accept();
        });
    }
    column->addStretch();
    fixes_->setWidget(list);
    if (auto* first = list->findChild<QPushButton*>();
        first && focusWidget() == this && advice.fixes.front().kind != Fix::Kind::If)
        first->setFocus();
}

void AdviceDialog::showProblem(const QString& problem) {
    problem_->setText(problem);
    problem_->show();
}

} // namespace hotlab
