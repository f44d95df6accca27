#pragma once

#include "model/advice/advisor.h"
#include "model/advice/search.h"

namespace hotlab {

/// "Salt post:24 with N = 4, and cache reads for 10 ms".
std::string titleOf(const Found& found);

/// What it costs to go from some settings to others. This and the next start with a space, unless they are empty.
std::string priceWords(const Price& price, const Price& before, const Settings& from, const Settings& to);

/// When a name that only grows would pass its limit, where that is after the end of the run.
std::string growthWarning(const Run& run);

/// A fix's price and what it rests on, in sentences. `from` and `to` are the settings of the scenario's worst moment.
std::string reasonsFor(const Fix& fix, const Price& before, const Scenario& scenario, const Settings& from,
                       const Settings& to);

/// The hot keys and the background keys that have salts.
std::vector<std::string> saltedKeyNames(const Family& family);
/// " for likes:*", to follow a fix that acts on one of several families; empty where there is only one.
std::string forFamily(const Settings& settings, std::size_t family, std::string_view preposition = "for");

/// "a", "a and b", "a and 2 other keys".
std::string listOf(const std::vector<std::string>& names);

/// "98%", or "over 99%" for a sample in which no placement failed.
std::string oddsText(double safeShare);

} // namespace hotlab
