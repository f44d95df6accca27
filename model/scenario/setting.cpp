#include "model/scenario/setting.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

bool fitsAsText(const std::string& text) {
    return text.size() <= limits::textBytes;
}

bool inRange(const Setting& setting, double number) {
    return (number >= setting.range.min && number <= setting.range.max) || (number == 0 && !setting.zeroMeans.empty());
}

template <typename Entry, typename Test>
bool isListOf(const Value& value, Test test) {
    const auto* list = std::get_if<std::vector<Entry>>(&value);
    return list != nullptr && list->size() <= limits::listEntries && std::ranges::all_of(*list, test);
}

std::vector<std::string> commaSeparated(const std::string& text) {
    std::vector<std::string> entries;
    boost::split(entries, text, boost::is_any_of(","));
    for (std::string& entry : entries)
        boost::trim(entry);
    std::erase(entries, "");
    return entries;
}

std::optional<Value> typedNumbers(const std::string& text, Unit unit) {
    std::vector<double> numbers;
    for (const std::string& entry : commaSeparated(text)) {
        const std::optional<double> number = parseQuantity(entry, unit);
        if (!number)
            return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<Value> typedValue(const Setting& setting, const std::string& text) {
    const std::string word = boost::trim_copy(text);
    switch (setting.type()) {
    case Type::Flag:
        if (boost::iequals(word, "true") || boost::iequals(word, "false"))
            return boost::iequals(word, "true");
        return std::nullopt;
    case Type::Whole:
    case Type::Number:
        if (!setting.zeroMeans.empty() && (boost::iequals(word, setting.zeroMeans) || boost::iequals(word, "off")))
            return 0.0;
        return parseQuantity(word, setting.unit);
    case Type::Choice:
        for (const Choice& choice : setting.choices)
            if (boost::iequals(word, choice.name) || boost::iequals(word, choice.label))
                return std::string(choice.name);
        return std::nullopt;
    case Type::Numbers:
        return typedNumbers(word, setting.unit);
    case Type::Texts:
        return commaSeparated(word);
    case Type::Text:
        break;
    }
    return text;
}

} // namespace

std::string Setting::allowed() const {
    // A bare number in a file is in the setting's own unit, so the bounds are given in that unit.
    const std::string bounds = fmt::format("from {:.15g} to {:.15g}", range.min, range.max);
    switch (type()) {
    case Type::Flag:
        return "true or false";
    case Type::Whole:
    case Type::Number:
        return fmt::format("a {}number {}{}", type() == Type::Whole ? "whole " : "", bounds,
                           zeroMeans.empty() ? "" : fmt::format(", or 0 ({})", zeroMeans));
    case Type::Choice: {
        std::vector<std::string_view> names;
        for (const Choice& choice : choices)
            names.push_back(choice.name);
        return fmt::format("one of {}", fmt::join(names, ", "));
    }
    case Type::Numbers:
        return fmt::format("a list of at most {} numbers {}", limits::listEntries, bounds);
    case Type::Texts:
        return fmt::format("a list of at most {} texts of at most {} bytes", limits::listEntries, limits::textBytes);
    case Type::Text:
        break;
    }
    return fmt::format("text of at most {} bytes", limits::textBytes);
}

bool Setting::accepts(const Value& value) const {
    const auto* number = std::get_if<double>(&value);
    const auto* text = std::get_if<std::string>(&value);
    switch (type()) {
    case Type::Flag:
        return std::holds_alternative<bool>(value);
    case Type::Whole:
    case Type::Number:
        return number != nullptr && inRange(*this, *number) &&
               (type() == Type::Number || *number == std::floor(*number));
    case Type::Choice:
        return text != nullptr && std::ranges::count(choices, *text, &Choice::name) > 0;
    case Type::Numbers:
        return isListOf<double>(value, [this](double entry) { return inRange(*this, entry); });
    case Type::Texts:
        return isListOf<std::string>(value, fitsAsText);
    case Type::Text:
        break;
    }
    return text != nullptr && fitsAsText(*text);
}

std::string Setting::format(const Value& value) const {
    switch (type()) {
    case Type::Flag:
        return std::get<bool>(value) ? "true" : "false";
    case Type::Whole:
    case Type::Number:
        if (std::get<double>(value) == 0 && !zeroMeans.empty())
            return std::string(zeroMeans);
        return formatQuantity(std::get<double>(value), unit);
    case Type::Choice:
        return std::string(std::ranges::find(choices, std::get<std::string>(value), &Choice::name)->label);
    case Type::Numbers:
        return fmt::format("{}", fmt::join(std::get<std::vector<double>>(value), ", "));
    case Type::Texts:
        return fmt::format("{}", fmt::join(std::get<std::vector<std::string>>(value), ", "));
    case Type::Text:
        break;
    }
    return std::get<std::string>(value);
}

Value Setting::parse(std::string_view text) const {
    const std::optional<Value> value = typedValue(*this, std::string(text));
    if (!value || !accepts(*value))
        throw InputError(label, "must be " + allowed());
    return *value;
}

} // namespace hotlab
