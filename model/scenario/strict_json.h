#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace hotlab {

/// Parses JSON with comments. Throws InputError for broken syntax, a repeated field or nesting past the limit.
nlohmann::json parseStrictJson(std::string_view text);

/// Throws InputError unless the value at `pointer` is an object whose fields are all among `known`.
void expectObject(const nlohmann::json& value, const std::string& pointer, const std::vector<std::string>& known);

/// Throws InputError unless the value at `pointer` is a list of at most this many entries.
void expectList(const nlohmann::json& value, const std::string& pointer, std::size_t mostEntries);

/// A value as a message quotes it.
std::string quoted(const nlohmann::json& value);

} // namespace hotlab
