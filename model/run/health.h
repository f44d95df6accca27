#pragma once

namespace hotlab {

/// Above this share of its limit a shard is not healthy.
constexpr double healthyLoad = 0.80001;
/// From this share of one key's reads, or of its writes, failing, a run is not healthy.
constexpr double healthyFailedShare = 0.001;
/// A request that waits longer than this for work left from earlier is held up.
constexpr double healthyWaitS = 1;
/// Fewer requests than this, where rates give a fraction of one, are none.
constexpr double halfARequest = 0.5;

/// Above this share of its limit a resource runs out. A load of exactly 1 comes out a rounding error to either side.
constexpr double fullLoad = 1.00001;

/// A count is taken for chance while it is within this many standard deviations of what would be healthy: all but one
/// in 30,000 of the seconds of a shard at the threshold.
constexpr double chanceDeviations = 4;

} // namespace hotlab
