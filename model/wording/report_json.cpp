#include "model/wording/report_json.h"

#include "model/wording/figure.h"
#include "model/wording/headroom_words.h"
#include "model/wording/verdict_words.h"

#include <nlohmann/json.hpp>

namespace hotlab {

nlohmann::ordered_json nullIfNever(double value) {
    return value == never ? nlohmann::ordered_json() : nlohmann::ordered_json(value);
}

nlohmann::ordered_json headroomToJson(const Headroom& headroom) {
    using Json = nlohmann::ordered_json;
    const std::string limit = limitName(headroom);
    return {{"headroom", nullIfNever(headroom.factor)}, {"first_limit", limit.empty() ? Json() : Json(limit)}};
}

nlohmann::ordered_json reportToJson(const Report& report) {
    using Json = nlohmann::ordered_json;
    Json json;
    for (const Figure& figure : figureTable()) {
        if (!figure.list().empty())
            json.emplace(figure.list(), Json::array());
        for (FigureAt at{&figure}; at.entry < figure.entriesIn(report); ++at.entry) {
            const Value value = figure.read.value(report, at.entry);
            Json& place = json[Json::json_pointer(at.pointer())];
            if (const auto* number = std::get_if<double>(&value))
                place = figure.read.isWhole ? Json(static_cast<int>(*number)) : nullIfNever(*number);
            else
                place = std::visit([](const auto& held) { return Json(held); }, value);
        }
    }
    json["dynamodb"]["throttled_per_s"] = report.units.throttledPerS;
    Json& causes = json["verdict"]["causes"] = Json::array();
    for (const Cause& cause : report.verdict.causes)
        causes.push_back({{"kind", nameOf(cause.kind)}, {"text", causeText(cause, report)}});
    return json;
}

} // namespace hotlab
