#include "app/commands/export_commands.h"

#include "app/commands/look_options.h"
#include "app/exports/export_files.h"
#include "app/exports/series_csv.h"
#include "app/files/files.h"
#include "views/plots/plot_specs.h"

namespace hotlab {
namespace {

void writePlot(const Invocation& call) {
    const QString path = call.required("out");
    const QSize size = sizeOption(call, usualPlotSize, {480, 160}, {3840, 2160});
    chooseLook(call);
    const DrawingPtr pinned = pinnedDrawing(call);
    savePlot(path, {drawingOf(simulate(call.scenario, {.engine = call.engine()})), pinned}, call.options->value("plot"),
             size);
}

void writeSeries(const Invocation& call) {
    const QByteArray csv = seriesCsv(*drawingOf(simulate(call.scenario, {.engine = call.engine()})));
    if (call.options->isSet("out"))
        saveFile(call.required("out"), csv);
    else
        print(csv.toStdString());
}

} // namespace

Command plotCommand() {
    return {.name = "plot",
            .summary = "Write one plot as PNG or PDF.",
            .needs = Needs::Offscreen,
            .options = {{"out", "The file to write: NAME.png or NAME.pdf. Required.", "FILE"},
                        {"plot", "heatmap, failing, reads, latency or another that the run has. Default: heatmap.",
                         "NAME", heatmapId},
                        {"size", "In points; a PNG has two pixels to each. Default: 900x420.", "WxH"},
                        pinOption(),
                        themeOption(),
                        engineOption()},
            .run = writePlot};
}

Command seriesCommand() {
    return {.name = "series",
            .summary = "Write the time series as CSV.",
            .options = {{"out", "The file to write. Default: standard output.", "FILE"}, engineOption()},
            .run = writeSeries};
}

} // namespace hotlab
