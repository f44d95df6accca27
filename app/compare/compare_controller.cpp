#include "app/compare/compare_controller.h"

#include "app/window/lab.h"
#include "app/window/toolbar.h"
#include "model/lesson/evidence.h"
#include "model/wording/differences.h"
#include "model/wording/readings.h"
#include "views/compare/compare_card.h"
#include "views/pictures/picture_tabs.h"
#include "views/plots/plots_card.h"
#include "views/run_view.h"
#include "views/style/widgets.h"

#include <QAction>

namespace hotlab {

CompareController::CompareController(Lab* lab, Toolbar* toolbar, RunView* runView)
    : QObject(runView), lab_(lab),
      action_(newAction("pin", "Pin this run, to compare others with it", Qt::CTRL | Qt::Key_D, this)),
      plots_(runView->pictures()->plots()), card_(new CompareCard([this] { action_->trigger(); })) {
    runView->addSidePage(card_);
    action_->setCheckable(true);
    toolbar->addButton(action_, "Compare");
    connect(action_, &QAction::triggered, this, [this, runView](bool on) {
        if (!on) {
            pin(nullptr);
            return;
        }
        runView->pictures()->choose(qt(pictures::plots)); // which has both runs
        pinOnceDrawn();
    });
    for (const Background* work : {&comparisons_, &events_})
        connect(work, &Background::failed, lab, &Lab::refused);
    connect(lab->runner(), &Runner::momentReady, this, [this] {
        pinOnceDrawn();
        compare();
    });
}

/// What is pinned is the scenario as the controls show it, whose run may still be on its way.
void CompareController::pinOnceDrawn() {
    const DrawingPtr& drawing = lab_->runner()->drawing();
    if (action_->isChecked() && !plots_->pinned() && drawing && drawing->isOf(lab_->scenario()))
        pin(drawing);
}

void CompareController::pin(const DrawingPtr& drawing) {
    action_->setChecked(drawing != nullptr);
    plots_->showPinned(drawing);
    card_->setVisible(drawing != nullptr);
    listed_.reset();
    events_.cancel();
    if (drawing && !drawing->isJudged())
        events_.start([this, drawing, engine = lab_->engine()](const Checkpoint& checkpoint) -> Background::Delivery {
            return [this, replacement = judgedDrawing(*drawing, engine, checkpoint)] { pin(replacement); };
        });
    comparisons_.cancel();
    compare();
}

void CompareController::compare() {
    const DrawingPtr drawing = lab_->runner()->drawing();
    const DrawingPtr pinned = plots_->pinned();
    if (!drawing || !pinned)
        return;
    const Moment& moment = lab_->runner()->moment();
    const auto work = [this, drawing, pinned, listed = listed_.lock() == drawing, timeS = moment.timeS,
                       page = lab_->focus().page,
                       report = moment.report](const Checkpoint& /*checkpoint*/) -> Background::Delivery {
        const Settings& start = pinned->scenario().start;
        // Just after a change, the screen's span lies ahead of the playhead.
        const Moment before = momentOf(
            *pinned->run, {.timeS = page ? timeS : std::max(timeS, report.span.toS - 4 * instantS), .page = page});
        const QString when = timeS > start.durationS ? "at its end → " + qt(whenInRun(timeS)) : qt(whenInRun(timeS));
        return [this, drawing, when, listed, figures = figuresCompared(before.report, report),
                before = std::make_shared<const Moment>(before),
                settings = listed ? std::vector<Tile>() : settingsThatDiffer(pinned->scenario(), drawing->scenario())] {
            if (!listed)
                card_->showSettings(settings);
            listed_ = drawing;
            card_->showFigures(when.toUpper(), figures);
            plots_->showPinnedMoment(*before);
        };
    };
    comparisons_.overtake(work, 0);
}

} // namespace hotlab
