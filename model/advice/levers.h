#pragma once

#include "model/advice/advisor.h"
#include "model/advice/settled.h"

namespace hotlab {

/// A fix pulls at most one lever of each family.
enum class Family : std::uint8_t {
    Salt,
    Flush,
    Cache,
    Bucket,
    Replicas,
    Dedicated,
    IndexSalt,
    Adaptive,
    Shards,
    Table
};

/// One thing that can be changed, by degrees.
struct Lever {
    Family family;
    std::vector<double> rungs; // the gentlest first
    std::function<void(Settings&, double)> pull;
    /// What was done, for a title, given the settings that came of it.
    std::function<std::string(const Settings&)> words;
    /// Whether a higher rung can be worse, as more salts can.
    bool overshoots = false;
};

/// Every whole number at first, then steps of about `growth`.
std::vector<double> wholeRungs(double least, double most, double growth);

/// What could help these states, within the bounds. Each state is given as it runs with no fix and no splits.
std::vector<Lever> leversFor(std::span<const Settled> states, const Bounds& bounds);

/// Whether reads are enough of the heat for a cache or replicas to be the cure.
bool readsAreHot(const Settled& state);
/// Whether a key that is written enough to salt is also read enough for the fan-out to weigh.
bool fanOutWouldWeigh(const Settled& state);

} // namespace hotlab
