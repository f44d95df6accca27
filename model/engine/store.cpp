#include "model/engine/store.h"

#include "model/capacity/batches.h"
#include "model/engine/kinds.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace hotlab {
namespace {

/// For each old place, a new one that starts with the same shard, or the first.
std::vector<std::size_t> successorsOfPlaces(const Places& before, const Places& after) {
    std::vector<std::size_t> byShard(after.layout().shardCount());
    for (int place = after.count() - 1; place >= 0; --place)
        byShard[after.shardsOf(place).front()] = place;
    std::vector<std::size_t> successors(before.count());
    for (int place = 0; place < before.count(); ++place)
        successors[place] = byShard[before.shardsOf(place).front()];
    return successors;
}

/// Latency laws are coarse and dear, so they follow only larger moves.
bool waitsAlike(const ShardAnswer& a, const ShardAnswer& b) {
    const double floorS = 0.01 * b.wait.backlogS;
    const auto near = [floorS](double x, double y, double share) { return std::abs(x - y) <= share * y + floorS; };
    return std::abs(a.failed[Read] - b.failed[Read]) <= 0.1 * b.failed[Read] * (1 - b.failed[Read]) &&
           std::abs(a.failed[Write] - b.failed[Write]) <= 0.1 * b.failed[Write] * (1 - b.failed[Write]) &&
           near(a.wait.queueS, b.wait.queueS, 0.02) && near(a.wait.backlogS, b.wait.backlogS, 0) &&
           near(a.wait.backlogSpreadS, b.wait.backlogSpreadS, 0.02) && std::abs(a.wait.busy - b.wait.busy) < 0.02;
}

bool isAlike(const ShardAnswer& a, const ShardAnswer& b) {
    const auto near = [](double x, double y, double share) { return std::abs(x - y) <= share * y; };
    return near(a.failed[Read], b.failed[Read], 1e-5) && near(a.failed[Write], b.failed[Write], 1e-5) &&
           near(a.wait.queueS, b.wait.queueS, 0.01) && near(a.wait.backlogS, b.wait.backlogS, 0.002) &&
           near(a.wait.backlogSpreadS, b.wait.backlogSpreadS, 0.02) && std::abs(a.wait.busy - b.wait.busy) < 0.01 &&
           a.atLimit == b.atLimit;
}

} // namespace

Store::Store(const Settings& settings, Checkpoint checkpoint)
    : settings_(&settings), checkpoint_(std::move(checkpoint)), capacity_(capacityOf(settings.cluster.kind)) {
    setLayout(startingPlacement(settings, checkpoint_), dedicatedShardsOf(settings));
}

void Store::configure(const Settings& settings, double timeS) {
    static const KindSet splitting = fieldAt("/cluster/split_after_s").setting->kinds;
    settings_ = &settings;
    splitAfterS_ = splitting.has(settings.cluster.kind) ? settings.cluster.splitAfterS : 0;
    Cluster wanted = settings.cluster;
    wanted.shards = shardsWanted_ = capacity_->shardsWanted(settings.cluster, timeS);
    const PlacementPtr changed = placement_->changedTo(wanted, checkpoint_);
    const std::vector<int> dedicated = dedicatedShardsOf(settings);
    if (changed || dedicated != layout_->dedicatedCounts())
        setLayout(changed ? changed : placement_, dedicated);
    capacity_->configure(settings, layout_->shardCount());
    replication_ = Replication(settings.cluster, *layout_);
    retries_.configure(retryPlanOf(settings.client, capacity_->service().failureS + baseLatencyS()));
    timers_.reconsider();
    atRest_ = false;
    if (std::exchange(configuredFor_, settings.cluster) != settings.cluster)
        answersOfOutcomes_.clear();
}

bool Store::grow(double timeS) {
    if (capacity_->shardsWanted(settings_->cluster, timeS) == shardsWanted_)
        return false;
    configure(*settings_, timeS);
    return true;
}

