#include "model/lesson/evidence.h"

#include "model/base/text.h"
#include "model/lesson/steps.h"
#include "model/run/health.h"
#include "model/systems/system.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <limits>

namespace hotlab {
namespace {

constexpr std::string_view verdictFigure = "/verdict/kind";
constexpr std::size_t mostHotKeysOffered = 4;

struct FigureWords {
    std::string_view figure; // with * for a hot key's index
    std::string_view label;
    double alarmsAbove = std::numeric_limits<double>::max();
};

constexpr auto figureWords = std::to_array<FigureWords>({
    {"/load/max", "Hottest {shard}", 1},
    {"/load/peak", "Hottest {shard}, at peak", 1},
    {"/load/mean", "Mean load", 1},
    {"/writes/failed_share", "Writes failing", healthyFailedShare},
    {"/reads/failed_share", "Reads failing", healthyFailedShare},
    {"/background/writes/failed_share", "Bystander writes failing", healthyFailedShare},
    {"/background/reads/failed_share", "Bystander reads failing", healthyFailedShare},
    {"/hot_keys/*/writes/failed_share", "{key}: writes failing", healthyFailedShare},
    {"/hot_keys/*/reads/failed_share", "{key}: reads failing", healthyFailedShare},
    {"/hot_keys/*/fan_out", "Keys for each read"},
    {"/hot_keys/*/shards_reached", "{Shards} reached"},
    {"/hot_keys/*/store_reads_per_s", "{key}: store reads"},
    {"/hot_keys/*/store_writes_per_s", "{key}: store writes"},
    {"/hot_keys/*/reads/p99_ms", "{key}: read p99"},
    {"/hot_keys/*/writes/p50_ms", "{key}: median write"},
    {"/hot_keys/*/largest_name_mb", "Largest stored key"},
    {"/hot_keys/*/tombstones", "Tombstones in one read"},
    {"/writes/p50_ms", "Median write"},
    {"/writes/p99_ms", "Write latency, p99"},
    {"/reads/p50_ms", "Median read"},
    {"/reads/p99_ms", "Read latency, p99"},
    {"/background/reads/p50_ms", "Median bystander read"},
    {"/store/writes_per_s", "Writes to the store"},
    {"/store/reads_per_s", "Reads from the store"},
    {"/store/widest_fan_out", "Widest fan-out"},
    {"/store/backlog", "Requests waiting"},
    {"/store/lag_s", "Time behind", 1},
    {"/store/retry_amplification", "Attempts per request", 1.5},
    {"/store/repeated_writes", "Writes applied again", 0.5},
    {"/store/moved_share", "Keys moved"},
    {"/store/keeps_order", "Order is kept"},
    {"/cache/hit_share", "Cache hits"},
    {"/cache/staleness_s", "Stale by up to"},
    {"/flush/unflushed_writes", "Writes at risk"},
    {"/flush/lost_writes", "Writes lost", 0.5},
    {"/dynamodb/table_load", "Table load", 1},
    {"/dynamodb/index_load", "Hottest index partition", 1},
    {"/dynamodb/burst_bank_share", "Burst bank left"},
    {"/dynamodb/read_units_per_s", "Read units"},
    {"/dynamodb/read_calls_per_s", "Read calls"},
    {"/dynamodb/usd_per_month", "Cost a month"},
    {"/dynamodb/on_demand_usd_per_month", "A month on demand"},
    {verdictFigure, "Verdict"},
});

/// A figure's row of the table, or null, and the hot key that it is about.
std::pair<const FigureWords*, std::size_t> wordsFor(std::string figure) {
    const std::size_t hotKey = takeListIndex(figure, "/hot_keys/", "*").value_or(0);
    const auto* found = std::ranges::find(figureWords, figure, &FigureWords::figure);
    return {found == figureWords.end() ? nullptr : found, hotKey};
}

std::string tileValue(const std::string& figure, const Figures& figures) {
    if (figure == verdictFigure)
        return verdictTitle(figures.verdict().kind);
    return figures.format(figure) + (unitOfFigure(figure) == Unit::PerSecond ? " /s" : "");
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
        if (figures.size() < limits::pageTiles && wordsFor(figure).first != nullptr &&
            std::ranges::count(figures, figure) == 0)
            figures.push_back(figure);
    return figures;
}

std::vector<std::string> usualFigures(const Settings& settings) {
    const bool isBilled = isBilledByUnit(settings.cluster.kind);
    std::vector<std::string> figures;
    for (const FigureWords& words : figureWords) {
        const std::size_t star = words.figure.find('*');
        if (star == std::string_view::npos && (isBilled || !words.figure.starts_with("/dynamodb/")))
            figures.emplace_back(words.figure);
        for (std::size_t key = 0;
             star != std::string_view::npos && key < std::min(hotKeyCount(settings), mostHotKeysOffered); ++key)
            figures.push_back(std::string(words.figure).replace(star, 1, std::to_string(key)));
    }
    return figures;
}

std::string figureLabel(const std::string& figure, const Settings& settings) {
    const auto [words, hotKey] = wordsFor(figure);
    if (words == nullptr)
        return figure;
    const Vocabulary& system = vocabularyOf(settings.cluster.kind);
    const std::string key = shortKey(hotKey < hotKeyCount(settings) ? sourceAt(settings, hotKey).name() : "");
    const std::string label =
        fmt::format(fmt::runtime(words->label), fmt::arg("key", key), fmt::arg("shard", system.shard),
                    fmt::arg("Shards", capitalized(system.shards)));
    return hotKey > 0 && !words->label.starts_with("{key}") ? key + ": " + lowered(label) : label;
}

std::vector<Tile> figureTiles(const std::vector<std::string>& shown, const Figures& figures,
                              const EarlierFigures* earlier, const Settings& settings) {
    std::vector<std::string> all = shown;
    if (all.size() + 1 < limits::pageTiles && std::ranges::count(all, verdictFigure) == 0)
        all.emplace_back(verdictFigure);
    std::vector<Tile> tiles;
    for (const std::string& figure : all) {
        const FigureWords* words = wordsFor(figure).first;
        Tile tile{figure, figureLabel(figure, settings), tileValue(figure, figures), "",
                  figure == verdictFigure ? !figures.verdict().isWell()
                                          : words != nullptr && figures.number(figure) > words->alarmsAbove};
        if (figure == "/load/max" && std::ranges::count(all, "/load/peak") > 0)
            tile.label += ", on average";
        if (earlier != nullptr) {
            const std::string was = tileValue(figure, earlier->figures);
            tile.detail = (was == tile.value ? "as" : was) + " " + earlier->when;
        }
        tiles.push_back(std::move(tile));
    }
    return tiles;
}

} // namespace hotlab
