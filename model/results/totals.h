#pragma once

#include "model/run/run.h"

#include <algorithm>
#include <functional>

namespace hotlab {

/// A load in its worst second, as a share of its limit. It is never below the mean.
struct Peak {
    double load = 0;
    double firstLoad = 0; // of the first attempts alone, in their own worst second
    double atS = 0;       // when that ended
    double chance = 0;    // how much of these two the counting of single requests could explain

    bool firstPasses(double threshold) const { return firstLoad - chance > threshold; }
};

struct ShardTotals {
    PerOp<double> load{}; // times seconds
    double seconds = 0;   // for which the shard was in use
    double requests = 0;
    double failed = 0;
    Peak peak;
    Dimension dimension = Dimension::Work; // that its load was of in its heaviest frame
    Op heaviestOp = Write;                 // the busier direction then
    float heaviest = 0;

    Op busierOp() const { return load[Read] > load[Write] ? Read : Write; }
};

/// The mean levels of some rows over a run of frames, to which frames can be added and from which they can be taken.
class LevelWindow {
public:
    template <typename Rows, typename LevelOf = std::identity>
    void add(const Rows& rows, double frameS, LevelOf levelOf = {}) {
        sums_.resize(std::max(sums_.size(), rows.size()));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const Level& level = std::invoke(levelOf, rows[row]);
            sums_[row].load += level.peak * frameS;
            sums_[row].firstLoad += level.firstPeak * frameS;
            sums_[row].variance += level.variance * frameS * std::abs(frameS);
        }
        lengthS_ += frameS;
    }

    double lengthS() const { return lengthS_; }
    std::size_t rows() const { return sums_.size(); }
    Peak at(std::size_t row) const;

private:
    struct Sum {
        double load = 0;
        double firstLoad = 0;
        double variance = 0;
    };

    std::vector<Sum> sums_;
    double lengthS_ = 0;
};

/// A span's frames, added up.
struct Totals {
    Span span;
    Tally tally;
    std::vector<std::vector<ShardTotals>> tiers; // each one's shards
    std::vector<Peak> gaugePeaks;
    std::vector<NameContents> fullestNames; // of each Source

    double stalenessS = 0;
    bool keepsOrder = true;
    const Snapshot* atEnd = nullptr;

    /// The table's.
    const std::vector<ShardTotals>& shards() const { return tiers[Table]; }
    /// Of any tier's shard, in its worst second.
    double hottestLoad() const;
};

Totals totalsOf(const Run& run, Span span);

std::vector<Peak> gaugePeaksOf(std::span<const Frame> frames);

/// How much of a frame counts for a span.
inline double partCovered(const Frame& frame, Span span) {
    const double coveredS = std::min(frame.span.toS, span.toS) - std::max(frame.span.fromS, span.fromS);
    return coveredS > 0 ? coveredS / frame.lengthS() : 1;
}

/// Whether frames of this length in all make a second.
inline bool fillsASecond(double lengthS) {
    return lengthS >= 1 - 10 * instantS;
}

/// Of reads and writes together.
double failedShareOf(const Sums<OfTraffic>& sums);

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
float shownLoad(const Run& run, const Frame& frame, int shard);

} // namespace hotlab
