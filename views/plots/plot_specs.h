#pragma once

#include "model/base/quantity.h"
#include "views/drawing.h"

#include <QString>
#include <optional>

namespace hotlab {

/// The first three are thick, and are a plot's main line: of what fails, of the key that is followed, or of anything
/// else.
enum class Stroke : std::uint8_t { Failing, Key, Main, Thin, Faint };

/// One line of a plot. It points into a Drawing, which must outlive it.
struct PlotLine {
    QString label;
    Stroke stroke = Stroke::Main;
    const std::vector<double>* timeS = nullptr;
    const std::vector<double>* values = nullptr;
    /// For a latency, whether it is of reads or writes. A latency of 0 is drawn as a gap if none of those succeeded.
    Op op = Read;
    bool pinned = false;
};

struct PlotSpec {
    QString id;
    QString tab; // a few words, for a tab or where the title has no room
    QString title;
    Unit unit = Unit::None; // milliseconds are drawn on a logarithmic scale
    std::vector<PlotLine> lines;
};

/// The plots that are always shown: failures or lag, and traffic.
constexpr std::size_t mainPlotCount = 2;
constexpr const char* heatmapId = "heatmap";
constexpr const char* pinnedHeatmapId = "pinned_heatmap";

/// The main plots, then the others that have something to show, the most telling first. The lines of a pinned run,
/// which may be null, join the plot of the same figure, or else get one of their own.
std::vector<PlotSpec> allPlots(const Drawing& drawing, const Drawing* pinned);

/// One of them by its id, even where it has nothing to show. None if this kind of run never has it.
std::optional<PlotSpec> plotNamed(const QString& id, const Drawing& drawing, const Drawing* pinned);

/// The two plots beside the flow. The first draws the figure of the tile of failures, and the second what the followed
/// key sends to the store.
std::array<PlotSpec, mainPlotCount> plotsBesideFlow(const Drawing& drawing, const Source& followed);

/// For an axis or a readout.
QString formatOn(Unit unit, double value);

} // namespace hotlab
