#pragma once

#include "model/import/parse/lines.h"

#include <nlohmann/json.hpp>
#include <vector>

namespace hotlab {

/// Whether a JSON object starts here, alone or as the first of a list.
bool startsJson(std::string_view text);

/// Finds the objects in a text, whatever stands between them: line ends, a list's marks, prompts or other log lines.
class JsonObjects {
public:
    explicit JsonObjects(Lines& lines) : lines_(&lines) {}

    /// Moves to the next object's start. Returns false at the end of the text.
    bool find();
    /// Some more of that object's text, valid until the next call; nothing once it has ended. Throws InputError if it
    /// is nested too deeply.
    std::string_view nextPiece();
    /// Whether the text ended inside it.
    bool isCutOff() const { return !ended_; }

private:
    void scan(char c);

    Lines* lines_;
    std::size_t depth_ = 0;
    bool inString_ = false;
    bool escaped_ = false;
    bool ended_ = true;
};

/// Reads the next object in a text, which may be of any size: the entries of the list at `path` go to `take`, and are
/// missing from the result. The path's names are in lower case. Throws InputError.
nlohmann::json readJsonReport(Lines& lines, std::vector<std::string> path = {},
                              const std::function<void(const nlohmann::json&)>& take = {});

/// The cause, without the library's number for it.
std::string jsonProblem(const nlohmann::json::exception& error);

/// Null if there is none. Some SDKs print names in another case, so `name` is in lower case and matches any.
const nlohmann::json& jsonField(const nlohmann::json& object, std::string_view name);
/// A string as it is, null as nothing, and a number in its digits.
std::string jsonCell(const nlohmann::json& value);
/// Throws InputError, which names `where`, unless it is a number from 0 up, or a string that holds one.
double jsonAmount(const nlohmann::json& value, std::string_view where);

} // namespace hotlab
