#pragma once

#include "model/scenario/setting.h"
#include "model/systems/system.h"

#include <string_view>

namespace hotlab {

const Vocabulary& vocabularyOf(Kind kind);

std::string capitalized(std::string_view words);
/// A key cut short enough for a caption, between characters of its UTF-8.
std::string shortKey(std::string_view key);

enum class KeyLength : std::uint8_t { Short, Whole };
/// "Reads (post:24)"; the label alone where the setting has no owner.
std::string labelWithKey(const Field& field, const Settings& settings, KeyLength length = KeyLength::Short);

} // namespace hotlab
