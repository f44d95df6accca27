#pragma once

namespace hotlab {

/// Above this share of its limit a shard is not healthy.
constexpr double healthyLoad = 0.80001;
/// From this share of the reads, or of the writes, failing, a run is not healthy.
constexpr double healthyFailedShare = 0.001;

} // namespace hotlab
