#include "model/events/simulation.h"

#include "model/base/chance.h"
#include "model/base/zipf.h"
#include "model/events/application.h"
#include "model/events/arrivals.h"
#include "model/run/count_watch.h"
#include "model/run/hot_names.h"
#include "model/run/pace.h"

namespace hotlab::events {
namespace {

Timeline timelineFrom(const Scenario& scenario, const Handover* from) {
    Timeline timeline(scenario);
    if (from)
        timeline.advanceTo(from->timeS + instantS);
    return timeline;
}

/// Time passes in ticks of a second. After each, the controllers look at the usage and hot names are noted. Frames
/// only cut the counting, so they change nothing that happens.
class Simulation {
public:
    Simulation(Run& run, Recorder& recorder, const Options& options, const Checkpoint& checkpoint)
        : run_(&run), recorder_(&recorder), checkpoint_(&checkpoint), stopsAtFailures_(options.stopsAtFailures),
          timeline_(timelineFrom(run.scenario, options.from)),
          planner_(options.from ? Planner(options.from->planner, timeline_.settings(), checkpoint)
                                : Planner(timeline_.settings(), checkpoint)),
          world_(run.scenario, timeline_.settings(),
                 mixedBits(static_cast<std::uint64_t>(run.scenario.start.seed)) + options.stream),
          arrivals_(world_), names_(world_), stores_(world_, names_), client_(world_, names_, stores_),
          application_(world_, client_), watch_(run), tick_(world_.counts.tally()), lastTick_(tick_) {
        if (options.from)
            goOnFrom(*options.from);
    }

    void run() {
        while (!recorder_->isDone() && !(stopsAtFailures_ && run_->traces[KeyFailing].worstIn(run_->span).value > 0)) {
            if (isNow(std::min(stairEndS_, timeline_.nextEventS())))
                followSettings();
            if (tick_.seconds == 0)
                beginTick();
            const double tickEndS = std::min({tickEndS_, timeline_.nextChangeS(), timeline_.nextProfileStepS()});
            const double fromS = world_.nowS;
            const double eventS = std::min({tickEndS, stairEndS_, timeline_.nextRampEndS()});
            const bool endsFrame = recorder_->frameEndS() <= eventS + instantS;
            runUntil(recorder_->frameEndS() < eventS - instantS ? recorder_->frameEndS() : eventS);
            handOver(world_.nowS - fromS, isNow(tickEndS), endsFrame);
        }
        run_->resizes = planner_.resizes();
    }

private:
    bool isNow(double timeS) const { return timeS <= world_.nowS + instantS; }

    void goOnFrom(const Handover& from) {
        world_.nowS = from.timeS;
        world_.keys = from.keys;
        followSettings();
        stores_.goOnFrom(from);
        application_.goOnFrom(from);
    }

    void followSettings() {
        const double nowS = world_.nowS;
        timeline_.advanceTo(nowS + instantS);
        stairEndS_ = std::min(nowS + Pace().stairS(timeline_, nowS), timeline_.nextRampEndS());
        if (stairEndS_ != never)
            timeline_.moveRamps((nowS + stairEndS_) / 2);
        lastTickIsAlike_ = lastTickIsAlike_ && !timeline_.jumped() && !timeline_.stepped();
        planner_.configure(nowS);
        adoptPlan();
        stores_.noteNewRates();
        application_.configure();
        arrivals_.configure();
    }

    void adoptPlan() {
        const bool isNew = std::exchange(plan_, planner_.plan()) != planner_.plan();
        names_.configure(planner_.plan());
        if (isNew)
            stores_.configure();
        world_.counts.resize(world_.plan());
    }

    void beginTick() {
        const HeatSurvey survey = [this](TierIndex tier, std::span<const int> due) {
            return surveyHeat(world_.keys, lastTick_, world_.nowS, tier, due);
        };
        if (planner_.control(world_.nowS, survey))
            adoptPlan();
        // A tick takes time for each shard and group of keys, so where requests are few it is longer.
        constexpr double requestsForEach = 4;
        const auto rows = static_cast<double>(tick_.groups.size()) + world_.plan().layout().shardCount();
        const double lengthS =
            std::clamp(std::ceil(requestsForEach * rows / arrivals_.perS()), 1.0, std::max(1.0, world_.nowS));
        tickStartS_ = world_.nowS;
        tickEndS_ = std::min(std::floor(world_.nowS + instantS + lengthS),
                             std::max(planner_.dueS(), world_.nowS + limits::shortestS));
        namedUntilS_ = world_.keys.namedUntilS();
    }

    void runUntil(double untilS) {
        constexpr double attemptsForACheckpoint = 1 << 16;
        const Sums<OfCluster>& sums = world_.counts.tally().cluster;
        double happenings = 0;
        double checkedAt = 0;
        for (;;) {
            const double eventS = world_.agenda.nextS();
            const double nextS = std::min(eventS, arrivals_.nextS());
            if (nextS >= untilS)
                break;
            world_.nowS = nextS;
            if (nextS == eventS) {
                application_.handle(world_.agenda.take());
            } else {
                application_.take(arrivals_.take());
            }
            if (const double done = ++happenings + sums[OfCluster::FirstAttempts];
                done > checkedAt + attemptsForACheckpoint) {
                checkedAt = done;
                passCheckpoint();
            }
        }
        world_.nowS = untilS;
        passCheckpoint();
    }

