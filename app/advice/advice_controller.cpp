#include "app/advice/advice_controller.h"

#include "app/advice/advice_dialog.h"
#include "app/advice/review_files.h"
#include "app/advice/sweep_dialog.h"
#include "app/exports/export_files.h"
#include "app/files/files.h"
#include "app/jobs/waiting.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/toolbar.h"
#include "views/style/widgets.h"

#include <QMenu>

namespace hotlab {
namespace {

/// The playhead stands still meanwhile, so that an edit goes where the dialog says it will.
bool execHolding(QDialog& dialog, Lab* lab) {
    lab->playback()->hold(true);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    lab->playback()->hold(false);
    return accepted;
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
    SweepDialog dialog(lab_, window_);
    connect(&dialog, &SweepDialog::exportAsked, this, [&] {
        const QString path = files_->askForPath("Export the plot", "PNG or PDF (*.png *.pdf)", "png", "-sweep");
        if (!path.isEmpty())
            files_->attempt("The plot was not exported.",
                            [&] { saveFile(path, pictureOf(pictureFormatOf(path), *dialog.plot())); });
    });
    execHolding(dialog, lab_);
}

void AdviceController::suggest() {
    AdviceDialog dialog(lab_->scenario(), bounds_, lab_->engine(), window_);
    const bool accepted = execHolding(dialog, lab_);
    bounds_ = dialog.bounds();
    if (!accepted) {
        if (dialog.scenario() != lab_->scenario())
            files_->attempt("The answer was not kept.",
                            [&] { lab_->shown()->edit(dialog.scenario(), "Say what the keys hold"); });
        return;
    }
    taken_ = {dialog.scenario(), dialog.fixed(), bounds_, dialog.advice(), dialog.chosen()};
    const Fix& fix = dialog.advice().fixes.at(dialog.chosen());
    files_->attempt("The fix was not applied.", [&] { lab_->shown()->edit(dialog.fixed(), qt(fix.title)); });
}

void AdviceController::exportReport() {
    const QString path = files_->askForPath("Export a report", "HTML, PDF or Markdown (*.html *.pdf *.md)", "html");
    if (path.isEmpty() || !files_->attempt("The report was not exported.", [&] { reviewFormatOf(path); }))
        return;
    const bool stillTaken = taken_ && taken_->after == lab_->scenario();
    PreparedReview prepared;
    const auto prepare = [&prepared, path, scenario = lab_->scenario(), bounds = bounds_,
                          standard = Standard{.engine = lab_->engine()},
                          taken = stillTaken ? taken_ : std::nullopt](const Checkpoint& checkpoint) {
        constexpr double searchShare = 0.8;
        const Checkpoint rest = checkpoint.part(searchShare, searchShare);
        const Review review =
            taken ? reviewOf(taken->before, taken->bounds, taken->advice, taken->fix, rest, standard)
                  : reviewOf(scenario, bounds, advise(scenario, bounds, checkpoint.part(0, searchShare), standard), 0,
                             rest, standard);
        prepared = preparedReview(review, path, rest);
    };
    lab_->playback()->hold(true);
    files_->attempt("The report was not exported.", [&] {
        if (runWithProgressDialog(window_, "Working out the report…", stillTaken ? Progress::Unknown : Progress::Known,
                                  prepare) &&
            files_->mayReplace(prepared.filesInTheWay))
            saveReview(prepared);
    });
    lab_->playback()->hold(false);
}

} // namespace hotlab