void Store::followPlaces(std::vector<bool> marked) {
    outcomes_.resize(places_->count());
    retries_.addPlaces(places_->count());
    retries_.markWaiting(marked);
    places_->keepOnly(marked);
    placesAreNew_ = true;
    atRest_ = false;
}

void Store::setLayout(PlacementPtr placement, const std::vector<int>& dedicated) {
    placement_ = std::move(placement);
    layout_ = std::make_shared<Layout>(placement_, dedicated, layout_.get());
    const std::shared_ptr<Places> before = std::exchange(places_, std::make_shared<Places>(layout_));
    const std::vector<std::size_t> successors =
        before ? successorsOfPlaces(*before, *places_) : std::vector<std::size_t>();
    retries_.movePlaces(successors, places_->count());
    std::vector<PlaceOutcome> outcomes(places_->count());
    for (std::size_t place = 0; place < successors.size(); ++place)
        outcomes[successors[place]] = outcomes_[place];
    outcomes_ = std::move(outcomes);
    atRest_ = false;
    unwell_.clear();
    demands_.resize(layout_->shardCount());
    answers_.resize(layout_->shardCount());
    timers_.resize(layout_->shardCount());
    capacity_->configure(*settings_, layout_->shardCount());
    replication_ = Replication(settings_->cluster, *layout_);
    answersOfOutcomes_.clear();
}

void Store::step(std::span<const Demand> places, bool demandChanged, double fromS, double toS) {
    if (demandChanged || !atRest_)
        attempt(places, fromS, toS);
    for (std::size_t shard = 0; splitAfterS_ > 0 && shard < answers_.size(); ++shard)
        timers_.pass(shard, answers_[shard].atLimit, toS - fromS);
}

void Store::attempt(std::span<const Demand> places, double fromS, double toS) {
    retries_.step(places, fromS, toS, [&](std::span<const Demand> attempts, std::span<double> fails) {
        replication_.toShards(*places_, attempts, demands_);
        capacity_->tryStep(demands_, fromS, toS - fromS, answers_);
        failed_.resize(answers_.size());
        std::ranges::transform(answers_, failed_.begin(), &ShardAnswer::failed);
        for (int place = 0; place < std::ssize(attempts); ++place)
            for (const Op op : bothOps)
                fails[Retries::laneOf(place, op)] = replication_.failedShare(op, places_->shardsOf(place), failed_);
    });
    figures_ = &capacity_->commit();
    atRest_ = figures_->atRest && retries_.plan().retries.empty();
    if (const bool moved = takeAnswers(); moved || !retries_.plan().retries.empty())
        updateOutcomes(moved);
}

bool Store::takeAnswers() {
    const bool all = answersOfOutcomes_.empty();
    bool moved = std::exchange(placesAreNew_, false);
    answersOfOutcomes_.resize(answers_.size());
    answersOfWaits_.resize(answers_.size());
    shardVersions_.resize(answers_.size());
    for (std::size_t shard = 0; shard < answers_.size(); ++shard)
        if (all || !isAlike(answers_[shard], answersOfOutcomes_[shard])) {
            answersOfOutcomes_[shard] = answers_[shard];
            moved = true;
            if (all || !waitsAlike(answers_[shard], answersOfWaits_[shard])) {
                answersOfWaits_[shard] = answers_[shard];
                shardVersions_[shard] = waitsVersion_ = version_ + 1;
            }
        }
    return moved;
}

double Store::meanRetryS(double attemptFails) const {
    double weight = 1;
    double weights = 1;
    double sumS = 0;
    for (const Retry& retry : retries_.plan().retries) {
        weight *= attemptFails * retry.inTime * retries_.allowed();
        weights += weight;
        sumS += weight * retry.afterFirst.meanS();
    }
    return sumS / weights;
}

