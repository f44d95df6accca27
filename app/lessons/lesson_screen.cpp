#include "app/lessons/lesson_screen.h"

#include "app/window/lab.h"
#include "model/lesson/figures.h"
#include "model/scenario/edits.h"
#include "views/controls/main_sliders.h"
#include "views/lessons/lesson_panel.h"
#include "views/lessons/stage.h"
#include "views/style/prose.h"

#include <QBoxLayout>

namespace hotlab {
namespace {

constexpr int lessonPanelPx = 372;
constexpr int presentedPanelPx = 322;
constexpr int lonePanelPx = 680;

} // namespace

LessonScreen::LessonScreen(Lab* lab, bool presenting)
    : lab_(lab), presenting_(presenting), row_(new QHBoxLayout(this)),
      panel_(new LessonPanel(lab->intents(), presenting)) {
    setObjectName("lessonScreen");
    row_->setContentsMargins(QMargins() + (presenting ? 6 : 0));
    row_->setSpacing(presenting ? 6 : 8);
    row_->addWidget(panel_);
    connect(&reports_, &Background::failed, lab, &Lab::refused);
    connect(lab, &Lab::controlsChanged, this, &LessonScreen::showSettings);
    connect(lab->runner(), &Runner::drawingReady, this, [this](const DrawingPtr& drawing) {
        if (stage_)
            stage_->showDrawing(drawing);
        judge(drawing);
    });
    connect(lab->runner(), &Runner::momentReady, this, [this](const Moment& moment) {
        if (stage_)
            stage_->showMoment(moment);
        panel_->controls()->showMoment(moment);
    });
    connect(lab->playback(), &Playback::moved, this, [this] {
        if (stage_)
            stage_->showPlayhead(lab_->playback()->timeS());
    });
}

void LessonScreen::showPage(const LessonWalk& walk, const QString& onward) {
    walk_ = walk;
    textAsked_ = false;
    reports_.cancel();
    panel_->showPage(walk, onward);
    arrange(walk.sight());
    if (stage_)
        stage_->setRingShown(walk.page().ring);
    showRun();
}

void LessonScreen::showWithoutLesson() {
    walk_.reset();
    reports_.cancel();
    std::vector<Field> fields{fieldAt(skewPointer)};
    for (const std::string_view pointer : mitigationSliders)
        fields.push_back(fieldAt(pointer));
    panel_->showOnlyControls(qt(lab_->scenario().start.name), fields);
    arrange(Sight::Everything);
    showRun();
}

void LessonScreen::arrange(Sight sight) {
    const bool staged = sight == Sight::Symptoms || (presenting_ && sight == Sight::Everything);
    if (stage_ && (!staged || stage_->symptomsOnly() != (sight == Sight::Symptoms)))
        retire(std::exchange(stage_, nullptr));
    if (staged && !stage_) {
        stage_ = new Stage(lab_->intents(), sight == Sight::Symptoms);
        row_->addWidget(stage_, 1);
        setMagnification(magnification_);
    }
    const int beside = presenting_ ? presentedPanelPx : lessonPanelPx;
    panel_->setFixedWidth(sight == Sight::Nothing ? lonePanelPx : beside);
    setSizePolicy(sight == Sight::Everything ? QSizePolicy::Fixed : QSizePolicy::Expanding, QSizePolicy::Preferred);
}

void LessonScreen::setMagnification(double pixelsPerPoint) {
    magnification_ = pixelsPerPoint;
    if (stage_ && pixelsPerPoint > 0)
        stage_->setMagnification(pixelsPerPoint);
}

/// Whatever the runner has now; a run that is on its way follows by signal.
void LessonScreen::showRun() {
    showSettings();
    const Runner* runner = lab_->runner();
    if (!runner->drawing())
        return;
    if (stage_) {
        stage_->showDrawing(runner->drawing());
        stage_->showMoment(runner->moment());
        stage_->showPlayhead(lab_->playback()->timeS());
    }
    if (runner->drawing()->scenario() != lab_->scenario())
        return;
    panel_->controls()->showMoment(runner->moment());
    judge(runner->drawing());
}

void LessonScreen::showSettings() {
    panel_->showSettings(governingSettings(lab_->scenario(), lab_->playback()->timeS()),
                         walk_ && walk_->scenario() != lab_->scenario());
}

/// The text is about the page's own settings, whatever has been edited since. Goals are judged on every run.
void LessonScreen::judge(const DrawingPtr& drawing) {
    if (!walk_ || walk_->sight() == Sight::Nothing || drawing->scenario() != lab_->scenario())
        return;
    if (!textAsked_) {
        const bool isPagesOwn = drawing->scenario() == walk_->scenario();
        textAsked_ = !isPagesOwn || drawing->stage != Drawing::Stage::AwaitsEvents;
        fillText(isPagesOwn ? drawing->run : nullptr);
    }
    if (walk_->page().goals.empty())
        return;
    const bool fair = keepsToControls(drawing->scenario(), walk_->scenario(), walk_->page());
    const double endS = drawing->scenario().start.durationS;
    const Span span = walk_->span().toS <= endS ? walk_->span() : Span{0, endS};
    reports_.start([this, drawing, span, fair](const Checkpoint& /*checkpoint*/) -> Background::Delivery {
        return [this, fair, figures = Figures(reportOn(*drawing->run, span))] {
            panel_->text()->showAttempt(figures, fair);
        };
    });
}

/// Runs the page's scenario if the lab has no run of it.
void LessonScreen::fillText(std::shared_ptr<const Run> pagesRun) {
    reports_.start([this, given = std::move(pagesRun), scenario = walk_->scenario(),
                    span = walk_->span()](const Checkpoint& checkpoint) -> Background::Delivery {
        const auto run = given ? given : simulate(scenario, {.checkpoint = checkpoint});
        return [this, figures = Figures(reportOn(*run, span))] { panel_->text()->showFigures(figures); };
    });
}

} // namespace hotlab
