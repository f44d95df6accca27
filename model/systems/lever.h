#pragma once

#include "model/base/operation.h"
#include "model/plan/operation.h"
#include "model/scenario/setting.h"

#include <functional>
#include <optional>

namespace hotlab {

/// A fix pulls at most one lever of each remedy for each subject.
enum class Remedy : std::uint8_t {
    // Of one family.
    Flush,
    Salt, // after the flush, since a key whose writes are merged may need none
    Cache,
    WarmUp,
    Bucket,
    // Of the whole scenario.
    Cap,
    IndexSalt,
    Assignor,
    // Capacity.
    Replicas,
    Dedicated,
    Shards,
    Presplit,
    Workers, // consumers or connections
    Billing, // auto scaling, or on demand
    Table
};

/// What a lever acts on: an index, or a family of the table's keys.
struct Subject {
    TierIndex tier = Table;
    std::size_t family = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison's 0 for a pointer
    friend auto operator<=>(const Subject&, const Subject&) = default;
};

/// One thing that can be changed, by degrees.
struct Lever {
    Remedy remedy;
    std::vector<double> rungs; // the gentlest first
    std::function<void(Settings&, double)> pull;
    /// What was done, for a title, given the settings that came of it.
    std::function<std::string(const Settings&)> words;
    /// Whether its rungs count salts, of which more can be worse.
    bool overshoots = false;
    Subject subject = {};
    /// The direction whose load on one name it lowers, if it does so for one only.
    std::optional<Op> cools = {};
    /// It is of use only beside its family's lever of this remedy.
    std::optional<Remedy> needs = {};
    /// Each makes it act on fewer keys. The search takes as many as it can, in this order.
    std::vector<Assignment> savings = {};

    bool isOfAFamily() const { return remedy < Remedy::Cap; }
    bool addsCapacity() const { return remedy >= Remedy::Replicas; }

    /// Its place among the levers of a fix.
    std::pair<Remedy, Subject> rank() const { return {remedy, subject}; }
};

/// A lever that sets one number to its rung. Its words are that number, between `before` and `after`.
Lever numberLever(Remedy remedy, const Field& field, std::vector<double> rungs, const std::string& before,
                  const std::string& after = {});

/// Every whole number at first, then steps of about `growth`.
std::vector<double> wholeRungs(double least, double most, double growth);

/// What the advisor has found, by which a system chooses the levers that it offers.
struct Trouble {
    bool wantsReplicas = false;                 // reads are hot, and may be stale
    double meanLoad = 0;                        // of first attempts
    std::optional<std::size_t> busiestKey = {}; // a hot key that is heavy enough for shards of its own
    double mostShards = 0;                      // that the user allows
    bool hasOwnConsumers = false;               // their number is given throughout the run
};

} // namespace hotlab
