#include "app/advice/advice_dialog.h"
#include "app/advice/review_files.h"
#include "app/advice/sweep_dialog.h"
#include "app/jobs/progress_dialog.h"
#include "app/window/dialog_parts.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"
#include "model/advice/advisor.h"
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

void openSweep(MainWindow* window) {
    auto* dialog = new SweepDialog(window->lab(), window->files(), window);
    holdPlayheadDuring(dialog, window->lab()->playback());
    openDialog(dialog);
}

/// Keeps the user's bounds, and the advice that they took, from one dialog to the next and for the report.
class AdviceController : public QObject {
public:
    explicit AdviceController(MainWindow* window) : QObject(window->toolbar()), window_(window), lab_(window->lab()) {
        connect(lab_, &Lab::opened, this, [this] {
            bounds_ = {};
            taken_.reset();
        });
    }

    void suggest() {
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

    void exportReport() {
        window_->files()->exportFile(
            {"Export a report", "HTML, PDF or Markdown (*.html *.pdf *.md)", ".html", reportFailure},
            [this](const QString& path) { writeReport(path); });
    }

private:
    /// Advice that the user took. The report is on it for as long as the scenario is what it made.
    struct Taken {
        Scenario before;
        Scenario after;
        Bounds bounds;
        Advice advice;
        std::size_t fix;
    };

    void applyFixOf(const AdviceDialog& dialog) {
        taken_ = {dialog.scenario(), dialog.fixed(), bounds_, dialog.advice(), dialog.chosen()};
        const Fix& fix = dialog.advice().fixes.at(dialog.chosen());
        attempt(window_, "The fix was not applied.", [&] { lab_->shown()->edit(dialog.fixed(), qt(fix.title)); });
    }

    void writeReport(const QString& path) {
        reviewFormatOf(path); // refuses a wrong ending before the long work
        const bool stillTaken = taken_ && taken_->after == lab_->scenario();
        const auto prepare = [window = window_, path, scenario = lab_->scenario(), bounds = bounds_,
                              standard = Standard{.engine = lab_->engine()},
                              taken = stillTaken ? taken_ : std::nullopt](const Checkpoint& checkpoint) {
            constexpr double searchShare = 0.8;
            const Checkpoint rest = checkpoint.part(searchShare, searchShare);
            const Review review =
                taken ? reviewOf(taken->before, taken->bounds, taken->advice, taken->fix, rest, standard)
                      : reviewOf(scenario, bounds, advise(scenario, bounds, checkpoint.part(0, searchShare), standard),
                                 0, rest, standard);
            return [window, prepared = preparedReview(review, path, rest)] {
                askToReplace(window, prepared.filesInTheWay,
                             [window, prepared] { attempt(window, reportFailure, [&] { saveReview(prepared); }); });
            };
        };
        const LongTask task{"Working out the report…", reportFailure, stillTaken ? Progress::Unknown : Progress::Known};
        holdPlayheadDuring(runWithProgressDialog(window_, task, prepare), lab_->playback());
    }

    MainWindow* window_;
    Lab* lab_;
    Bounds bounds_;
    std::optional<Taken> taken_;
};

} // namespace

void addAdviceTools(MainWindow* window) {
    Toolbar* toolbar = window->toolbar();
    auto* advice = new AdviceController(window);
    QAction* sweep = newAction("sweep", "Sweep: try every value of one setting…", Qt::CTRL | Qt::Key_J, toolbar,
                               [window] { openSweep(window); });
    QAction* suggest =
        newAction("suggest", "Search for fixes", Qt::CTRL | Qt::Key_K, toolbar, [advice] { advice->suggest(); });
    QAction* report = newAction("exportReport", "A report for a design review…", Qt::CTRL | Qt::Key_R, toolbar,
                                [advice] { advice->exportReport(); });
    toolbar->addToMenu(sweep);
    toolbar->addButton(suggest, "Suggest a fix");
    setLook(toolbar->findChild<QPushButton*>("suggest"), "primary");
    toolbar->exportMenu()->insertAction(toolbar->exportMenu()->actions().constFirst(), report);
    toolbar->addAction(report);
    // Each of them would solve a student's homework.
    QObject::connect(window->lab(), &Lab::scenarioChanged, toolbar, [=] {
        for (QAction* action : {sweep, suggest, report})
            action->setEnabled(!window->lab()->showsHomework());
    });
}

} // namespace hotlab
