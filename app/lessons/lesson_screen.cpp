#include "app/lessons/lesson_screen.h"

#include "app/advice/previews.h"
#include "app/homework/workbook.h"
#include "app/window/lab.h"
#include "model/lesson/authoring.h"
#include "model/lesson/steps.h"
#include "views/controls/slider_stops.h"
#include "views/panels/transport.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

namespace hotlab {

LessonScreen::LessonScreen(Lab* lab, bool presenting)
    : lab_(lab), presenting_(presenting), panel_(new LessonPanel(lab->intents(), presenting)),
      unfold_(newButton("lessonUnfold", "‹", "primary")) {
    setObjectName("lessonScreen");
    row_ = newRow({unfold_, panel_}, {.margins = QMargins() + (presenting ? 6 : 0), .spacing = presenting ? 6 : 8});
    setLayout(row_);
    unfold_->setAccessibleName("Back to the lesson's page");
    unfold_->setToolTip(unfold_->accessibleName());
    unfold_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    connect(unfold_, &QPushButton::clicked, panel_, [this] { emit panel_->openSidebar(false); });

    for (const Background* work : {&reports_, &evidence_})
        connect(work, &Background::failed, lab, &Lab::refused);
    lab->runner()->makeNoDraftsWhile(this);
    connect(lab, &Lab::controlsChanged, this, &LessonScreen::showSettings);
    connect(lab->runner(), &Runner::drawingReady, this, &LessonScreen::showDrawing);
    connect(lab->runner(), &Runner::momentReady, this, &LessonScreen::showMoment);
    connect(lab->playback(), &Playback::stateChanged, this, &LessonScreen::showPlayback);
    connect(lab->playback(), &Playback::moved, this, [this] {
        if (view_)
            view_->showPlayhead(lab_->playback()->timeS());
    });
}

void LessonScreen::showPage(const LessonWalk& walk, const LessonPanel::Surroundings& around) {
    walk_ = walk;
    const DrawingPtr pageBefore = lastPage_;
    panel_->showPage(walk, around);
    setView(PageView::partsOf(walk, !presenting_));
    if (walk.visibility() == Visibility::Everything)
        findEvidence(pageBefore);
}

void LessonScreen::showWithoutLesson(const QString& picture) {
    walk_.reset();
    std::vector<Field> fields{fieldAt(skewPointer)};
    for (const std::string_view pointer : mitigationSliders)
        fields.push_back(fieldAt(pointer));
    panel_->showOnlyControls(qt(lab_->scenario().start.name), fields);
    setView(
        PageView::Parts{{picture}, {"/load/peak", "/writes/failed_share", "/store/widest_fan_out", "/verdict/kind"}});
}

/// Shows whatever the runner has of this scenario; a run that is on its way follows by signal.
void LessonScreen::setView(std::optional<PageView::Parts> parts) {
    textAsked_ = false;
    viewHasDrawing_ = false;
    reports_.cancel();
    evidence_.cancel();
    retire(std::exchange(view_, parts ? new PageView(std::move(*parts), lab_->intents()) : nullptr));
    if (view_)
        row_->addWidget(view_, 1);
    previews_ = new Previews(lab_, panel_->controls());
    setMagnification(magnification_);
    arrange();
    showSettings();
    showPlayback();
    orderTabs({this});

    const Runner* runner = lab_->runner();
    if (runner->drawing() && runner->drawing()->isOf(lab_->scenario())) {
        showDrawing(runner->drawing());
        showMoment(runner->moment());
    }
}

void LessonScreen::setForm(Form form) {
    form_ = form;
    arrange();
}

void LessonScreen::arrange() {
    const bool whole = form_ == Form::Whole;
    unfold_->setVisible(form_ == Form::Folded);
    panel_->setVisible(form_ != Form::Folded);
    panel_->setFixedWidth(whole ? panel_->widthIn(width(), view_ == nullptr) : LessonPanel::narrowestPx);
    if (view_)
        view_->setVisible(whole);
    // The panel's width follows the window's, so it must not keep the window from shrinking.
    setSizePolicy(whole ? QSizePolicy::Ignored : QSizePolicy::Fixed, QSizePolicy::Preferred);
}

void LessonScreen::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void LessonScreen::setMagnification(double pixelsPerPoint) {
    magnification_ = pixelsPerPoint;
    if (view_ && pixelsPerPoint > 0)
        view_->setMagnification(pixelsPerPoint);
}

void LessonScreen::showDrawing(const DrawingPtr& drawing) {
    // The page before may still have had a run under way.
    viewHasDrawing_ = viewHasDrawing_ || drawing->isOf(lab_->scenario());
    if (view_ && viewHasDrawing_)
        view_->showDrawing(drawing);
    judge(drawing);
}

void LessonScreen::showMoment(const Moment& moment) {
    if (!viewHasDrawing_)
        return;
    if (view_)
        view_->showMoment(moment);
    panel_->controls()->showMoment(moment);
}

void LessonScreen::showPlayback() {
    const Playback* playback = lab_->playback();
    if (view_)
        view_->showPlayhead(playback->timeS());
    if (view_ && view_->transport())
        view_->transport()->showPlayback(playback->isPlaying(), playback->speed(), playback->usualSpeed());
}

void LessonScreen::showSettings() {
    panel_->showScenario(lab_->scenario(), lab_->controlsTimeS(), walk_ && walk_->scenario() != lab_->scenario());
    if (view_ && view_->transport())
        view_->transport()->showScenario(lab_->scenario());
}

/// The text is about the page's own settings, whatever has been edited since. Goals are judged on every run.
void LessonScreen::judge(const DrawingPtr& drawing) {
    if (!walk_ || !drawing->isOf(lab_->scenario()))
        return;
    const bool isPagesOwn = drawing->scenario() == walk_->scenario();
    if (isPagesOwn && drawing->stage != Drawing::Stage::AwaitsEvents)
        lastPage_ = drawing;
    if (!textAsked_) {
        textAsked_ = !isPagesOwn || drawing->stage != Drawing::Stage::AwaitsEvents;
        fillText(isPagesOwn ? drawing : nullptr);
    }
    if (walk_->page().goals.empty())
        return;
    const bool fair = keepsToControls(drawing->scenario(), walk_->scenario(), walk_->page());
    const Span span = walk_->spanIn(drawing->scenario());
    reports_.start([this, drawing, span, fair](const Checkpoint& /*checkpoint*/) -> Background::Delivery {
        return [this, fair, drawing, figures = Figures(reportOn(*drawing->run, span))] {
            const bool hadHelp = walk_ && sawSolution(*walk_) && !wasSolved(*walk_);
            if (panel_->text()->showAttempt(figures, fair, hadHelp) && drawing->isJudged())
                emit solved(drawing->scenario());
        };
    });
}

/// Runs the page's scenario if the lab has no run of it.
void LessonScreen::fillText(const DrawingPtr& pagesOwn) {
    if (!walk_)
        return;
    reports_.start([this, pagesOwn, walk = *walk_](const Checkpoint& checkpoint) -> Background::Delivery {
        const auto run = pagesOwn ? pagesOwn->run : simulate(walk.scenario(), {.checkpoint = checkpoint});
        return [this, figures = Figures(reportOn(*run, walk.span()))] { panel_->text()->showFigures(figures); };
    });
}

void LessonScreen::findEvidence(const DrawingPtr& known) {
    if (!walk_)
        return;
    evidence_.start([this, walk = *walk_, known](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, evidence = evidenceFor(walk, {known}, checkpoint), fault = faultOfChallenge(walk, checkpoint)] {
            view_->showBaseline(evidence.backdrop, evidence.baseline);
            if (!fault.empty())
                panel_->text()->showFault(qt(fault));
        };
    });
}

} // namespace hotlab
