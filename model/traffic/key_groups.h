#pragma once

#include "model/base/operation.h"
#include "model/scenario/sources.h"

#include <span>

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

/// How a run's keys fall into groups: the hot keys in order, then each family's bands. It is fixed at the start,
/// so a group keeps its index whatever changes, and its state can too.
///
/// A family with a small part of the backgrounds' load gets wider bands, so that a run costs about the same however
/// its keys are divided into families.
class KeyGrouping {
public:
    explicit KeyGrouping(const Scenario& scenario);

    std::size_t size() const { return families_.back().firstGroup + families_.back().edges.size(); }
    /// Under the settings of some time in the run.
    std::vector<KeyGroup> groupsOf(const Settings& settings) const;
    /// A hot key's own, or that of a background's top key.
    std::size_t groupOfSource(std::size_t source) const;
    /// The family has about one part in so many of all the backgrounds' load.
    int partsFor(std::size_t family) const { return families_[family].parts; }

private:
    struct Bands {
        int parts = 1;
        std::size_t firstGroup = 0;
        std::span<const int> edges; // each band's first rank, and the rank after the last
    };

    std::vector<Bands> families_;
};

} // namespace hotlab
