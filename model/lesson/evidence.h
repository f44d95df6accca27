#pragma once

#include "model/lesson/figures.h"
#include "model/scenario/lesson.h"
#include "model/scenario/setting.h"
#include "model/wording/tiles.h"

#include <span>

namespace hotlab {

// What a page shows beside its text: one picture, and a few tiles.

/// The pictures that are not one plot over time.
namespace pictures {
constexpr std::string_view plots = "plots";
constexpr std::string_view heatmap = "heatmap";
constexpr std::string_view flow = "flow";
constexpr std::string_view ring = "ring";
constexpr std::string_view skew = "skew";
constexpr std::string_view sweep = "sweep";
constexpr std::string_view none = "none";
} // namespace pictures

/// All that a page may name, the plots included.
std::span<const Choice> pictureKinds();

/// The part of the run that a page's picture shows.
Span plottedSpanOf(const LessonStep& step, const Scenario& scenario);

/// What a page's sweep varies: its first control, if that has a slider.
std::optional<Field> sweptField(const LessonStep& step);

/// The figures on a page's tiles: those that it lists, or else those that its text and its goals name.
std::vector<std::string> tileFiguresOf(const LessonStep& step);

/// The figures that are worth a tile under these settings.
std::vector<std::string> usualFigures(const Settings& settings);

/// The figures of LessonWalk::baseline.
struct BaselineFigures {
    Figures figures;
    std::string name;
    bool isAhead = false;
};

/// A tile for each figure, with the figure's pointer as its id and the value formatted as in the page's text. A tile
/// for the verdict is added if there is room. `baseline` may be null.
std::vector<Tile> figureTiles(const std::vector<std::string>& shown, const Figures& figures,
                              const BaselineFigures* baseline, const Settings& settings);

// A diagnosis shows what monitoring alone would: load, failures, traffic and latency, with no key and no setting named.

/// Has only the run's length and its kind of cluster, and no frames.
std::shared_ptr<const Run> unlabelledRun(const Run& run);

/// All keys count as background, and the series that each belong to one mechanism are left out.
Series symptomsIn(const Series& series);

} // namespace hotlab
