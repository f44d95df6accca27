#include "model/lesson/evidence.h"

#include "model/lesson/steps.h"
#include "model/results/moment.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <array>

namespace hotlab {
namespace {

constexpr std::string_view verdictFigure = "/verdict/kind";
constexpr std::size_t mostLettersBesideVerdict = 55; // of the other tiles' labels, in a small window
constexpr std::size_t mostHotKeysOffered = 4;

/// On a tile, or in the picture's labels, which give the peak of a load that comes in bursts.
bool showsAPeakToo(const std::vector<std::string>& tiles, const Figures& figures) {
    return std::ranges::count(tiles, "/load/peak") > 0 ||
           figures.number("/load/peak") > burstyPeak * figures.number("/load/max").value_or(0);
}

std::string tileValue(const std::string& figure, const Figures& figures) {
    if (figure == verdictFigure)
        return verdictTitle(figures.verdict().kind);
    const std::optional<double> number = figures.number(figure);
    return number ? figureAt(figure).formatWithUnit(*number) : figures.format(figure);
}

/// A verdict that only warns of a busy shard or a large key is no alarm.
bool alarms(const std::string& figure, const Figures& figures) {
    const auto isAboveLimit = [&](const std::string& its) { return figures.number(its) > figureAt(its)->alarmsAbove; };
    if (figure != verdictFigure)
        return isAboveLimit(figure);
    return !figures.verdict().isWell() &&
           std::ranges::any_of(std::array{"/worst/failed_share", "/worst/load", "/worst/lag_s", "/flush/lost_writes"},
                               isAboveLimit);
}

/// "was 182% without salts".
std::string comparedWith(const BaselineFigures& baseline, const std::string& figure, const std::string& value,
                         bool isOnlyTile) {
    const std::string other = tileValue(figure, baseline.figures);
    const std::string tense = baseline.isAhead ? "" : "was ";
    if (figure == verdictFigure && !isOnlyTile) // its words are long, and the other tiles name the run
        return other == value || baseline.isAhead ? "" : tense + other;
    return (other == value ? "same as" : tense + other) + " " + baseline.name;
}

} // namespace

std::span<const Choice> pictureKinds() {
    static constexpr auto kinds = std::to_array<Choice>({
        {pictures::plots, "The heatmap with the plots"},
        {pictures::heatmap, "The heatmap"},
        {pictures::flow, "The flow"},
        {pictures::ring, "Where the key lands"},
        {pictures::skew, "The skew"},
        {pictures::sweep, "A sweep of the first control"},
        {"failing", "Failures"},
        {"lag", "Consumer lag"},
        {"reads", "Reads a second"},
        {"writes", "Writes a second"},
        {"latency", "Latency"},
        {"capacity", "Capacity"},
        {"repeated", "Writes applied again"},
        {"burst_bank", "Burst bank"},
        {"tombstones", "Tombstones"},
        {"retries", "Retry amplification"},
        {"hit_share", "Cache hits"},
        {"lost", "Writes lost"},
        {"at_risk", "Writes at risk"},
        {"size", "Largest stored key"},
        {pictures::none, "None: the text alone"},
    });
    return kinds;
}

Span plottedSpanOf(const LessonStep& step, const Scenario& scenario) {
    return {step.plotFromS.value_or(0), step.plotToS.value_or(scenario.start.durationS)};
}

std::optional<Field> sweptField(const LessonStep& step) {
    const std::vector<Field> controls = controlsOf(step);
    if (controls.empty() || controls.front().setting->slider.max <= 0)
        return std::nullopt;
    return controls.front();
}

std::vector<std::string> tileFiguresOf(const LessonStep& step) {
    if (!step.tiles.empty())
        return step.tiles;
    std::vector<std::string> named = figuresIn(step.text);
    if (step.question)
        for (const Answer& answer : step.question->answers)
            std::ranges::copy(figuresIn(answer.why), std::back_inserter(named));
    for (const Goal& goal : step.goals)
        std::ranges::transform(goal.claims, std::back_inserter(named), &Claim::figure);
    if (named.empty())
        named = {"/load/peak", "/writes/failed_share", "/reads/failed_share"};

    std::vector<std::string> figures;
    for (const std::string& figure : named)
        if (figures.size() < limits::pageTiles && figureAt(figure)->isWorthATile &&
            std::ranges::count(figures, figure) == 0)
            figures.push_back(figure);
    return figures;
}

std::vector<std::string> usualFigures(const Settings& settings) {
    std::vector<std::string> figures;
    for (const Figure& figure : figureTable()) {
        if (!figure.isWorthATile || !figure.appliesTo(settings.cluster.kind))
            continue;
        std::size_t entries = 1;
        if (figure.list() == "hot_keys")
            entries = std::min(hotKeyCount(settings), mostHotKeysOffered);
        else if (figure.list() == "families")
            entries = settings.families.size() > 1 ? settings.families.size() : 0;
        for (FigureAt at{&figure}; at.entry < entries; ++at.entry)
            figures.push_back(at.pointer());
    }
    return figures;
}

std::vector<Tile> figureTiles(const std::vector<std::string>& shown, const Figures& figures,
                              const BaselineFigures* baseline, const Settings& settings) {
    std::vector<std::string> all = shown;
    std::size_t letters = 0;
    for (const std::string& figure : shown)
        letters += figureAt(figure).label(settings).size();
    if (all.size() + 1 < limits::pageTiles && letters <= mostLettersBesideVerdict &&
        std::ranges::count(all, verdictFigure) == 0)
        all.emplace_back(verdictFigure);
    std::vector<Tile> tiles;
    for (const std::string& figure : all) {
        const FigureAt at = figureAt(figure);
        Tile tile{figure, at.label(settings), tileValue(figure, figures), "", alarms(figure, figures)};
        if (figure == "/load/max" && showsAPeakToo(all, figures))
            tile.label += ", on average";
        if (baseline != nullptr)
            tile.detail = comparedWith(*baseline, figure, tile.value, all.size() == 1);
        tiles.push_back(std::move(tile));
    }
    return tiles;
}

std::shared_ptr<const Run> unlabelledRun(const Run& run) {
    auto bare = std::make_shared<Run>();
    bare->scenario.start.durationS = run.scenario.start.durationS;
    bare->scenario.start.cluster.kind = run.scenario.start.cluster.kind;
    bare->scenario.start.cluster.indexes.resize(run.scenario.start.cluster.indexes.size());
    return bare;
}

Series symptomsIn(const Series& series) {
    Series symptoms;
    symptoms.timeS = series.timeS;
    symptoms.shards = series.shards;
    symptoms.indexPartitions = series.indexPartitions;
    symptoms.indexRows = series.indexRows;
    symptoms.tableLoad = series.tableLoad;
    symptoms.askedPerS = series.askedPerS;
    symptoms.sentPerS = series.sentPerS;
    symptoms.failedShare = series.failedShare;
    symptoms.backlog = series.backlog;
    for (std::size_t frame = 0; frame < series.timeS.size(); ++frame) {
        double askedPerS = 0;
        double failedPerS = 0;
        for (const Op op : {Read, Write}) {
            askedPerS += series.askedPerS[op][frame];
            failedPerS += series.askedPerS[op][frame] * series.failedShare[op][frame];
        }
        symptoms.backgroundFailedShare.push_back(askedPerS > 0 ? failedPerS / askedPerS : 0);
    }
    return symptoms;
}

} // namespace hotlab
