#pragma once

#include "model/base/operation.h"
#include "model/scenario/sources.h"

#include <cmath>
#include <optional>

namespace hotlab {

/// Keys that the engine treats as one: a hot key, or a band of background keys of nearly the same popularity.
struct KeyGroup {
    std::optional<std::size_t> hotKey;
    std::size_t source = 0;
    std::size_t family = 0;
    int firstRank = 0;
    int keys = 0;             // 0 for a band that is not in use
    double share = 0;         // of its family's background traffic
    double firstKeyShare = 1; // of the group's
    PerOp<double> askedPerS{};
    double admitted = 1; // the share that the key's cap or block lets through
    bool salted = false;
    bool cached = false;
    bool merged = false;
    Data data = Data::Counter;

    /// Salts go to the most popular background keys first, so the first has its background's widest read.
    bool showsFanOut() const { return hotKey || (firstRank == 1 && askedPerS[Read] > 0); }
    /// Single items can be fetched a hundred to a call; a range of items takes a query for each name.
    double callsForARead(double names) const { return isOneItem(data) ? std::ceil(names / 100) : names; }
};

/// The hot keys in order, then each family's bands. A group keeps its index whatever the settings, so its state can
/// too.
std::vector<KeyGroup> keyGroupsOf(const Settings& settings);
/// A hot key's own, or that of a background's top key.
std::size_t groupOfSource(const Settings& settings, std::size_t source);

} // namespace hotlab
