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

/// The five that are always shown: failing, hottest, latency, fan_out and bystanders.
std::vector<Tile> mainTiles(const Moment& moment);

/// What the mitigations cost and what else the system has to say. Only those that apply now.
std::vector<Tile> sideTiles(const Moment& moment, const std::vector<Resize>& resizes);

} // namespace hotlab
