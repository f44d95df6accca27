#include "app/exports/export_controller.h"

#include "app/exports/export_files.h"
#include "app/exports/handout.h"
#include "app/exports/series_csv.h"
#include "app/files/files.h"
#include "app/jobs/waiting.h"
#include "app/lessons/lesson_controller.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/toolbar.h"
#include "views/pictures/picture_tabs.h"
#include "views/plots/plots_card.h"
#include "views/plots/time_axis.h"
#include "views/style/widgets.h"

#include <QFileDialog>
#include <QMenu>

namespace hotlab {

namespace {

constexpr const char* pageId = "page";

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
    add("exportHandout", "The lesson as a handout, in PDF…", &ExportController::exportHandout);
    connect(lab, &Lab::scenarioChanged, this,
            [this, handout = menu->actions().constLast()] { handout->setEnabled(lab_->scenario().lesson != nullptr); });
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
    const QString folder = QFileDialog::getExistingDirectory(plots_->window(), "A folder for the presets");
    if (!folder.isEmpty() && files_->mayReplace(filesInTheWayOfPresets(folder)))
        files_->attempt("The presets were not exported.", [&] { savePresets(folder); });
}

void ExportController::exportWindow() {
    const QByteArray png = pngOf(*plots_->window()); // now, since the run plays on behind the dialog
    const QString path = files_->askForPath("Export the window", "Pictures (*.png)", "png");
    if (!path.isEmpty())
        files_->attempt("The picture was not exported.", [&] { saveFile(path, png); });
}

void ExportController::exportSeries() {
    const QString path = files_->askForPath("Export the time series", "Tables (*.csv);;All files (*)", "csv");
    if (!path.isEmpty())
        files_->attempt("The series were not exported.", [&] { saveFile(path, seriesCsv(*finishedRuns().drawing)); });
}

void ExportController::exportHandout() {
    const QString path = files_->askForPath("Export the handout", "PDF (*.pdf)", "pdf", "-handout");
    if (path.isEmpty() || !lab_->scenario().lesson)
        return;
    files_->attempt("The handout was not exported.", [&] {
        std::vector<FinishedPage> pages;
        const auto runPages = [&pages, lesson = lab_->scenario().lesson](const Checkpoint& checkpoint) {
            pages = finishPages(lesson, checkpoint);
        };
        if (runWithProgressDialog(plots_->window(), "Running each page of the lesson…", Progress::Known, runPages))
            saveFile(path, handoutOf(pages));
    });
}

void ExportController::exportPlot(const QString& id, const QString& suffix) {
    const QString path =
        files_->askForPath("Export the picture", suffix.toUpper() + " (*." + suffix + ")", suffix, "-" + id);
    if (!path.isEmpty())
        files_->attempt("The picture was not exported.", [&] {
            const LessonWalk* walk = lessons_->walk();
            if (id == pageId && walk != nullptr)
                saveFile(path, pagePicture(finishPage(*walk, {finishedRuns().drawing}, {}), pictureFormatOf(path),
                                           slideSize));
            else
                savePlot(path, finishedRuns(), id, slideSize);
        });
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
