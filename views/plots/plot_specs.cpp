#include "views/plots/plot_specs.h"

#include "model/wording/figure.h"
#include "model/wording/tiles.h"
#include "model/wording/vocabulary.h"
#include "views/plots/time_axis.h"
#include "views/style/widgets.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

bool risesAbove(const std::vector<double>& values, double level) {
    return std::ranges::any_of(values, [level](double value) { return value > level; });
}

PlotSpec trafficPlot(const Drawing& drawing, Op op) {
    const Series& series = drawing.series;
    const QString name = op == Read ? "Reads" : "Writes";
    return {name.toLower(),
            name,
            name + " a second",
            Unit::None,
            {{"sent to store", Stroke::Main, &series.timeS, &series.sentPerS[op]},
             {"asked by app", Stroke::Thin, &series.timeS, &series.askedPerS[op]}}};
}

PlotSpec symptomPlot(const Drawing& drawing) {
    const Series& series = drawing.series;
    const Settings& start = drawing.scenario().start;
    const Vocabulary& words = vocabularyOf(start.cluster.kind);
    if (!words.lag.empty())
        return {
            "lag", "Lag", qt(words.lag), Unit::None, {{"messages", Stroke::Failing, &series.timeS, &series.backlog}}};
    PlotSpec plot{"failing", "Failing", qt(capitalized(words.failing)), Unit::Share, {}};
    // Tombstones and caps fail requests too, and those are neither timeouts nor throttles.
    if (risesAbove(series.tombstones, start.cluster.tombstones.failAbove) || risesAbove(series.refusedPerS, 0))
        plot.title = "Failing";
    const std::vector<Source> hotKeys = hotKeysOf(start);
    if (!hotKeys.empty())
        plot.lines.push_back(
            {hotKeys.size() == 1 && widthOf(qt(hotKeys.front().name()), TextRole::Small) <= legendTextPx
                 ? qt(hotKeys.front().name())
                 : QString(hotKeys.size() == 1 ? "hot key" : "hot keys"),
             Stroke::Failing, &series.timeS, &series.hotKeysFailedShare});
    plot.lines.push_back({hotKeys.empty() ? "all keys" : "bystanders", hotKeys.empty() ? Stroke::Failing : Stroke::Thin,
                          &series.timeS, &series.backgroundFailedShare});
    return plot;
}

PlotSpec measuredPlot(const Series& series) {
    return {"measured",
            "Measured",
            "Failing, of all requests",
            Unit::Share,
            {{"predicted", Stroke::Failing, &series.timeS, &series.allFailedShare},
             {"measured", Stroke::Thin, &series.timeS, &series.measuredFailedShare}}};
}

PlotSpec readsPlot(const Drawing& drawing) {
    return trafficPlot(drawing, risesAbove(drawing.series.askedPerS[Read], 0) ? Read : Write);
}

PlotSpec latencyPlot(const Drawing& drawing) {
    const auto& [reads, writes] = drawing.latency;
    const Vocabulary& words = vocabularyOf(drawing.scenario().start.cluster.kind);
    PlotSpec plot{"latency", words.lag.empty() ? "Latency" : "Wait", qt(words.latency), Unit::Milliseconds, {}};
    if (drawing.stage == Drawing::Stage::Draft) {
        plot.title += ": shown when the slider rests";
        return plot;
    }
    const QString write = words.lag.empty() ? "write " : "";
    const bool written = risesAbove(writes.p99Ms, 0);
    if (written)
        plot.lines.push_back({write + "p99", Stroke::Main, &writes.timeS, &writes.p99Ms, Write});
    if (risesAbove(reads.p99Ms, 0))
        plot.lines.push_back({"read p99", Stroke::Thin, &reads.timeS, &reads.p99Ms});
    const LatencySeries& typical = written ? writes : reads;
    plot.lines.push_back({written ? write + "median" : "read median", Stroke::Faint, &typical.timeS, &typical.p50Ms,
                          written ? Write : Read});
    return plot;
}

/// For reads or for writes, whichever come nearer to their capacity.
PlotSpec capacityPlot(const Series& series) {
    const auto fullness = [&](Op op) {
        return std::ranges::max(series.askedUnits[op]) / std::ranges::max(series.capacityUnits[op]);
    };
    const Op op = fullness(Read) > fullness(Write) ? Read : Write;
    return {"capacity",
            "Capacity",
            op == Read ? "Read units a second" : "Write units a second",
            Unit::None,
            {{"asked", Stroke::Main, &series.timeS, &series.askedUnits[op]},
             {"capacity", Stroke::Thin, &series.timeS, &series.capacityUnits[op]}}};
}