inline PlaceOutcome Store::outcomeAt(int place) const {
    PlaceOutcome outcome;
    for (const Op op : bothOps) {
        const std::size_t lane = Retries::laneOf(place, op);
        // A whole request fails by its legs' chances alone, where the lanes count all legs.
        if (retries_.finallyFails(lane) > 0)
            outcome.fails[op] =
                retries_.finallyFails(lane) *
                (retries_.attemptFails(lane) > 0
                     ? replication_.failedShare(op, places_->shardsOf(place), alone_) / retries_.attemptFails(lane)
                     : 1);
    }
    // The more copies a read needs, the more likely the slowest is among them.
    double slowestS = 0;
    for (const int shard : places_->shardsOf(place)) {
        const Wait& wait = answers_[shard].wait;
        outcome.steadyS += wait.backlogAtEndS;
        outcome.queueS += wait.busy * wait.queueS;
        slowestS = std::max(slowestS, wait.backlogAtEndS);
    }
    if (const double copies = layout_->copies(); copies > 1) {
        outcome.queueS /= copies;
        outcome.steadyS = std::lerp(outcome.steadyS / copies, slowestS, (replication_.needed() - 1) / (copies - 1));
    }
    const double attemptFails = retries_.attemptFails(Retries::laneOf(place, Read));
    outcome.troubled = outcome.steadyS > 0 || attemptFails > 0.01;
    outcome.steadyS += attemptFails > 0 ? meanRetryS(attemptFails) : 0;
    return outcome;
}

void Store::updateOutcomes(bool moved) {
    alone_ = failed_;
    const bool shared = capacity_->service().limitIsShared;
    for (std::size_t shard = 0; shard < alone_.size(); ++shard) {
        PerOp<double>& failed = alone_[shard];
        failed[Read] = failed[Read] > 0 ? failsAlone(demands_[shard], shared, failed[Read]) : 0;
        failed[Write] = shared ? failed[Read] : failed[Write];
    }
    unwell_.clear();
    double wellQueueS = 0;
    anyFails_ = anyTroubled_ = false;
    for (int place = 0; place < std::ssize(outcomes_); ++place) {
        const PlaceOutcome outcome = outcomeAt(place);
        for (const Op op : bothOps)
            moved = moved || std::abs(outcome.fails[op] - outcomes_[place].fails[op]) > 1e-5 * outcome.fails[op];
        outcomes_[place] = outcome;
        if (const bool fails = outcome.fails[Read] + outcome.fails[Write] > 0; fails || outcome.troubled) {
            anyFails_ = anyFails_ || fails;
            anyTroubled_ = anyTroubled_ || outcome.troubled;
            unwell_.push_back(place);
        } else {
            wellQueueS += outcome.queueS;
        }
    }
    wellQueueS_ = wellQueueS / std::max(1.0, static_cast<double>(outcomes_.size() - unwell_.size()));
    version_ += moved ? 1 : 0;
}

void Store::skip(std::span<const PerOp<double>> admittedLoads, double fromS, double lengthS, double swingS) {
    capacity_->skip(admittedLoads, fromS, lengthS, swingS);
    retries_.postpone(lengthS);
    atRest_ = false;
    for (std::size_t shard = 0; shard < admittedLoads.size(); ++shard)
        if (answers_[shard].atLimit)
            timers_.skip(shard, capacity_->service().loadOf(admittedLoads[shard]), lengthS);
}

bool Store::split(std::vector<HotShard> hot) {
    std::vector<int> due;
    std::vector<double> loads(placement_->shardCount());
    std::vector<int> ownNumbers(layout_->shardCount(), -1);
    for (int shard = 0; shard < std::ssize(loads); ++shard) {
        loads[shard] = capacity_->service().loadOf(answers_[layout_->shardFor(shard)].load);
        ownNumbers[layout_->shardFor(shard)] = shard;
    }
    due.reserve(hot.size());
    for (HotShard& shard : hot)
        due.push_back(std::exchange(shard.shard, ownNumbers[shard.shard]));
    std::erase_if(hot, [](const HotShard& shard) { return shard.shard < 0; });
    PlacementPtr placement = placement_->split(hot, loads);
    if (!placement) {
        timers_.giveUp(due);
        return false;
    }
    setLayout(std::move(placement), layout_->dedicatedCounts());
    return true;
}

} // namespace hotlab
