#pragma once

#include "views/drawing.h"

#include <QString>

namespace hotlab {

enum class Scale : std::uint8_t { Share, Count, Factor, Megabytes, LogMilliseconds };
/// Each has its own colour and its own stroke.
enum class Stroke : std::uint8_t { Hot, Calm, Faint };

/// The lists belong to a Drawing.
struct PlotLine {
    QString label;
    Stroke stroke = Stroke::Hot;
    const std::vector<double>* timeS = nullptr;
    const std::vector<double>* values = nullptr;
    /// For a latency: whose it is. Its 0 means either that nothing succeeded or that the answer took no time.
    Op op = Read;
};

struct PlotSpec {
    QString id;
    QString tab; // a word or two
    QString title;
    Scale scale = Scale::Count;
    std::vector<PlotLine> lines;
};

/// Failures, or consumer lag where nothing fails.
PlotSpec symptomPlot(const Drawing& drawing);
PlotSpec readsPlot(const Drawing& drawing);
PlotSpec latencyPlot(const Drawing& drawing);
/// The other plots that have something to show in this run, the most telling first.
std::vector<PlotSpec> extraPlots(const Drawing& drawing);

QString formatOn(Scale scale, double value);

} // namespace hotlab
