#include "app/exports/export_controller.h"

#include "app/exports/export_files.h"
#include "app/exports/series_csv.h"
#include "app/files/files.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/toolbar.h"
#include "views/plots/plots_card.h"
#include "views/plots/time_axis.h"
#include "views/style/widgets.h"

#include <QFileDialog>
#include <QMenu>

namespace hotlab {

ExportController::ExportController(Lab* lab, FileActions* files, Toolbar* toolbar, PlotsCard* plots)
    : QObject(toolbar), lab_(lab), files_(files), plots_(plots) {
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
        QMenu* list = menu->addMenu("A plot, as " + suffix.toUpper());
        list->menuAction()->setObjectName("exportPlot:" + suffix);
        connect(list, &QMenu::aboutToShow, this, [this, list, suffix] { listPlots(list, suffix); });
    }
    add("exportSeries", "The time series, as CSV…", &ExportController::exportSeries);
    plots->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(plots, &QWidget::customContextMenuRequested, this, &ExportController::offerPlotAt);
}

PlottedRuns ExportController::finishedRuns() const {
    const DrawingPtr& drawing = lab_->runner()->drawing();
    if (!drawing || drawing->scenario() != lab_->scenario())
        throw std::runtime_error("The run is not finished yet. Try again once it is drawn.");
    return {drawing, plots_->pinned(), plots_->timeAxis()->shown()};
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

void ExportController::exportPlot(const QString& id, const QString& suffix) {
    const QString path =
        files_->askForPath("Export the plot", suffix.toUpper() + " (*." + suffix + ")", suffix, "-" + id);
    if (!path.isEmpty())
        files_->attempt("The plot was not exported.", [&] { savePlot(path, finishedRuns(), id); });
}

void ExportController::listPlots(QMenu* menu, const QString& suffix) {
    menu->clear();
    if (const DrawingPtr& drawing = lab_->runner()->drawing())
        for (const PlotName& name : plotNamesOf({drawing, plots_->pinned()}))
            menu->addAction(plainMenuText(name.title) + "…", this,
                            [this, suffix, id = name.id] { exportPlot(id, suffix); })
                ->setObjectName("plot:" + name.id);
}

void ExportController::offerPlotAt(QPoint point) {
    const QWidget* plot = plots_->childAt(point);
    const QString id = plot ? plot->property("plotId").toString() : QString();
    if (id.isEmpty())
        return;
    auto* menu = new QMenu(plots_);
    for (const QString suffix : {"png", "pdf"})
        menu->addAction("Export this plot as " + suffix.toUpper() + "…", this,
                        [this, id, suffix] { exportPlot(id, suffix); });
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->popup(plots_->mapToGlobal(point));
}

} // namespace hotlab
