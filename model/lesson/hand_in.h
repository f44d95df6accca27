#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

// What a student hands in. It is the user's data: every later release must read what this one writes.
namespace hotlab {

namespace limits {
constexpr std::size_t handInEntries = 5000;
constexpr std::size_t studentNameBytes = 200;
} // namespace limits

/// A student's work on one page.
struct Work {
    std::string lesson;   // a preset's name, or the lesson's /name
    std::size_t page = 1; // from 1
    std::string fingerprint = {};
    std::optional<std::size_t> answer = {}; // from 0
    /// An object of pointers and values, or null. It is read when it is marked, so a bad value fails only its page.
    nlohmann::json set = {};
    bool sawSolution = false;
};

struct HandIn {
    std::string student;
    std::vector<Work> work;
};

/// Throws InputError.
HandIn readHandIn(std::string_view text);
std::string writeHandIn(const HandIn& handIn);

} // namespace hotlab
