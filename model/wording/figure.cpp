#include "model/wording/figure.h"

#include "model/base/text.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <stdexcept>

namespace hotlab {

std::string_view Figure::list() const {
    const std::size_t star = pointer.find("/*/");
    return star == std::string::npos ? std::string_view() : std::string_view(pointer).substr(1, star - 1);
}

std::size_t Figure::entriesIn(const Report& report) const {
    if (list() == "hot_keys")
        return report.hotKeys.size();
    if (list() == "families")
        return report.families.size();
    return list() == "shards" ? report.shards.size() : 1;
}

bool Figure::appliesTo(Kind kind) const {
    return !pointer.starts_with("/dynamodb/") || isBilledByUnit(kind);
}

std::string FigureAt::pointer() const {
    std::string named = figure->pointer;
    return figure->list().empty() ? named : named.replace(named.find('*'), 1, std::to_string(entry));
}

std::optional<Value> FigureAt::valueIn(const Report& report) const {
    return entry < figure->entriesIn(report) ? std::optional(figure->read.value(report, entry)) : std::nullopt;
}

double FigureAt::numberIn(const Report& report) const {
    return std::get<double>(figure->read.value(report, entry));
}

bool FigureAt::isMeasuredIn(const Report& report) const {
    return entry < figure->entriesIn(report) && figure->appliesTo(report.system) &&
           (!figure->isSet.value || std::get<bool>(figure->isSet.value(report, entry)));
}

std::string FigureAt::label(Kind kind, std::string_view entryName) const {
    const Vocabulary& words = vocabularyOf(kind);
    const std::string key = shortKey(entryName);
    std::string text = fmt::format(fmt::runtime(figure->label), fmt::arg("key", key), fmt::arg("shard", words.shard),
                                   fmt::arg("shards", words.shards), fmt::arg("failing", words.failing),
                                   fmt::arg("backlog", words.lag.empty() ? "Requests waiting" : words.lag),
                                   fmt::arg("latency", words.latency),
                                   fmt::arg("write_latency", words.lag.empty() ? "Write latency" : words.latency));
    if (figure->label.starts_with("{key}"))
        return text;
    // A list's first entry goes without saying.
    return entry > 0 && !key.empty() ? key + ": " + lowered(text) : capitalized(text);
}

std::string FigureAt::label(const Settings& settings) const {
    std::string name;
    if (figure->list() == "hot_keys" && entry < hotKeyCount(settings))
        name = sourceAt(settings, entry).name();
    else if (figure->list() == "families" && entry < settings.families.size())
        name = familyName(settings, entry);
    else if (figure->list() == "shards")
        name = std::to_string(entry);
    return label(settings.cluster.kind, name);
}

std::string FigureAt::format(double number) const {
    if (number == never)
        return "never";
    return figure->read.isWhole && figure->worse == Worse::Neither ? fmt::format("{:.0f}", number)
                                                                   : formatRounded(number, figure->unit);
}

std::string FigureAt::formatWithUnit(double number) const {
    return format(number) + (figure->unit == Unit::PerSecond ? " /s" : figure->unit == Unit::Factor ? "×" : "");
}

std::optional<FigureAt> findFigure(std::string_view pointer) {
    std::size_t entry = 0;
    std::string pattern(pointer);
    if (const std::size_t slash = pointer.find('/', 1); slash != std::string_view::npos) {
        std::from_chars(pointer.data() + slash + 1, pointer.data() + pointer.size(), entry);
        if (const std::string index = fmt::format("/{}/", entry); pointer.substr(slash).starts_with(index))
            pattern.replace(slash, index.size(), "/*/");
        else if (pointer.find('*') != std::string_view::npos)
            return std::nullopt;
        else
            entry = 0;
    }
    const auto found = std::ranges::find(figureTable(), pattern, &Figure::pointer);
    return found == figureTable().end() ? std::nullopt : std::optional(FigureAt{&*found, entry});
}

FigureAt figureAt(std::string_view pointer) {
    if (const std::optional<FigureAt> found = findFigure(pointer))
        return *found;
    throw std::logic_error(fmt::format("{} is not a figure", pointer));
}

double failedShareOfAll(const TrafficReport& traffic) {
    const double perS = traffic.reads.perS + traffic.writes.perS;
    const double failedPerS =
        traffic.reads.perS * traffic.reads.failedShare + traffic.writes.perS * traffic.writes.failedShare;
    return perS > 0 ? failedPerS / perS : 0;
}

double worstFailedShare(const Report& report) {
    return std::max(report.reads.failedShare, report.writes.failedShare);
}

} // namespace hotlab
