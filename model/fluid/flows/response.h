#pragma once

#include <array>

namespace hotlab::fluid {

struct SuccessAndLatency {
    double ok = 1;
    double takesS = 0; // if it succeeds
};

/// A band's keys are on calm shards, or have a leg on one that is slow or failing. Their cache entries fare
/// differently.
enum ShardHealth : std::size_t { Calm, Troubled };
template <typename T>
using PerHealth = std::array<T, 2>;

/// What a group's requests can expect from the shards, retries included: the one way back from capacity to traffic.
struct Response {
    PerHealth<SuccessAndLatency> fetch;
    double troubled = 0;      // the share of keys
    double otherLegsCalm = 1; // the chance that the rest of a read's legs are on calm shards
    double putOk = 1;
    SuccessAndLatency cacheGet;
    double cachePutOk = 1;

    double weighted(const PerHealth<double>& values) const {
        return values[Calm] * (1 - troubled) + values[Troubled] * troubled;
    }
};

} // namespace hotlab::fluid
