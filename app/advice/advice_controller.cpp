#include "app/advice/advice_controller.h"

#include "app/advice/advice_dialog.h"
#include "app/advice/review_files.h"
#include "app/advice/sweep_dialog.h"
#include "app/exports/export_files.h"
#include "app/files/files.h"
#include "app/jobs/progress_dialog.h"
#include "app/window/dialog_parts.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "views/style/widgets.h"

#include <QMenu>

namespace hotlab {
namespace {

constexpr const char* reportFailure = "The report was not exported.";

/// The playhead stands still until the dialog closes, so that an edit goes where the dialog says it will.
void holdPlayheadDuring(QDialog* dialog, Playback* playback) {
    playback->hold(true);
    QObject::connect(
        dialog, &QDialog::finished, playback, [playback] { playback->hold(false); }, Qt::SingleShotConnection);
}

} // namespace

AdviceController::AdviceController(Lab* lab, FileActions* files, Toolbar* toolbar)
    : QObject(toolbar), lab_(lab), files_(files), window_(toolbar->window()) {
    const auto actionFor = [&](const char* name, const char* text, const QKeySequence& keys,
                               void (AdviceController::*slot)()) {
        QAction* action = newAction(name, text, keys, toolbar);
        connect(action, &QAction::triggered, this, slot);
        return action;
    };
    toolbar->addToMenu(
        actionFor("sweep", "Sweep: try every value of one setting…", Qt::CTRL | Qt::Key_J, &AdviceController::sweep));
    toolbar->addButton(actionFor("suggest", "Search for fixes", Qt::CTRL | Qt::Key_K, &AdviceController::suggest),
                       "Suggest a fix");
    setLook(toolbar->findChild<QPushButton*>("suggest"), "primary");
    QAction* report = actionFor("exportReport", "A report for a design review…", Qt::CTRL | Qt::Key_R,
                                &AdviceController::exportReport);
    toolbar->exportMenu()->insertAction(toolbar->exportMenu()->actions().constFirst(), report);
    toolbar->addAction(report);
    connect(lab, &Lab::opened, this, [this] {
        bounds_ = {};
        taken_.reset();
    });
}

void AdviceController::sweep() {
    auto* dialog = new SweepDialog(lab_, window_);
    connect(dialog, &SweepDialog::exportAsked, this, [this, dialog] {
        files_->askForPath("Export the plot", "PNG or PDF (*.png *.pdf)", "-sweep.png", [dialog](const QString& path) {
            attempt(dialog, "The plot was not exported.",
                    [&] { saveFile(path, pictureOf(pictureFormatOf(path), *dialog->plot())); });
        });
    });
    holdPlayheadDuring(dialog, lab_->playback());
    openDialog(dialog);
}

void AdviceController::suggest() {
    auto* dialog = new AdviceDialog(lab_->scenario(), bounds_, lab_->engine(), window_);
    holdPlayheadDuring(dialog, lab_->playback());
    openDialog(dialog, [this, dialog](int result) {
        bounds_ = dialog->bounds();
        if (result == QDialog::Accepted)
            applyFixOf(*dialog);
        else if (dialog->scenario() != lab_->scenario())
            attempt(window_, "The answer was not kept.",
                    [&] { lab_->shown()->edit(dialog->scenario(), "Say what the keys hold"); });
    });
}

void AdviceController::applyFixOf(const AdviceDialog& dialog) {
    taken_ = {dialog.scenario(), dialog.fixed(), bounds_, dialog.advice(), dialog.chosen()};
    const Fix& fix = dialog.advice().fixes.at(dialog.chosen());
    attempt(window_, "The fix was not applied.", [&] { lab_->shown()->edit(dialog.fixed(), qt(fix.title)); });
}

void AdviceController::exportReport() {
    files_->askForPath("Export a report", "HTML, PDF or Markdown (*.html *.pdf *.md)", ".html",
                       [this](const QString& path) {
                           if (attempt(window_, reportFailure, [&] { reviewFormatOf(path); }))
                               writeReport(path);
                       });
}

void AdviceController::writeReport(const QString& path) {
    const bool stillTaken = taken_ && taken_->after == lab_->scenario();
    const auto prepare = [window = window_, path, scenario = lab_->scenario(), bounds = bounds_,
                          standard = Standard{.engine = lab_->engine()},
                          taken = stillTaken ? taken_ : std::nullopt](const Checkpoint& checkpoint) {
        constexpr double searchShare = 0.8;
        const Checkpoint rest = checkpoint.part(searchShare, searchShare);
        const Review review =
            taken ? reviewOf(taken->before, taken->bounds, taken->advice, taken->fix, rest, standard)
                  : reviewOf(scenario, bounds, advise(scenario, bounds, checkpoint.part(0, searchShare), standard), 0,
                             rest, standard);
        return [window, prepared = preparedReview(review, path, rest)] {
            askToReplace(window, prepared.filesInTheWay,
                         [window, prepared] { attempt(window, reportFailure, [&] { saveReview(prepared); }); });
        };
    };
    const LongTask task{"Working out the report…", reportFailure, stillTaken ? Progress::Unknown : Progress::Known};
    holdPlayheadDuring(runWithProgressDialog(window_, task, prepare), lab_->playback());
}

} // namespace hotlab
