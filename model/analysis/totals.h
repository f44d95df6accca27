#pragma once

#include "model/engine/run.h"

#include <algorithm>

namespace hotlab {

/// The worst second of something, and when it ended.
struct Peak {
    double load = 0;
    double atS = 0;
};

struct ShardTotals {
    PerOp<double> load{}; // times seconds, with its noise
    double seconds = 0;   // for which the shard was in use
    double requests = 0;
    double failed = 0;
    Peak peak;
};

/// A span's frames, added up.
struct Totals {
    Span span;
    Tally tally;
    std::vector<ShardTotals> shards;
    std::vector<Peak> indexPeaks;
    std::array<Peak, GaugeCount> gaugePeaks{};
    PerOp<double> sentByChance{};
    std::vector<NameContents> fullestNames;
    double stalenessS = 0;
    bool keepsOrder = true;
    const Standing* atEnd = nullptr;
};

Totals totalsOf(const Run& run, Span span);

/// The traffic of all keys together, without its latencies.
Sums<OfTraffic> allTraffic(const Tally& tally);

/// Of reads and writes together.
double failedShareOf(const Sums<OfTraffic>& sums);

/// What a count of requests asked is multiplied by, to move with the noise in what they sent to the shards.
double askedChance(double asked, double sent, double sentByChance);

inline double shareOf(double part, double whole) {
    return whole > 0 ? std::clamp(part / whole, 0.0, 1.0) : (part > 0 ? 1 : 0);
}

/// How far back from a frame a stampede counts: a whole cycle, if that comes round within the run, but not past a
/// change.
double stampedeCycleS(const Run& run, const Frame& frame);

/// How far back from the playhead the tiles and the verdict look.
inline double tileSpanS(double frameS, double stampedeCycleS) {
    return std::max({1.0, 3 * frameS, stampedeCycleS});
}

/// What the heatmap shows of a shard: negative if it is not in use.
float shownLoad(const Frame& frame, int shard);

} // namespace hotlab
