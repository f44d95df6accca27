#include "app/exports/export_files.h"
#include "app/exports/handout.h"
#include "app/exports/series_csv.h"
#include "app/files/files.h"
#include "app/jobs/progress_dialog.h"
#include "app/lessons/lesson_controller.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"
#include "model/lesson/homework.h"
#include "views/pictures/picture_tabs.h"
#include "views/plots/plot_picture.h"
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

/// Throws while the last edit's run is still on its way.
PlottedRuns finishedRunsIn(MainWindow* window) {
    Lab* lab = window->lab();
    const DrawingPtr& drawing = lab->runner()->drawing();
    if (!drawing || !drawing->isOf(lab->scenario()))
        throw std::runtime_error("The run is not finished yet. Try again once it is drawn.");
    PlotsCard* plots = window->pictures()->plots();
    return {drawing, plots->pinned(), plots->timeAxis()->shown(), lab->focus(), window->pictures()->followed()};
}

void exportPresets(MainWindow* window) {
    chooseFolder(window, "A folder for the presets", [window](const QString& folder) {
        askToReplace(window, filesInTheWayOfPresets(folder), [window, folder] {
            attempt(window, "The presets were not exported.", [&] { savePresets(folder); });
        });
    });
}

void exportWindow(MainWindow* window) {
    const QByteArray png = pngOf(*window); // now, since the run plays on behind the dialog
    window->files()->exportFile({"Export the window", "Pictures (*.png)", ".png", pictureFailure},
                                [png](const QString& path) { saveFile(path, png); });
}

void exportSeries(MainWindow* window) {
    const LongTask task{"Working out the series…", "The series were not exported."};
    const auto write = [=](const QString& path) {
        runWithProgressDialog(window, task, [path, drawing = finishedRunsIn(window).drawing](const Checkpoint&) {
            return [path, csv = seriesCsv(*drawing)] { saveFile(path, csv); };
        });
    };
    window->files()->exportFile({"Export the time series", "Tables (*.csv);;All files (*)", ".csv", task.failure},
                                write);
}

void exportHandout(MainWindow* window) {
    const LongTask task{"Running each page of the lesson…", "The handout was not exported.", Progress::Known};
    window->files()->exportFile(
        {"Export the handout", "PDF (*.pdf)", "-handout.pdf", task.failure}, [=](const QString& path) {
            if (const SharedLesson lesson = window->lab()->scenario().lesson)
                runWithProgressDialog(window, task, [path, lesson](const Checkpoint& checkpoint) {
                    return [path, pages = finishPages(lesson, checkpoint)] { saveFile(path, handoutOf(pages)); };
                });
        });
}

void exportForStudents(MainWindow* window) {
    window->files()->exportFile(
        {"Export the lesson for students", "Scenarios (*.json)", "-for-students.json", "The lesson was not exported."},
        [copy = copyForStudents(window->lab()->scenario())](const QString& path) { saveScenario(path, copy); });
}

/// A time plot has its figures already. Those of a page or a moment are worked out on another thread first.
void writePicture(MainWindow* window, const QString& id, const QString& path) {
    const PlottedRuns runs = finishedRunsIn(window);
    const PictureFormat format = pictureFormatOf(path);
    const LongTask task{"Working out the picture…", pictureFailure};
    if (const LessonWalk* walk = window->lessons()->walk(); id == pageId && walk != nullptr)
        runWithProgressDialog(window, task, [path, format, runs, shown = *walk](const Checkpoint& checkpoint) {
            return [path, format, page = finishPage(shown, {runs.drawing}, checkpoint)] {
                saveFile(path, pagePicture(page, format, slideSize));
            };
        });
    else if (showsOneMoment(runs, id))
        runWithProgressDialog(window, task, [path, runs, id, focus = window->lab()->focus()](const Checkpoint&) {
            PlottedRuns atMoment = runs;
            atMoment.moment = momentOf(*runs.drawing->run, focus);
            return [path, atMoment, id] { savePlot(path, atMoment, id, slideSize); };
        });
    else
        savePlot(path, runs, id, slideSize);
}

void exportPlot(MainWindow* window, const QString& id, const QString& suffix) {
    window->files()->exportFile(
        {"Export the picture", suffix.toUpper() + " (*." + suffix + ")", "-" + id + "." + suffix, pictureFailure},
        [=](const QString& path) { writePicture(window, id, path); });
}

void listPlots(MainWindow* window, QMenu* menu, const QString& suffix) {
    menu->clear();
    std::vector<PlotName> names;
    if (const DrawingPtr& drawing = window->lab()->runner()->drawing())
        names = pictureNamesOf({drawing, window->pictures()->plots()->pinned()});
    if (const LessonWalk* walk = window->lessons()->walk();
        walk != nullptr && walk->visibility() == Visibility::Everything)
        names.insert(names.begin(), {pageId, "This page's picture"});
    for (const PlotName& name : names)
        menu->addAction(plainMenuText(name.title) + "…", menu,
                        [window, suffix, id = name.id] { exportPlot(window, id, suffix); })
            ->setObjectName("plot:" + name.id);
}

void offerPlotAt(MainWindow* window, QPoint point) {
    PictureTabs* tabs = window->pictures();
    const QWidget* plot = tabs->childAt(point);
    QString id = plot ? plot->property("plotId").toString() : QString();
    id = tabs->plots()->isHidden() ? tabs->chosen() : id;
    if (id.isEmpty())
        return;
    auto* menu = new QMenu(tabs);
    for (const QString suffix : {"png", "pdf"})
        menu->addAction("Export this picture as " + suffix.toUpper() + "…", menu,
                        [=] { exportPlot(window, id, suffix); });
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->popup(tabs->mapToGlobal(point));
}

} // namespace

void addExportTools(MainWindow* window) {
    Toolbar* toolbar = window->toolbar();
    QMenu* menu = toolbar->exportMenu();
    const auto actionFor = [=](const char* name, const char* text, void (*act)(MainWindow*)) {
        return newAction(name, text, {}, toolbar, [=] { act(window); });
    };
    menu->addAction(actionFor("exportPresets", "All the presets, as JSON…", exportPresets));
    menu->addSeparator();
    menu->addAction(actionFor("exportWindow", "The window, as PNG…", exportWindow));
    for (const QString suffix : {"png", "pdf"}) {
        QMenu* list = menu->addMenu("A picture for a slide, as " + suffix.toUpper());
        list->menuAction()->setObjectName("exportPlot:" + suffix);
        QObject::connect(list, &QMenu::aboutToShow, list, [=] { listPlots(window, list, suffix); });
    }
    menu->addAction(actionFor("exportSeries", "The time series, as CSV…", exportSeries));
    toolbar->addLessonExport(actionFor("exportHandout", "The lesson as a handout, in PDF…", exportHandout));
    toolbar->addLessonExport(
        actionFor("exportForStudents", "The lesson without its answers, as JSON…", exportForStudents));
    window->pictures()->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(window->pictures(), &QWidget::customContextMenuRequested, toolbar,
                     [window](QPoint point) { offerPlotAt(window, point); });
}

} // namespace hotlab
