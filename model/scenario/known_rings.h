#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace hotlab {

enum class Tokens : std::uint8_t;

/// What decides a ring's tokens.
struct RingPlan {
    std::int64_t seed = 0;
    int vnodes = 1;
    Tokens tokens = {};
    int copies = 1; // the replication that balanced tokens are chosen for
    bool operator==(const RingPlan&) const = default;
};

struct RingToken {
    std::uint64_t offset = 0; // from -2^63
    int node = 0;
};

using SharedTokens = std::shared_ptr<const std::vector<RingToken>>;

/// The rings that a scenario's runs have worked out. Every copy and edit of the scenario shares them, since a drag, a
/// sweep and the advisor all ask for the same ring many times. This is only a cache: it is never saved or compared, and
/// changes no figure.
class KnownRings {
public:
    KnownRings();

    /// Calls `make` unless this ring is known. It keeps the rings of one plan, and any thread may call it.
    SharedTokens tokensOf(const RingPlan& plan, int nodes, const std::function<std::vector<RingToken>()>& make) const;

    bool operator==(const KnownRings& /*other*/) const { return true; }

private:
    struct Cache;
    std::shared_ptr<Cache> cache_;
};

} // namespace hotlab
