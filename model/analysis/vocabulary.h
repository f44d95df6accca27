#pragma once

#include "model/scenario/setting.h"

#include <string_view>

namespace hotlab {

/// A system's own words, in lower case.
struct Vocabulary {
    std::string_view shard;
    std::string_view shards;
    std::string_view failing;     // completes "writes ..."
    std::string_view hash;        // what a key's place is called; empty where keys are sorted
    std::string_view sizePointer; // the setting that says how many shards there are
    bool lags = false;            // nothing fails: the symptom is consumer lag
    bool metered = false;         // capacity is units that are paid for, under a limit for the whole table
};

const Vocabulary& vocabularyOf(Kind kind);

std::string capitalized(std::string_view words);
/// "1 node", "7 nodes".
std::string countOf(double count, std::string_view one, std::string_view many);
/// A key cut short enough for a caption, between characters of its UTF-8.
std::string shortKey(std::string_view key);

enum class KeyLength : std::uint8_t { Short, Whole };
/// "Reads (post:24)"; the label alone for a setting that is not a hot key's.
std::string labelWithKey(const Field& field, const Settings& settings, KeyLength length = KeyLength::Short);

} // namespace hotlab
