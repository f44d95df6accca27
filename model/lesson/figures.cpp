#include "model/lesson/figures.h"

#include "model/base/input_error.h"
#include "model/base/suggestion.h"
#include "model/base/text.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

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

std::optional<Value> Figures::valueOf(std::string_view figure) const {
    const std::optional<FigureAt> found = findFigure(figure);
    return found ? found->valueIn(report_) : std::nullopt;
}

std::string Figures::format(const std::string& figure) const {
    const std::optional<Value> value = valueOf(figure);
    if (!value)
        return "–";
    if (const auto* number = std::get_if<double>(&*value))
        return figureAt(figure).format(*number);
    if (const auto* flag = std::get_if<bool>(&*value))
        return *flag ? "yes" : "no";
    return figure == "/verdict/kind" ? lowered(verdictTitle(verdict().kind)) : std::get<std::string>(*value);
}

std::optional<double> Figures::number(const std::string& figure) const {
    const std::optional<Value> value = valueOf(figure);
    const double* number = value ? std::get_if<double>(&*value) : nullptr;
    return number != nullptr && *number != never ? std::optional(*number) : std::nullopt;
}

std::string Figures::fill(std::string_view text) const {
    return withEachFigure(text, [this](const std::string& figure) { return format(figure); });
}

bool Figures::meets(const Claim& claim) const {
    const std::optional<Value> value = valueOf(claim.figure);
    if (!value)
        return false;
    const auto* word = claim.exactly ? std::get_if<std::string>(&*claim.exactly) : nullptr;
    if (const std::optional<VerdictKind> kind =
            word && claim.figure == "/verdict/kind" ? verdictNamed(*word) : std::nullopt)
        return verdict().lists(*kind);
    const auto* number = std::get_if<double>(&*value);
    if (!number)
        return claim.exactly == value;
    if (*number == never)
        return !claim.atMost;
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
    const std::optional<FigureAt> found = findFigure(figure);
    if (!found) {
        std::vector<std::string> names;
        for (const Figure& known : figureTable())
            names.push_back(FigureAt{&known}.pointer());
        throw InputError(figure.substr(0, 100), unknownField(figure, names));
    }
    const auto checkEntry = [&](std::string_view list, std::string_view what, std::size_t count) {
        if ((*found)->list() == list && found->entry >= count)
            throw InputError(figure,
                             fmt::format("there is no such {}; the scenario lists {}, counted from 0", what, count));
    };
    checkEntry("hot_keys", "hot key", hotKeyCount(settings));
    checkEntry("families", "family", settings.families.size());
    Report blank;
    blank.hotKeys.resize(1);
    blank.families.resize(1);
    blank.shards.resize(1);
    return (*found)->read.value(blank, 0);
}

void checkFiguresIn(std::string_view text, const Settings& settings) {
    for (const std::string& figure : figuresIn(text))
        checkFigure(figure, settings);
}

} // namespace hotlab
