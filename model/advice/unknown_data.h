#pragma once

#include "model/advice/fix_finder.h"

namespace hotlab {

/// What some keys hold, where the scenario says `unknown`. One answer is taken for them all.
struct DataQuestion {
    std::vector<std::size_t> sources = {}; // by number
    std::string keys;                      // "cart:7 and cart:*"
    std::vector<Field> fields = {};        // that an answer sets
    std::vector<Field> stayUnknown = {};   // of other keys, which would otherwise take it over from their family

    /// "What kind of data is under cart:7?"
    std::string text() const;
    std::vector<Assignment> answer(Data data) const;
};

/// The data that a person may answer with.
inline constexpr std::array knownData{Data::Counter, Data::Log, Data::Collection, Data::Item, Data::Exact};

/// About the unknown keys that have traffic in this run, the busiest first.
std::vector<DataQuestion> questionsAbout(const Run& run);

/// The gentlest fix for each kind of data that those keys might hold, where that needs the answer.
std::vector<Fix> fixesIfKnown(const Scenario& scenario, std::span<const DataQuestion> questions, const Price& before,
                              const Brief& brief);

} // namespace hotlab
