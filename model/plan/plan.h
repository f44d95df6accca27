#pragma once

#include "model/placement/layout.h"
#include "model/plan/operation.h"
#include "model/plan/resource.h"
#include "model/plan/sharing.h"

namespace hotlab {

// A system compiles its settings into a plan, and the engines read only that.

/// How a request to a place becomes requests to its copies. A ring's copies are the layout's.
struct Replication {
    int needed = 1;       // how many copies on the ring must answer; with fewer than that, every request is refused
    int readReplicas = 1; // the servers behind each shard: all take each write, one each read. Its row is the first.

    bool operator==(const Replication&) const = default;
};

/// The names that an index keeps its entries under: `PREFIX:VALUE`, or `PREFIX:VALUE#SALT`.
struct IndexKeys {
    std::string_view prefix;
    int values = 1;
    int salts = 1;
    double stepS = never; // where there is one value, the time, how often it changes
    double skew = 0;      // of the values
    double queriesPerS = 0;
    Charge query = {}; // at each salt

    bool operator==(const IndexKeys&) const = default;
};

/// Connections of each shard that one hot key has to itself. They form a pool of their own, beside the shared one,
/// whose number is 0.
struct Reservation {
    std::size_t hotKey = 0;
    int connections = 0;

    bool operator==(const Reservation&) const = default;
};

/// Turns a charge a second into the load on each shard of its place.
struct LoadScale {
    PerOp<double> ofWork{};
    PerOp<double> ofAByte{};

    double of(Op op, const Charge& charge) const {
        return std::max(charge.work * ofWork[op], charge.bytes * ofAByte[op]);
    }
};

/// A set of shards, with what they can take.
struct Tier {
    std::string name = "the table";
    PlacementPtr (*place)(const Settings&, TierIndex, const Checkpoint&) = nullptr; // at the start
    int shards = 0;                  // that the placement must have room for; 0 leaves it as it is
    std::vector<int> dedicated = {}; // the shards that each hot key has to itself
    Replication copies = {};
    std::vector<Resource> resources = {}; // none while the tier does not exist
    double splitAfterS = 0;               // how long a shard is at its own limit before it splits; 0 for never
    bool keepsNamesWhole = false;         // no split cuts through one name's items
    int randomTokens = 0;                 // that each shard draws, where chance decides how much of a ring it owns
    IndexKeys keys = {};                  // of an index
    std::vector<Reservation> reserved = {};
    Sharing sharing = {};

    // Filled in by the Planner.
    LayoutPtr layout = {};
    Leaders leaders = {};

    bool exists() const { return !resources.empty(); }
    /// The tightest limit on one shard's work.
    const Resource& limitOn(Op op) const;
    /// The limit on anything but work; null without one.
    const Resource* limitBy(Dimension dimension) const;
    /// `never` without a limit.
    double bytesPerS(Op op) const;
    Discipline rule() const { return resources.front().rule; }
    bool isUnavailable() const { return copies.needed > layout->copies(); }
    int servers() const { return leaders.serversOf(*layout); }

    std::size_t poolsOfAShard() const { return 1 + reserved.size(); }
    std::size_t poolNumberOf(std::optional<std::size_t> hotKey) const;
    double poolLimitPerS(std::size_t poolNumber, Op op) const {
        return poolNumber == 0 ? limitPerS(op) : reserved[poolNumber - 1].connections;
    }
    LoadScale scaleIn(std::size_t poolNumber) const;

    /// What one shard has of a resource, or the table of its own.
    double perSOf(const Resource& resource) const;
    double limitPerS(Op op) const { return perSOf(limitOn(op)); }
    /// What one shard could take however large the table were. It needs no layout.
    double ceilingPerS(Op op) const;
    /// Null where only the shards have limits.
    const Resource* tableLimitOn(Op op) const;

    /// The limit on all its writes; one that limits nothing where only the shards have limits.
    const Resource& overallLimit() const;

    /// A shard's load, from its reads' and its writes': their sum under one limit, and the larger under two.
    double loadOf(const PerOp<double>& load) const { return partOfLoad(load, load); }
    /// How much of `loadOf(whole)` comes from a part of that traffic.
    double partOfLoad(const PerOp<double>& part, const PerOp<double>& whole) const {
        return resources.front().only ? part[whole[Read] > whole[Write] ? Read : Write] : part[Read] + part[Write];
    }
    /// The share of a place's requests that each of its shards gets.
    double shareOfACopy(Op op) const;

    bool operator==(const Tier&) const = default;
};

/// A meter counts the units that one tier consumes in one direction.
constexpr std::size_t meterOf(TierIndex tier, Op op) {
    return 2 * tier + op;
}
constexpr TierIndex tierOfMeter(std::size_t meter) {
    return meter / 2;
}
constexpr Op opOfMeter(std::size_t meter) {
    return meter % 2 == 0 ? Read : Write;
}

struct RetryPolicy {
    int attempts = 1;
    double firstBackoffS = 0;
    Backoff backoff = Backoff::Jittered;
    double deadlineS = never;
    double budgetShare = 0; // of all first attempts; 0 for no budget

    /// The wait before a retry, counted from 0.
    Delay backoffBefore(int retry) const;
    bool operator==(const RetryPolicy&) const = default;
};

/// What comes of the items that pile up under a name.
struct ContentRules {
    double slowAboveMb = never;
    double mostMb = never; // past this a name is too large
    std::optional<Tombstones> tombstones = {};
    double fullMb = never;   // past this its writes are refused
    int entriesOfAnItem = 1; // that count towards its size

    bool hasALimit() const { return mostMb != never || tombstones; }
    bool operator==(const ContentRules&) const = default;
};

struct Plan {
    std::vector<Tier> tiers;                  // as many throughout a run
    std::vector<PerOp<Operation>> operations; // for each Source
    RetryPolicy retries = {};
    double baseLatencyS = 0;
    ContentRules contents = {};

    const Tier& table() const { return tiers[Table]; }
    /// The table stands in for an index that has been dropped, whose figures a span may still hold.
    const Tier& tierOrTable(TierIndex tier) const { return tiers[tier].exists() ? tiers[tier] : table(); }
    /// The other tiers that exist now.
    std::vector<TierIndex> indexes() const;
    std::size_t meters() const { return 2 * tiers.size(); }
    const Layout& layout() const { return *table().layout; }

    /// What a request costs the table.
    const Charge& chargeOf(std::size_t source, Op op) const { return operations[source][op].own(); }
    /// The share of a shard's fullest own limit, locks aside, that one request a second takes. It needs no layout.
    double loadOfARequest(std::size_t source, Op op) const;
    /// The same, or of its name's lock if that is fuller.
    double loadWithLock(std::size_t source, Op op) const {
        return std::max(loadOfARequest(source, op), chargeOf(source, op).lockS);
    }

    bool appliesFailedWrites() const { return table().rule() == Discipline::LateQueue && !table().isUnavailable(); }

    /// The limit on a whole tier that a meter counts against; null without one.
    const Resource* limitOf(std::size_t meter) const {
        return tiers[tierOfMeter(meter)].tableLimitOn(opOfMeter(meter));
    }
    /// How long an attempt takes to fail.
    double failureS() const;
    /// The longest that a request can take to fail, with all its retries.
    double lastFailureS() const;

    bool operator==(const Plan&) const = default;
};

using PlanPtr = std::shared_ptr<const Plan>;

} // namespace hotlab
