#pragma once

#include <span>
#include <vector>

namespace hotlab {

/// A tier's place in its plan. The table is the first, and its indexes follow.
using TierIndex = std::size_t;
enum : TierIndex { Table };

/// What one request to one stored name asks of a shard of one tier: an amount for each Dimension.
struct Charge {
    TierIndex tier = Table;
    double work = 1; // in the units of the shard's own limit
    double bytes = 0;
    double lockS = 0;     // for which it holds its name's lock
    double items = 1;     // that a read returns
    double unitBytes = 0; // where work is charged for each started so many bytes
    double unitWork = 0;  // for the first of those

    /// A read whose items are divided among so many names. Each name costs at least one item.
    Charge inOneOf(double names) const;
    bool operator==(const Charge&) const = default;
};

/// All that one request to one stored name costs. The request goes to the tier of its first charge, which answers it.
/// The other charges are made in the background, and a tier that has no room for one makes the request fail.
struct Operation {
    std::vector<Charge> charges;

    Charge& own() { return charges.front(); }
    const Charge& own() const { return charges.front(); }
    std::span<const Charge> inBackground() const { return std::span(charges).subspan(1); }
    bool operator==(const Operation&) const = default;
};

} // namespace hotlab
