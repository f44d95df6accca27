#pragma once

#include "model/advice/fix.h"
#include "model/advice/search.h"

namespace hotlab {

/// "Salt post:24 with N = 4, and cache reads for 10 ms".
std::string titleOf(const Found& found);

/// What it costs to go from some settings to others, as clauses between semicolons. What stays as it was is left out,
/// but for the bill.
std::string priceWords(const Price& price, const Price& before, const Settings& from, const Settings& to);

struct PriceRow {
    std::string id;
    std::string label;
    std::string value;
    bool paid = true; // false where this part of the price is nothing
};

/// A price in words: always the same five rows for one kind.
std::vector<PriceRow> priceRowsOf(const Price& price);

/// Only what priceRowsOf has no row for, and what the bill or the number of servers was before.
std::string priceWordsBeyondRows(const Price& price, const Price& before, const Settings& from, const Settings& to);

/// When a name that only grows would pass its limit, where that is after the end of the run. It starts with a space,
/// unless it is empty.
std::string growthWarning(const Run& run);

/// What a fix cannot do and what it rests on, in sentences. `to` are its settings at the scenario's worst moment.
std::string caveatsOf(const Fix& fix, const Scenario& scenario, const Settings& to);

/// What people do about exact data that is too hot for its shard; empty if the run has none.
std::string insteadOfAFix(const Run& run);

/// The hot keys and the background keys that have salts.
std::vector<std::string> saltedKeyNames(const Family& family);
std::vector<std::string> saltedKeyNames(const Source& source);
/// " for likes:*", to follow a fix that acts on one of several families; empty where there is only one.
std::string forFamily(const Settings& settings, std::size_t family, std::string_view preposition = "for");

/// "a", "a and b", "a and 2 other keys".
std::string listOf(const std::vector<std::string>& names);

/// Some keys of one family: "a and b", "a and the rest of likes:*", or "likes:*" for all that have its prefix.
std::string keysWords(const Settings& settings, std::span<const Source> sources);

/// "Needs luck: ", to stand before a title; empty where the title says all.
std::string_view warningOf(Fix::Kind kind);

/// "98%", or "over 99%" for a sample in which no placement failed.
std::string oddsText(double safeShare);

} // namespace hotlab
