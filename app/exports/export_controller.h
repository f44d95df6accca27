#pragma once

#include "views/plots/plot_picture.h"

#include <QObject>

class QMenu;

namespace hotlab {

class FileActions;
class Lab;
class LessonController;
class PictureTabs;
class PlotsCard;
class Toolbar;

/// The Export menu's pictures, tables and presets, and the menu on a plot.
class ExportController : public QObject {
public:
    ExportController(Lab* lab, FileActions* files, Toolbar* toolbar, PictureTabs* pictures,
                     const LessonController* lessons);

private:
    void exportPresets();
    void exportWindow();
    void exportSeries();
    void exportHandout();
    void exportPlot(const QString& id, const QString& suffix);
    void writePlot(const QString& id, const QString& path);
    void listPlots(QMenu* menu, const QString& suffix);
    void offerPlotAt(QPoint point);
    /// Throws while the last edit's run is still on its way.
    PlottedRuns finishedRuns() const;

    Lab* lab_;
    FileActions* files_;
    PictureTabs* pictures_;
    PlotsCard* plots_;
    const LessonController* lessons_;
};

} // namespace hotlab
