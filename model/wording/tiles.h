#pragma once

#include "model/results/moment.h"
#include "model/results/series.h"

namespace hotlab {

/// One figure, in words.
struct Tile {
    std::string id; // stays the same from kind to kind
    std::string label;
    std::string value;
    std::string detail;
    bool alarming = false;
};

/// The operation whose latency and failures are shown first, so that the tiles do not flicker between the two.
Op busierOpOf(const Source& source);

/// The three that are always shown: the hottest shard, what fails, and fan-out or, on a log, the time behind.
std::vector<Tile> mainTiles(const Moment& moment);

/// Latency, bystanders and the like, which are a click away.
std::vector<Tile> moreTiles(const Moment& moment);

/// What the mitigations cost and what else the system has to say. Only those that apply now.
std::vector<Tile> sideTiles(const Moment& moment, const std::vector<Resize>& resizes);

} // namespace hotlab
