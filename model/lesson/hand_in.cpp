#include "model/lesson/hand_in.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/scenario/strict_json.h"

#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr int handInVersion = 1;

std::string handInText(const nlohmann::json& object, const std::string& place, const char* name, std::size_t most) {
    const nlohmann::json text = object.value(name, nlohmann::json());
    if (!text.is_string() || text.get_ref<const std::string&>().size() > most)
        throw InputError(place + '/' + name,
                         fmt::format("must be text of at most {} bytes, not {}", most, quoted(text)));
    return text.get<std::string>();
}

std::size_t handInNumber(const nlohmann::json& object, const std::string& place, const char* name, int least) {
    constexpr int most = 1'000'000;
    const nlohmann::json number = object.value(name, nlohmann::json());
    if (!number.is_number() || number < least || number > most ||
        number.get<double>() != std::floor(number.get<double>()))
        throw InputError(place + '/' + name,
                         fmt::format("must be a whole number, counted from {}, not {}", least, quoted(number)));
    return number.get<std::size_t>();
}

Work workFromJson(const nlohmann::json& json, const std::string& place) {
    expectObject(json, place, {"lesson", "page", "fingerprint", "answer", "set", "saw_solution"});
    Work work{handInText(json, place, "lesson", limits::textBytes), handInNumber(json, place, "page", 1)};
    const auto has = [&](const char* name) { return json.contains(name) && !json[name].is_null(); };
    if (has("fingerprint"))
        work.fingerprint = handInText(json, place, "fingerprint", limits::textBytes);
    if (has("answer"))
        work.answer = handInNumber(json, place, "answer", 0);
    work.set = json.value("set", nlohmann::json());
    work.sawSolution = has("saw_solution") && json["saw_solution"] != false;
    return work;
}

} // namespace

HandIn readHandIn(std::string_view text) {
    const nlohmann::json file = parseStrictJson(text);
    if (!file.contains("hand_in"))
        throw InputError(file.contains("lesson") || file.contains("workload")
                             ? "this is a scenario, not a hand-in; a student makes one with Hand in, in the menu"
                             : R"(this is not a hand-in: it has no field "hand_in")");
    if (file["hand_in"] != handInVersion)
        throw InputError("/hand_in", fmt::format("this Hotlab reads version {}, not {}; a newer Hotlab may read it",
                                                 handInVersion, quoted(file["hand_in"])));
    expectObject(file, "", {"hand_in", "student", "work"});
    HandIn handIn{std::string(trimmed(handInText(file, "", "student", limits::studentNameBytes))), {}};
    if (handIn.student.empty())
        throw InputError("/student", "needs the student's name");
    const nlohmann::json work = file.value("work", nlohmann::json::array());
    expectList(work, "/work", limits::handInEntries);
    for (const nlohmann::json& entry : work)
        handIn.work.push_back(workFromJson(entry, fmt::format("/work/{}", handIn.work.size())));
    return handIn;
}

std::string writeHandIn(const HandIn& handIn) {
    nlohmann::ordered_json file{
        {"hand_in", handInVersion}, {"student", handIn.student}, {"work", nlohmann::ordered_json::array()}};
    for (const Work& work : handIn.work) {
        nlohmann::ordered_json entry{{"lesson", work.lesson}, {"page", work.page}};
        if (!work.fingerprint.empty())
            entry["fingerprint"] = work.fingerprint;
        if (work.answer)
            entry["answer"] = *work.answer;
        if (!work.set.is_null()) {
            entry["set"] = work.set;
            entry["saw_solution"] = work.sawSolution;
        }
        file["work"].push_back(std::move(entry));
    }
    return file.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

} // namespace hotlab
