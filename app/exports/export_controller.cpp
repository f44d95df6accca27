#include "app/exports/export_controller.h"

#include "app/exports/export_files.h"
#include "app/exports/handout.h"
#include "app/exports/series_csv.h"
#include "app/files/files.h"
#include "app/jobs/progress_dialog.h"
#include "app/lessons/lesson_controller.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "views/pictures/picture_tabs.h"
#include "views/plots/plots_card.h"
#include "views/plots/time_axis.h"
#include "views/style/widgets.h"

#include <QMenu>

namespace hotlab {

namespace {

constexpr const char* pageId = "page";
constexpr const char* pictureFailure = "The picture was not exported.";

bool showsOneMoment(const PlottedRuns& runs, const QString& id) {
    return std::ranges::count(pictureNamesOf(runs), id, &PlotName::id) >
           std::ranges::count(plotNamesOf(runs), id, &PlotName::id);
}

} // namespace

ExportController::ExportController(Lab* lab, FileActions* files, Toolbar* toolbar, PictureTabs* pictures,
                                   const LessonController* lessons)
    : QObject(toolbar), lab_(lab), files_(files), pictures_(pictures), plots_(pictures->plots()), lessons_(lessons) {
    QMenu* menu = toolbar->exportMenu();
    const auto add = [&](const char* name, const char* text, void (ExportController::*slot)()) {
        QAction* action = newAction(name, text, {}, this);
        connect(action, &QAction::triggered, this, slot);
        menu->addAction(action);
    };
    add("exportPresets", "All the presets, as JSON…", &ExportController::exportPresets);
    menu->addSeparator();
    add("exportWindow", "The window, as PNG…", &ExportController::exportWindow);
    for (const QString suffix : {"png", "pdf"}) {
        QMenu* list = menu->addMenu("A picture for a slide, as " + suffix.toUpper());
        list->menuAction()->setObjectName("exportPlot:" + suffix);
        connect(list, &QMenu::aboutToShow, this, [this, list, suffix] { listPlots(list, suffix); });
    }
    add("exportSeries", "The time series, as CSV…", &ExportController::exportSeries);
    QAction* handout = newAction("exportHandout", "The lesson as a handout, in PDF…", {}, this);
    connect(handout, &QAction::triggered, this, &ExportController::exportHandout);
    toolbar->addLessonExport(handout);
    pictures->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(pictures, &QWidget::customContextMenuRequested, this, &ExportController::offerPlotAt);
}

PlottedRuns ExportController::finishedRuns() const {
    const DrawingPtr& drawing = lab_->runner()->drawing();
    if (!drawing || drawing->scenario() != lab_->scenario())
        throw std::runtime_error("The run is not finished yet. Try again once it is drawn.");
    return {drawing, plots_->pinned(), plots_->timeAxis()->shown(), lab_->focus(), pictures_->followed()};
}

void ExportController::exportPresets() {
    QWidget* window = plots_->window();
    chooseFolder(window, "A folder for the presets", [window](const QString& folder) {
        askToReplace(window, filesInTheWayOfPresets(folder), [window, folder] {
            attempt(window, "The presets were not exported.", [&] { savePresets(folder); });
        });
    });
}

void ExportController::exportWindow() {
    const QByteArray png = pngOf(*plots_->window()); // now, since the run plays on behind the dialog
    files_->askForPath("Export the window", "Pictures (*.png)", ".png", [this, png](const QString& path) {
        attempt(plots_->window(), pictureFailure, [&] { saveFile(path, png); });
    });
}

void ExportController::exportSeries() {
    files_->askForPath("Export the time series", "Tables (*.csv);;All files (*)", ".csv", [this](const QString& path) {
        const LongTask task{"Working out the series…", "The series were not exported."};
        attempt(plots_->window(), task.failure, [&] {
            runWithProgressDialog(plots_->window(), task, [path, drawing = finishedRuns().drawing](const Checkpoint&) {
                return [path, csv = seriesCsv(*drawing)] { saveFile(path, csv); };
            });
        });
    });
}

void ExportController::exportHandout() {
    files_->askForPath("Export the handout", "PDF (*.pdf)", "-handout.pdf", [this](const QString& path) {
        if (!lab_->scenario().lesson)
            return;
        const LongTask task{"Running each page of the lesson…", "The handout was not exported.", Progress::Known};
        runWithProgressDialog(
            plots_->window(), task, [path, lesson = lab_->scenario().lesson](const Checkpoint& checkpoint) {
                return [path, pages = finishPages(lesson, checkpoint)] { saveFile(path, handoutOf(pages)); };
            });
    });
}

void ExportController::exportPlot(const QString& id, const QString& suffix) {
    files_->askForPath(
        "Export the picture", suffix.toUpper() + " (*." + suffix + ")", "-" + id + "." + suffix,
        [this, id](const QString& path) { attempt(plots_->window(), pictureFailure, [&] { writePlot(id, path); }); });
}

/// A time plot has its figures already. Those of a page or a moment are worked out on another thread first.
void ExportController::writePlot(const QString& id, const QString& path) {
    const PlottedRuns runs = finishedRuns();
    const PictureFormat format = pictureFormatOf(path);
    const LongTask task{"Working out the picture…", pictureFailure};
    if (const LessonWalk* walk = lessons_->walk(); id == pageId && walk != nullptr)
        runWithProgressDialog(plots_->window(), task,
                              [path, format, runs, shown = *walk](const Checkpoint& checkpoint) {
                                  return [path, format, page = finishPage(shown, {runs.drawing}, checkpoint)] {
                                      saveFile(path, pagePicture(page, format, slideSize));
                                  };
                              });
    else if (showsOneMoment(runs, id))
        runWithProgressDialog(plots_->window(), task, [path, runs, id, focus = lab_->focus()](const Checkpoint&) {
            PlottedRuns atMoment = runs;
            atMoment.moment = momentOf(*runs.drawing->run, focus);
            return [path, atMoment, id] { savePlot(path, atMoment, id, slideSize); };
        });
    else
        savePlot(path, runs, id, slideSize);
}

void ExportController::listPlots(QMenu* menu, const QString& suffix) {
    menu->clear();
    std::vector<PlotName> names;
    if (const DrawingPtr& drawing = lab_->runner()->drawing())
        names = pictureNamesOf({drawing, plots_->pinned()});
    if (const LessonWalk* walk = lessons_->walk(); walk != nullptr && walk->sight() == Sight::Everything)
        names.insert(names.begin(), {pageId, "This page's picture"});
    for (const PlotName& name : names)
        menu->addAction(plainMenuText(name.title) + "…", this, [this, suffix, id = name.id] { exportPlot(id, suffix); })
            ->setObjectName("plot:" + name.id);
}

void ExportController::offerPlotAt(QPoint point) {
    const QWidget* plot = pictures_->childAt(point);
    QString id = plot ? plot->property("plotId").toString() : QString();
    id = plots_->isHidden() ? pictures_->chosen() : id;
    if (id.isEmpty())
        return;
    auto* menu = new QMenu(pictures_);
    for (const QString suffix : {"png", "pdf"})
        menu->addAction("Export this picture as " + suffix.toUpper() + "…", this,
                        [this, id, suffix] { exportPlot(id, suffix); });
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->popup(pictures_->mapToGlobal(point));
}

} // namespace hotlab
