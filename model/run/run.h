#pragma once

#include "model/run/health.h"
#include "model/run/tally.h"
#include "model/run/traces.h"
#include "model/systems/planner.h"
#include "model/traffic/growth.h"

namespace hotlab {

/// A load, as a share of its limit, in the worst second of a frame; in a shorter frame, its mean.
struct Level {
    float peak = 0;
    float firstPeak = 0; // of the first attempts alone
    float variance = 0;  // that counting single requests gives the frame's mean; 0 where rates were moved
};

struct ShardFrame {
    PerOp<float> load{};
    PerOp<float> retriedLoad{}; // the part of it that is retries
    Level level;
    float requests = 0;
    float failed = 0;
    float inUseS = 0;
    float waitS = 0;                       // in its backlog, on average
    Dimension dimension = Dimension::Work; // that its load is mostly of

    Op busierOp() const { return load[Read] > load[Write] ? Read : Write; }
};

/// Gauges are levels that are judged second by second, as the shards' loads are: the mean load of the table's shards,
/// and then the load on each meter's limit.
constexpr std::size_t meanLoadGauge = 0;
constexpr std::size_t firstMeterGauge = 1;
constexpr std::size_t gaugeOf(TierIndex tier, Op op) {
    return firstMeterGauge + meterOf(tier, op);
}

/// What has piled up in the shards' queues, and what is left in their banks.
struct Stocks {
    double waiting = 0;  // requests in backlogs
    double queueing = 0; // and those in queues by chance
    double lagS = 0;     // how long the longest backlog would take to drain if nothing more came
    double bankShare = 1;
    double catchUpS = 0; // until every backlog is gone, while requests keep coming as they do now

    /// One server's backlog, and the load that comes on top of it.
    void noteBacklog(double backlogS, double load, const Resource& limit) {
        // Whatever is further back in a log than its retention is lost before it is read.
        const double waitS = limit.rule == Discipline::Log ? std::min(backlogS, limit.timeoutS) : backlogS;
        lagS = std::max(lagS, waitS);
        if (waitS > 0)
            catchUpS = std::max(catchUpS, load < 1 && !limit.paused ? waitS / (1 - load) : never);
    }
};

/// How things stand at the end of a frame.
struct Snapshot {
    PlanPtr plan;
    std::vector<NameContents> fullestNames; // of each Source; where they have a limit, the most in the frame
    std::vector<Salts> salts;               // of each hot key
    std::vector<double> buckets;            // that a read of each group asks, where that is not the whole window

    Stocks stocks;
    double burstCycleS = 0; // from one cache stampede to the next
    double stalenessS = 0;
    bool caches = false;
    bool keepsOrder = true;

    const Layout& layout() const { return plan->layout(); }
};

/// What added up in a frame. It is the same in all the frames that one long step fills.
struct FrameSums {
    std::shared_ptr<const Tally> tally;         // without its shards, which are below
    std::vector<std::vector<ShardFrame>> tiers; // each one's shards
    std::vector<Level> gauges;
    PlanPtr unavailable; // the last plan in it that had too few copies to answer, if there was one
    double refusedAsUnavailable = 0;
};

struct Frame : FrameSums {
    Span span;
    PerOp<float> worstFailedShare{}; // of the seconds that end in it
    Snapshot snapshot;

    /// The table's.
    const std::vector<ShardFrame>& shards() const { return tiers[Table]; }
    double lengthS() const { return span.lengthS(); }
};

enum class Engine : std::uint8_t { Fluid, Events };

constexpr std::string_view nameOf(Engine engine) {
    return engine == Engine::Fluid ? "fluid" : "events";
}

/// What lies between a run's last frame and a later horizon: its last frames again and again, while the keys grow.
struct Projection {
    double horizonS = 0;
    double repeatedS = 0;                   // so much of the run's end stands for the rest
    std::vector<NameContents> fullestNames; // of each Source: the most at any time
    double share = 0;                       // the highest of those, as a share of its limit
    double fullAtS = never;
};

/// What an engine fills. Once finished it is immutable, and safe to read from several threads.
struct Run {
    Scenario scenario;
    Engine engine = Engine::Fluid;
    Span span;                               // that was asked for. The frames may start earlier.
    double outageShare = healthyFailedShare; // of its RunOptions, to take the same steps again
    std::vector<Frame> frames;
    Traces traces;
    std::vector<RequestCounts> counts; // under `events`
    std::optional<Projection> projection;
    /// Under `events`: the fluid run of the same span, on which loads are judged.
    std::shared_ptr<const Run> fluid;
    /// Under `fluid`: the stretches in which the events engine found failures.
    std::vector<std::shared_ptr<const Run>> failingStretches;
    std::vector<ResizeRecord> resizes;
    Distributions distributions;

    /// All that it answers for: its span, and any projection.
    Span whole() const { return {span.fromS, projection ? projection->horizonS : span.toS}; }
    /// Null unless the span goes as far as the projection.
    const Projection* projectionFor(Span asked) const {
        return projection && asked.toS >= projection->horizonS - instantS ? &*projection : nullptr;
    }
    /// The frame that holds a time, or the nearest.
    const Frame& frameAt(double timeS) const;
    std::span<const Frame> framesIn(Span asked) const;
};

} // namespace hotlab