/// The plot `wanted` is among them even if it has nothing to show.
std::vector<PlotSpec> extraPlots(const Drawing& drawing, const QString& wanted) {
    const Series& series = drawing.series;
    std::vector<PlotSpec> plots;
    const Kind kind = drawing.scenario().start.cluster.kind;
    const auto add = [&](std::string_view pointer, const QString& id, const QString& tab, const QString& legend) {
        const FigureAt figure = figureAt(pointer);
        const std::vector<double>& values = figure->overTime(series);
        // Less than half a write, or a thousandth of a retry, is what rounding leaves.
        const double level = figure->summary == Summary::Total ? 0.5 : figure->idle * 1.001;
        if (risesAbove(values, level) || (id == wanted && !values.empty()))
            plots.push_back(
                {id, tab, qt(figure.label(kind)), figure->unit, {{legend, Stroke::Thin, &series.timeS, &values}}});
    };
    const bool capacityMoves = std::ranges::any_of(series.capacityUnits, [](const std::vector<double>& units) {
        return std::ranges::adjacent_find(units, std::not_equal_to<>()) != units.end();
    });
    if (capacityMoves)
        plots.push_back(capacityPlot(series));
    add("/store/repeated_writes", "repeated", "Repeats", "so far");
    add("/dynamodb/burst_bank_share", "burst_bank", "Bank", "the emptiest");
    add("/hot_keys/0/tombstones", "tombstones", "Tombstones", "the most");
    add("/store/retry_amplification", "retries", "Retries", "attempts");
    add("/cache/hit_share", "hit_share", "Hits", "of reads");
    add("/flush/lost_writes", "lost", "Lost", "so far");
    if (const QString first = readsPlot(drawing).id; first == "writes" && wanted == "reads")
        plots.push_back(trafficPlot(drawing, Read));
    else if (first == "reads" && (wanted == "writes" || risesAbove(series.unflushedWrites, 0)))
        plots.push_back(trafficPlot(drawing, Write));
    add("/flush/unflushed_writes", "at_risk", "At risk", "not flushed");
    if (!systemOf(kind).isAStream)
        add("/hot_keys/0/largest_name_mb", "size", "Size", "size");
    if (!capacityMoves && !series.capacityUnits[Write].empty())
        plots.push_back(capacityPlot(series));
    return plots;
}

std::vector<PlotSpec> plotsOfOneRun(const Drawing& drawing, const QString& wanted) {
    std::vector<PlotSpec> plots{symptomPlot(drawing), readsPlot(drawing), latencyPlot(drawing)};
    if (!drawing.series.measuredFailedShare.empty()) {
        plots.push_back(measuredPlot(drawing.series));
        if (plots.front().unit == Unit::Share) // a log's lag stays in view
            std::swap(plots.front(), plots.back());
    }
    std::ranges::move(extraPlots(drawing, wanted), std::back_inserter(plots));
    return plots;
}

std::vector<PlotSpec> plotsOfBoth(const Drawing& drawing, const Drawing* pinned, const QString& wanted) {
    std::vector<PlotSpec> plots = plotsOfOneRun(drawing, wanted);
    if (!pinned)
        return plots;
    std::vector<PlotSpec> pinnedPlots = plotsOfOneRun(*pinned, wanted);
    // Turning the flush on adds the plot of writes, and is judged against the writes without it.
    const auto has = [](const std::vector<PlotSpec>& list) {
        return std::ranges::count(list, QString("writes"), &PlotSpec::id) > 0;
    };
    if (has(plots) && !has(pinnedPlots))
        pinnedPlots.push_back(trafficPlot(*pinned, Write));
    else if (has(pinnedPlots) && !has(plots))
        plots.push_back(trafficPlot(drawing, Write));
    for (PlotSpec& plot : pinnedPlots) {
        std::erase_if(plot.lines, [](const PlotLine& line) { return line.stroke == Stroke::Faint; });
        for (PlotLine& line : plot.lines)
            line.pinned = true;
        const auto same = std::ranges::find(plots, plot.id, &PlotSpec::id);
        if (same == plots.end())
            plots.push_back(plot);
        else
            same->lines.insert(same->lines.begin(), plot.lines.begin(), plot.lines.end());
    }
    return plots;
}

} // namespace

std::vector<PlotSpec> allPlots(const Drawing& drawing, const Drawing* pinned) {
    return plotsOfBoth(drawing, pinned, {});
}

std::optional<PlotSpec> plotNamed(const QString& id, const Drawing& drawing, const Drawing* pinned) {
    const std::vector<PlotSpec> plots = plotsOfBoth(drawing, pinned, id);
    const auto found = std::ranges::find(plots, id, &PlotSpec::id);
    return found == plots.end() ? std::nullopt : std::optional(*found);
}

std::array<PlotSpec, mainPlotCount> plotsBesideFlow(const Drawing& drawing, const Source& followed) {
    const Series& series = drawing.series;
    PlotSpec failing = symptomPlot(drawing);
    if (failing.unit == Unit::Share) {
        failing.lines.clear();
        const Op busier = busierOpOf(followed);
        for (const Op op : {busier, busier == Write ? Read : Write})
            if (risesAbove(series.askedPerS[op], 0))
                failing.lines.push_back({op == Write ? "writes" : "reads",
                                         failing.lines.empty() ? Stroke::Failing : Stroke::Thin, &series.timeS,
                                         &series.failedShare[op]});
        if (!series.measuredFailedShare.empty())
            failing.lines.push_back({"measured", Stroke::Faint, &series.timeS, &series.measuredFailedShare});
    }
    if (!followed.isHot())
        return {failing, readsPlot(drawing)};

    const PerOp<std::vector<double>>& sentPerS = series.hotKeySentPerS[followed.number];
    const Op op = risesAbove(sentPerS[Read], 0) ? Read : Write;
    const Vocabulary& words = vocabularyOf(drawing.scenario().start.cluster.kind);
    const std::string what = op == Read ? "Reads" : words.lag.empty() ? "Writes" : capitalized(words.requests);
    return {failing,
            {op == Read ? "reads" : "writes",
             qt(what) + " of the key, as sent",
             qt(fmt::format("{} of {} sent to {}", what, shortKey(followed.name()), words.shards)),
             Unit::None,
             {{"a second", Stroke::Key, &series.timeS, &sentPerS[op]}}}};
}

QString formatOn(Unit unit, double value) {
    return qt(formatRounded(value, unit)) + (unit == Unit::Factor ? "×" : "");
}

} // namespace hotlab
