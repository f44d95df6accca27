#pragma once

#include "model/run/run.h"

#include <algorithm>
#include <variant>

namespace hotlab {

/// Where several causes explain the same failures, the earlier one leads.
enum class VerdictKind : std::uint8_t {
    Healthy,
    RetryStorm,
    FanOut,
    HotKey,
    Undersized,
    HotShard,
    Backlog,
    TooLarge,
    WritesLost,
    Limited
};

/// One limit, and its load in its worst second.
struct LimitLoad {
    TierIndex tier = Table;
    std::optional<int> shard = {}; // none for a limit on the whole table, and for the mean of the shards
    std::optional<Op> op = {};     // whose limit it is; none for the mean of the shards
    double firstLoad = 0;          // of first attempts
    double load = 0;               // with retries
    Dimension dimension = Dimension::Work;
};

/// What is wrong, in figures. Words are made from these in wording/verdict_words.
namespace causes {

/// First attempts are under every limit, and with retries they are not.
struct RetryStorm {
    LimitLoad limitLoad;
};

/// The cluster is overloaded, and would not be if each read asked one name.
struct FanOut {
    LimitLoad limitLoad;
    double names = 1;
    double loadWithOneName = 0;
};

/// One stored name's first attempts alone make a shard hot.
struct HotKey {
    LimitLoad limitLoad;
    std::vector<HotName> names; // the hottest first
    bool splitsDivideIt = false;
};

/// The shards are hot on average, or first attempts pass a limit on the whole table.
struct Undersized {
    std::vector<LimitLoad> limitLoads;
};

/// A shard is hot, or fails requests, and no one name is to blame.
struct HotShard {
    enum class Why : std::uint8_t {
        ManyKeys,
        MovingKeys,
        OneKeysNames,
        TwoNames,
        OneName,
        Moments,
        LargeRequests,
        Fragile
    };

    LimitLoad limitLoad;
    Why why = Why::ManyKeys;
    std::vector<std::string> names = {}; // the key, or the names
    double amount = 0; // how many of the key's names, the one name's load if known, or a request's bytes
    int othersHot = 0;
};

/// Reads of a key scan more tombstones than they may.
struct Tombstones {
    std::size_t hotKey = 0;
};

/// The load fits, but work left from earlier still makes requests fail or wait.
struct Backlog {
    int shard = 0;
    double waitS = 0;
    bool isPaused = false;
};

/// The consistency level needs more copies than there are nodes.
struct Unavailable {
    int needed = 0;
    int nodes = 0;
};

struct TooLarge {
    std::string key;
    double megabytes = 0;
    double mostMb = 0;
    bool refusesWrites = false;
};

struct WritesLost {
    double inCrashes = 0;
    double expired = 0;
};

/// A cap or a block refuses requests on purpose.
struct Limited {
    std::size_t hotKey = 0;
    double refusedPerS = 0;
};

} // namespace causes

struct Cause {
    VerdictKind kind = VerdictKind::Healthy;
    std::variant<causes::RetryStorm, causes::FanOut, causes::HotKey, causes::Undersized, causes::HotShard,
                 causes::Tombstones, causes::Backlog, causes::Unavailable, causes::TooLarge, causes::WritesLost,
                 causes::Limited>
        facts;
};

struct Verdict {
    /// That which accounts for the most failures or, where none fail, for the highest load.
    VerdictKind kind = VerdictKind::Healthy;
    std::vector<Cause> causes; // all that are present, the leading one first
    /// The key whose requests fail most, in its worst second.
    struct Harm {
        std::size_t source = 0;
        Op op = Read;
        double failedShare = 0;
    };
    std::optional<Harm> harm = {};

    /// Requests that are refused on purpose are no fault.
    bool isWell() const { return kind == VerdictKind::Healthy || kind == VerdictKind::Limited; }
    bool lists(VerdictKind other) const { return kind == other || std::ranges::count(causes, other, &Cause::kind) > 0; }
};

struct Totals;

/// Explains the incidents that either engine has found in a span, if there are any.
Verdict verdictOn(const Run& run, const Totals& totals);

/// As in the JSON report.
std::string_view nameOf(VerdictKind kind);
std::optional<VerdictKind> verdictNamed(std::string_view name);

} // namespace hotlab
