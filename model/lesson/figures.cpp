#include "model/lesson/figures.h"

#include "model/base/input_error.h"
#include "model/base/quantity.h"
#include "model/base/suggestion.h"
#include "model/base/text.h"
#include "model/wording/report_json.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

using FigureValues = std::map<std::string, Value, std::less<>>;

void collectFigures(const nlohmann::ordered_json& json, const std::string& pointer, FigureValues& values) {
    if (json.is_number())
        values.emplace(pointer, json.get<double>());
    else if (json.is_boolean())
        values.emplace(pointer, json.get<bool>());
    else if (json.is_string())
        values.emplace(pointer, json.get<std::string>());
    else
        for (const auto& [name, member] : json.items())
            collectFigures(member, fmt::format("{}/{}", pointer, name), values);
}

FigureValues figureValuesOf(const Report& report) {
    FigureValues values;
    collectFigures(reportToJson(report), "", values);
    return values;
}

/// Only `{/` opens a figure, so a Redis hash tag such as {views} stays text.
template <typename Replace>
std::string withEachFigure(std::string_view text, Replace replace) {
    std::string result;
    for (std::size_t open = text.find("{/"); open != std::string_view::npos; open = text.find("{/")) {
        const std::size_t close = text.find('}', open);
        if (close == std::string_view::npos)
            throw InputError("a figure that starts with {/ needs a closing }");
        result += text.substr(0, open);
        result += replace(std::string(text.substr(open + 1, close - open - 1)));
        text.remove_prefix(close + 1);
    }
    return result += text;
}

} // namespace

std::optional<std::size_t> takeListIndex(std::string& figure, std::string_view list, std::string_view standIn) {
    if (!figure.starts_with(list))
        return std::nullopt;
    std::size_t index = 0;
    std::from_chars(figure.data() + list.size(), figure.data() + figure.size(), index);
    const std::string entry = fmt::format("{}{}/", list, index);
    if (!figure.starts_with(entry))
        return std::nullopt;
    figure.replace(0, entry.size(), fmt::format("{}{}/", list, standIn));
    return index;
}

Unit unitOfFigure(std::string_view figure) {
    if (figure.ends_with("_share") || figure.ends_with("load") ||
        (figure.starts_with("/load/") && !figure.ends_with("hottest_shard")))
        return Unit::Share;
    const std::initializer_list<std::pair<std::string_view, Unit>> endings{{"per_s", Unit::PerSecond},
                                                                           {"_ms", Unit::Milliseconds},
                                                                           {"_s", Unit::Seconds},
                                                                           {"_mb", Unit::Megabytes},
                                                                           {"usd_per_month", Unit::Dollars}};
    for (const auto& [ending, unit] : endings)
        if (figure.ends_with(ending))
            return unit;
    return Unit::None;
}

std::string formatFigure(std::string_view figure, double number) {
    switch (unitOfFigure(figure)) {
    case Unit::Share:
        return formatPercent(number);
    case Unit::Milliseconds:
        return formatDuration(number / 1000);
    case Unit::Seconds:
        return formatDuration(number);
    case Unit::Megabytes:
        return formatMegabytes(number);
    case Unit::Dollars:
        return formatDollars(number);
    default:
        return figure.ends_with("hottest_shard") ? fmt::format("{:.0f}", number) : formatCount(number);
    }
}

Figures::Figures(const Report& report) : values_(figureValuesOf(report)), verdict_(report.verdict) {}

std::string Figures::format(const std::string& figure) const {
    const auto found = values_.find(figure);
    if (found == values_.end())
        return "–";
    if (const auto* number = std::get_if<double>(&found->second))
        return formatFigure(figure, *number);
    if (const auto* flag = std::get_if<bool>(&found->second))
        return *flag ? "yes" : "no";
    return figure == "/verdict/kind" ? lowered(verdictTitle(verdict_.kind)) : std::get<std::string>(found->second);
}

std::optional<double> Figures::number(const std::string& figure) const {
    const auto found = values_.find(figure);
    const double* number = found == values_.end() ? nullptr : std::get_if<double>(&found->second);
    return number != nullptr ? std::optional(*number) : std::nullopt;
}

std::string Figures::fill(std::string_view text) const {
    return withEachFigure(text, [this](const std::string& figure) { return format(figure); });
}

bool Figures::meets(const Claim& claim) const {
    const auto found = values_.find(claim.figure);
    if (found == values_.end())
        return false;
    const auto* word = claim.exactly ? std::get_if<std::string>(&*claim.exactly) : nullptr;
    if (const std::optional<VerdictKind> kind =
            word && claim.figure == "/verdict/kind" ? verdictNamed(*word) : std::nullopt)
        return verdict_.lists(*kind);
    const auto* number = std::get_if<double>(&found->second);
    if (!number)
        return claim.exactly == found->second;
    // A fan-out of 8 is a quotient of sums, and may come out a rounding error past "at most 8".
    const double slack = 1e-9 * std::max(1.0, std::abs(*number));
    return *number >= claim.atLeast.value_or(*number) - slack && *number <= claim.atMost.value_or(*number) + slack;
}

const Claim* Figures::firstUnmet(const std::vector<Claim>& claims) const {
    const auto unmet = std::ranges::find_if(claims, [this](const Claim& claim) { return !meets(claim); });
    return unmet == claims.end() ? nullptr : &*unmet;
}

std::vector<std::string> figuresIn(std::string_view text) {
    std::vector<std::string> figures;
    withEachFigure(text, [&](const std::string& figure) { return figures.emplace_back(figure); });
    return figures;
}

std::string withoutFigures(std::string_view text) {
    return withEachFigure(text, [](const std::string& /*figure*/) { return "…"; });
}

Value checkFigure(const std::string& figure, const Settings& settings) {
    static const FigureValues known = [] {
        Report report;
        report.hotKeys.resize(1);
        report.shards.resize(1);
        return figureValuesOf(report);
    }();
    std::string pattern = figure;
    takeListIndex(pattern, "/shards/", "0");
    const std::size_t hotKeys = hotKeyCount(settings);
    if (const std::optional<std::size_t> hotKey = takeListIndex(pattern, "/hot_keys/", "0");
        hotKey && *hotKey >= hotKeys)
        throw InputError(figure,
                         fmt::format("there is no such hot key; the scenario lists {}, counted from 0", hotKeys));
    if (const auto found = known.find(pattern); found != known.end())
        return found->second;
    std::vector<std::string> names;
    for (const auto& [name, value] : known)
        names.push_back(name);
    throw InputError(figure.substr(0, 100), unknownField(figure, names));
}

void checkFiguresIn(std::string_view text, const Settings& settings) {
    for (const std::string& figure : figuresIn(text))
        checkFigure(figure, settings);
}

} // namespace hotlab