    void passCheckpoint() const { checkpoint_->pass(std::min(1.0, world_.nowS / recorder_->runEndS())); }

    void handOver(double seconds, bool endsTick, bool endsFrame) {
        Tally& tally = world_.counts.tally();
        application_.complete();
        world_.counts.complete(world_.keys, seconds, endsFrame ? &run_->distributions : nullptr);
        const Stocks stocks = stores_.complete(tally, endsTick);
        tick_.addSums(tally, 1);
        if (endsTick)
            noteHotNamesIn(tick_, tally);
        if (endsFrame) {
            Tally recent = tick_;
            recent.addSums(lastTick_, lastTickIsAlike_ ? 1 : 0);
            noteHotNamesIn(recent, tally);
        }
        recorder_->add(tally, plan_, world_.nowS, true, [&](double timeS) {
            Snapshot snapshot = snapshotOf(world_.keys, timeS);
            snapshot.stocks = stocks;
            return snapshot;
        });
        tally.clear();
        world_.counts.resize(world_.plan());
        if (endsTick || recorder_->isDone())
            watch_.add(tick_, {tickStartS_, world_.nowS});
        if (endsTick)
            endTick();
    }

    void endTick() {
        Usage usage{.span = {tickStartS_, world_.nowS}, .renamed = isNow(namedUntilS_)};
        stores_.noteUsage(tick_, usage);
        planner_.watch(usage);
        for (std::size_t key = 0; key < world_.keys.sources().size(); ++key)
            world_.keys.recordWrites(key, tick_.traffic[key].sums[OfTraffic::Stored], usage.span);
        lastTick_ = tick_;
        tick_.clear();
        lastTickIsAlike_ = true;
        names_.rename();
    }

    /// Notes the names that are hot beyond chance, at the loads that were counted.
    void noteHotNamesIn(const Tally& recent, Tally& tally) const {
        const auto surely = [](double load, double count) {
            return load * std::max(0.0, 1 - chanceDeviations / std::sqrt(std::max(count, 1.0)));
        };
        for (const std::size_t group : world_.keys.inUse()) {
            const Sums<OfGroup>& flow = recent.flows[group];
            GroupLoads counted;
            GroupLoads sure;
            for (const Op op : bothOps) {
                sure.stored[op] = surely(counted.stored[op] = recent.groups[group].stored[op] / recent.seconds,
                                         flow(OfGroup::Passed, op));
                sure.cached[op] = surely(counted.cached[op] = recent.groups[group].cached[op] / recent.seconds,
                                         flow(OfGroup::CacheEntry, op));
            }
            sure.locked =
                surely(counted.locked = recent.groups[group].locked / recent.seconds, flow(OfGroup::Passed, Write));
            const bool inBursts = flow(OfGroup::Passed, Read) < flow(OfGroup::Admitted, Read) / 2;
            const std::optional<double> duty = inBursts ? std::optional(1.0) : std::nullopt;
            if (hotNameOf(world_.keys, group, sure, duty))
                tally.noteHotName(hotNameOf(world_.keys, group, counted, duty).value());
        }
        for (const TierIndex tier : world_.plan().indexes())
            for (const Op op : bothOps)
                noteHotIndexNameIn(recent, tier, op, tally);
    }

    void noteHotIndexNameIn(const Tally& recent, TierIndex tier, Op op, Tally& tally) const {
        const Tier& index = world_.plan().tiers[tier];
        Sums<OfShard> all;
        for (const Sums<OfShard>& shard : recent.tiers[tier].shards)
            all.add(shard, 1);
        const double load = (all(OfShard::Load, op) - all(OfShard::RetriedLoad, op) -
                             chanceDeviations * std::sqrt(all(OfShard::Variance, op))) /
                            recent.seconds;
        if (load * Zipf(index.keys.values, index.keys.skew).shareOf(1) > healthyLoad * index.keys.salts)
            noteHotIndexName(world_.plan(), tier, spreadOf(index, world_.nowS - 2 * instantS), op, load, tally);
    }

    Run* run_;
    Recorder* recorder_;
    const Checkpoint* checkpoint_;
    bool stopsAtFailures_;
    Timeline timeline_;
    Planner planner_;
    PlanPtr plan_;
    World world_;
    Arrivals arrivals_;
    Names names_;
    Stores stores_;
    Client client_;
    Application application_;
    CountWatch watch_;
    Tally tick_;
    Tally lastTick_;
    bool lastTickIsAlike_ = false; // no setting has jumped since it began
    double tickStartS_ = 0;
    double tickEndS_ = 0;
    double stairEndS_ = 0;
    double namedUntilS_ = 0; // at the start of the tick
};

} // namespace

void simulate(Run& run, Recorder& recorder, const Options& options, const Checkpoint& checkpoint) {
    Simulation(run, recorder, options, checkpoint).run();
}

} // namespace hotlab::events
