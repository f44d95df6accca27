#pragma once

#include "model/scenario/setting.h"

#include <nlohmann/json.hpp>

namespace hotlab {

/// Throws InputError unless the field's setting accepts the value.
Value valueFromJson(const Field& field, const nlohmann::json& json);
/// Whole numbers are written without a fraction.
nlohmann::ordered_json valueToJson(const Value& value);

/// Reads a `set`: an object of pointers and values. A pointer may name a group, with an object for its value. Errors
/// start with `where`.
std::vector<Assignment> assignmentsFromJson(const nlohmann::json& set, const std::string& where);
nlohmann::ordered_json assignmentsToJson(const std::vector<Assignment>& set);

/// Reads a list of changes that stands at `pointer`.
std::vector<Change> changesFromJson(const nlohmann::json& list, const std::string& pointer);
nlohmann::ordered_json changesToJson(const std::vector<Change>& changes);

} // namespace hotlab
