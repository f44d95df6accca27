#pragma once

#include "views/plots/plot_picture.h"

#include <QObject>

class QMenu;

namespace hotlab {

class FileActions;
class Lab;
class PlotsCard;
class Toolbar;

/// The Export menu's pictures, tables and presets, and the menu on a plot.
class ExportController : public QObject {
public:
    ExportController(Lab* lab, FileActions* files, Toolbar* toolbar, PlotsCard* plots);

private:
    void exportPresets();
    void exportWindow();
    void exportSeries();
    void exportPlot(const QString& id, const QString& suffix);
    void listPlots(QMenu* menu, const QString& suffix);
    void offerPlotAt(QPoint point);
    /// Throws while the last edit's run is still on its way.
    PlottedRuns finishedRuns() const;

    Lab* lab_;
    FileActions* files_;
    PlotsCard* plots_;
};

} // namespace hotlab
