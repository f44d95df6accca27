#include "model/results/sweep.h"

#include "model/base/input_error.h"
#include "model/scenario/strict_json.h"
#include "model/systems/validation.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cmath>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

std::vector<double> multiplesOf(const Setting& setting, double present) {
    const double base = present > 0 ? present : std::max(setting.range.min, 1.0);
    std::vector<double> numbers{0};
    for (const double factor : {0.1, 0.2, 0.5, 0.8, 1.25, 1.5, 2.0, 3.0, 5.0, 10.0})
        numbers.push_back(setting.type() == Type::Whole ? std::round(base * factor) : base * factor);
    return numbers;
}

} // namespace

std::vector<std::string> splitSweepValues(const std::string& list) {
    std::vector<std::string> texts;
    const bool quotes = list.find_first_of("\"[{") != std::string::npos;
    if (quotes && nlohmann::json::accept("[" + list + "]"))
        for (const nlohmann::json& value : parseStrictJson("[" + list + "]"))
            texts.push_back(value.dump());
    else
        boost::split(texts, list, [](char c) { return c == ','; });
    if (texts.size() > mostSweepValues)
        throw InputError(fmt::format("a sweep has at most {} values, not {}", mostSweepValues, texts.size()));
    for (std::string& text : texts) {
        boost::trim(text);
        if (text.empty())
            throw InputError("a value is missing; write them as in 1,2,4,8");
        if (text.size() == 3 && text[0] == '0' && boost::all(text, boost::is_digit()))
            throw InputError("commas part the values, so write 10000 or 10k, not 10,000");
    }
    return texts;
}

std::vector<Value> usualSweepValues(const Setting& setting, const Value& present, const std::vector<double>& stops) {
    if (setting.type() == Type::Flag)
        return {false, true};
    std::vector<Value> values;
    for (const Choice& choice : setting.choices)
        values.emplace_back(std::string(choice.name));
    if (!setting.isNumber())
        return values;
    std::vector<double> numbers = stops.empty() ? multiplesOf(setting, std::get<double>(present)) : stops;
    numbers.push_back(std::get<double>(present));
    std::ranges::sort(numbers);
    for (const double number : numbers)
        if (setting.accepts(number) && (values.empty() || values.back() != Value(number)))
            values.emplace_back(number);
    return values;
}

SweepPoint sweepPoint(const Value& value, const Scenario& scenario, double fromShare, EngineChoice engine,
                      const Checkpoint& checkpoint) {
    const Span span{fromShare * scenario.start.durationS, scenario.start.durationS};
    try {
        validate(scenario);
        return {value, reportOn(*simulate(scenario, {.span = span, .checkpoint = checkpoint, .engine = engine}), span)};
    } catch (const InputError& error) {
        return {value, {}, error.what()};
    }
}

} // namespace hotlab
