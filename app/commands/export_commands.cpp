#include "app/commands/command_table.h"
#include "app/commands/look_options.h"
#include "app/exports/export_files.h"
#include "app/exports/handout.h"
#include "app/exports/series_csv.h"
#include "app/files/files.h"
#include "model/base/input_error.h"
#include "model/results/judge.h"
#include "views/plots/plot_specs.h"
#include "views/style/theme.h"

namespace hotlab {
namespace {

void writePlot(const Invocation& call) {
    const QString path = call.required("out");
    const QSize size = sizeOption(call, usualPlotSize, {480, 160}, {3840, 2160});
    chooseTheme(call);
    if (const std::optional<LessonWalk> page = pageOption(call)) {
        saveFile(path, pagePicture(finishPage(*page, {}, {}), pictureFormatOf(path), size));
        return;
    }
    const DrawingPtr pinned = pinnedDrawing(call);
    const Focus focus{call.timeS("at").value_or(call.scenario.start.durationS)};
    savePlot(path,
             {drawingOf(judgedRun(call.scenario, {.engine = call.engine()})),
              pinned,
              {},
              focus,
              call.options->value("follow")},
             call.options->value("plot"), size);
}

void writeHandout(const Invocation& call) {
    const QString path = call.required("out");
    if (!path.endsWith(".pdf", Qt::CaseInsensitive))
        throw InputError(path.toStdString(), "the name must end in .pdf");
    useDarkTheme(false); // it is for paper
    saveFile(path, handoutOf(finishPages(lessonOf(call), {})));
}

void writeSeries(const Invocation& call) {
    const QByteArray csv = seriesCsv(*drawingOf(judgedRun(call.scenario, {.engine = call.engine()})));
    if (call.options->isSet("out"))
        saveFile(call.required("out"), csv);
    else
        print(csv.toStdString());
}

} // namespace

Command plotCommand() {
    return {.name = "plot",
            .summary = "Write one picture as PNG or PDF.",
            .needs = Needs::Offscreen,
            .options = {{"out", "The file to write: NAME.png or NAME.pdf. Required.", "FILE"},
                        {"plot",
                         "heatmap, flow, ring, skew, or a plot that the run has, such as failing. Default: heatmap.",
                         "NAME", heatmapId},
                        {"page", "The picture of this page of the lesson, from 1, in place of --plot.", "N"},
                        {"at", "The time that the flow, ring or skew picture shows. Default: the end of the run.", "S"},
                        {"follow", "The key that the flow or ring picture follows. Default: the first hot key.", "KEY"},
                        {"size", "The size in points; a PNG has two pixels to a point. Default: 900x420.", "WxH"},
                        pinOption(),
                        themeOption(),
                        engineOption()},
            .run = writePlot};
}

Command handoutCommand() {
    return {.name = "handout",
            .summary = "Write the scenario's lesson as a PDF.",
            .needs = Needs::Offscreen,
            .options = {{"out", "The file to write: NAME.pdf. Required.", "FILE"}},
            .run = writeHandout};
}

Command seriesCommand() {
    return {.name = "series",
            .summary = "Write the time series as CSV.",
            .options = {{"out", "The file to write. Default: standard output.", "FILE"}, engineOption()},
            .run = writeSeries};
}

} // namespace hotlab
