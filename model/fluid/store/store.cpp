#include "model/fluid/store/store.h"

#include "model/fluid/store/demand_map.h"

#include <algorithm>

namespace hotlab::fluid {
namespace {

/// A place where more of the reads' attempts than this fail is troubled, like one with a backlog.
constexpr double troublingShare = 0.01;

/// For each old place, a new one that starts with the same shard, or the first.
std::vector<std::size_t> successorsOfPlaces(const Places& before, const Places& after) {
    std::vector<std::size_t> byQueue(after.queues());
    for (int place = after.count() - 1; place >= 0; --place)
        byQueue[after.shardsOf(place).front()] = place;
    std::vector<std::size_t> successors(before.count());
    for (int place = 0; place < before.count(); ++place) {
        const auto [lane, shard] = std::div(before.shardsOf(place).front(), before.layout().shardCount());
        const std::size_t queue = lane * after.layout().shardCount() + shard;
        successors[place] = byQueue[queue < byQueue.size() ? queue : shard];
    }
    return successors;
}

/// Whether two steps could have been one, with no figure off by more than a part in a thousand or so.
bool answersAlike(const ShardAnswer& a, const ShardAnswer& b) {
    constexpr double stillShare = 1e-3;
    constexpr double stillWaitShare = 0.01; // percentiles are right to only 3%
    constexpr double neverFails = 1e-6;
    const auto near = [](double x, double y, double share) { return std::abs(x - y) <= share * y; };
    const auto areNear = [&](Op op) { return near(a.failed[op] + neverFails, b.failed[op] + neverFails, stillShare); };
    return areNear(Read) && areNear(Write) && near(a.wait.queueS, b.wait.queueS, stillWaitShare) &&
           near(a.wait.backlogAtEndS, b.wait.backlogAtEndS, stillShare) && a.atLimit == b.atLimit;
}

/// Whether the places' failures from one try of a step would serve for the next.
bool failsAlike(const FailureShares& a, const FailureShares& b) {
    constexpr double sameShare = 1e-4; // of those that fail, and of those that pass
    const auto near = [](const PerOp<double>& x, const PerOp<double>& y) {
        return std::ranges::all_of(bothOps,
                                   [&](Op op) { return std::abs(x[op] - y[op]) <= sameShare * y[op] * (1 - y[op]); });
    };
    return std::ranges::equal(a.alone, b.alone, near) && std::ranges::equal(a.first, b.first, near);
}

} // namespace

void Store::configure(PlanPtr plan) {
    const PlanPtr before = std::exchange(plan_, std::move(plan));
    if (!before || before->tiers[tierIndex_].layout != tier().layout ||
        before->tiers[tierIndex_].poolsOfAShard() != tier().poolsOfAShard())
        movePlaces();
    if (!before && tier().rule() == Discipline::TokenBucket)
        capacity_ = TokenBuckets();
    else if (!before && tier().rule() == Discipline::Pool)
        capacity_ = Pools();
    std::visit([this](auto& capacity) { capacity.configure(plan_, tierIndex_); }, capacity_);
    retries_.configure(scheduleOf(*plan_));
    atOnce_ = tier().rule() == Discipline::Pool ? tier().limitPerS(Read) : 1;
}

void Store::movePlaces() {
    const std::shared_ptr<Places> before =
        std::exchange(places_, std::make_shared<Places>(tier().layout, tier().poolsOfAShard(), standIns_));
    const std::vector<std::size_t> successors =
        before ? successorsOfPlaces(*before, *places_) : std::vector<std::size_t>();
    retries_.movePlaces(successors, places_->count());
    std::vector<PlaceOutcome> outcomes(places_->count());
    for (std::size_t place = 0; place < successors.size(); ++place)
        outcomes[successors[place]] = outcomes_[place];
    outcomes_ = std::move(outcomes);
    findUnwell();
    demands_.resize(places_->queues());
    answers_.resize(places_->queues());
}

void Store::followPlaces(std::vector<bool> marked) {
    outcomes_.resize(places_->count());
    retries_.addPlaces(places_->count());
    retries_.markWaiting(marked);
    places_->keepOnly(marked);
}

bool Store::step(const DemandMap& demand, Span step) {
    Pools* pools = std::get_if<Pools>(&capacity_);
    if (pools != nullptr)
        pools->setLocks(demand.locks());
    if (auto* buckets = std::get_if<TokenBuckets>(&capacity_))
        buckets->setLargeRequests(demand.largeRequests());
    std::vector<Dimension> dimensions(pools == nullptr && tier().limitBy(Dimension::Bytes) != nullptr ? demands_.size()
                                                                                                      : 0);
    answersBefore_ = answers_;
    bool fateIsKnown = false;
    const auto attempt = [&](std::span<const Demand> attempts, std::span<double> firstFails,
                             std::span<double> retryFails) {
        spreadOverCopies(tier(), *places_, attempts, demands_);
        if (!dimensions.empty())
            restateByFullest(tier(), demands_, dimensions);
        const PerOp<double> refusedAbove = std::visit(
            [&](auto& capacity) {
                capacity.tryStep(demands_, step, answers_);
                return capacity.refusedAbove();
            },
            capacity_);
        const bool retriesComeAlone = retries_.schedule().hasJitter;
        failures_.update(tier(), demands_, answers_, refusedAbove, retriesComeAlone);
        // The first try starts from the last step's retries, and is near enough for this.
        const bool isFirstTry = !std::exchange(fateIsKnown, true);
        for (const Op op : bothOps)
            if (isFirstTry && op == fateIndex(op))
                fates_[op].update(op, tier(), *places_, attempts, demands_, failures_.byOwnLimit, demand.gathers());
        if (isFirstTry || !failsAlike(failures_, failuresInUse_))
            findPlaceFailures();
        findLaneFailures(firstFails, retryFails);
    };
    retries_.step(demand.places(), step.fromS, step.toS, attempt);
    std::visit([](auto& capacity) { capacity.commit(); }, capacity_);
    for (std::size_t shard = 0; shard < dimensions.size(); ++shard)
        answers_[shard].dimension = dimensions[shard];
    for (int place = 0; place < std::ssize(outcomes_); ++place)
        outcomes_[place] = outcomeAt(place);
    findUnwell();
    return !std::ranges::equal(answers_, answersBefore_, answersAlike);
}

void Store::findPlaceFailures() {
    failuresInUse_ = failures_;
    aloneFails_.update(tier(), *places_, fates_[Read].ofPlaces(), failures_.alone);
    if (failures_.first == failures_.alone)
        firstFails_ = aloneFails_;
    else
        firstFails_.update(tier(), *places_, fates_[Read].ofPlaces(), failures_.first);
}

/// Without retries, `retryFails` is empty.
void Store::findLaneFailures(std::span<double> firstFails, std::span<double> retryFails) const {
    const PlaceFailures& ofRetries = retries_.schedule().hasJitter ? aloneFails_ : firstFails_;
    for (int place = 0; place < places_->count(); ++place)
        for (const Op op : bothOps) {
            const std::size_t lane = Retries::laneOf(place, op);
            firstFails[lane] = firstFails_.of(place, op);
            if (!retryFails.empty())
                retryFails[lane] =
                    std::max(ofRetries.of(place, op), layout().copies() == 1 ? answers_[place].failsAgain[op] : 0);
        }
}

double Store::meanRetryS(double attemptFails) const {
    double weight = 1;
    double weights = 1;
    double sumS = 0;
    for (const Retry& retry : retries_.schedule().retries) {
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
            outcome.fails[op] = std::min(
                1.0,
                retries_.finallyFails(lane) *
                    (retries_.attemptFails(lane) > 0 ? aloneFails_.of(place, op) / retries_.attemptFails(lane) : 1));
    }
    // The more copies a read needs, the more likely the slowest is among them.
    double slowestS = 0;
    for (const int shard : places_->shardsOf(place)) {
        const Wait& wait = answers_[shard].wait;
        outcome.steadyS += wait.backlogAtEndS;
        outcome.queueS += wait.busy * wait.queueS;
        slowestS = std::max(slowestS, wait.backlogAtEndS);
    }
    if (const double copies = layout().copies(); copies > 1) {
        outcome.queueS /= copies;
        outcome.steadyS = std::lerp(outcome.steadyS / copies, slowestS, (tier().copies.needed - 1) / (copies - 1));
    }
    const double attemptFails = retries_.attemptFails(Retries::laneOf(place, Read));
    outcome.troubled = outcome.steadyS > 0 || attemptFails > troublingShare;
    outcome.steadyS += attemptFails > 0 ? meanRetryS(attemptFails) : 0;
    return outcome;
}

void Store::findUnwell() {
    unwell_.clear();
    double wellQueueS = 0;
    anyFails_ = anyTroubled_ = false;
    for (int place = 0; place < std::ssize(outcomes_); ++place) {
        const PlaceOutcome& outcome = outcomes_[place];
        if (const bool fails = outcome.fails[Read] + outcome.fails[Write] > 0; fails || outcome.troubled) {
            anyFails_ = anyFails_ || fails;
            anyTroubled_ = anyTroubled_ || outcome.troubled;
            unwell_.push_back(place);
        } else {
            wellQueueS += outcome.queueS;
        }
    }
    wellQueueS_ = wellQueueS / std::max(1.0, static_cast<double>(outcomes_.size() - unwell_.size()));
}

void Store::skip(const Tally& sample, Span skipped, double swingS) {
    std::vector<PerOp<double>> admittedLoads;
    for (const Sums<OfShard>& shard : sample.tiers[tierIndex_].shards)
        admittedLoads.push_back(
            {shard(OfShard::Admitted, Read) / sample.seconds, shard(OfShard::Admitted, Write) / sample.seconds});
    std::visit([&](auto& capacity) { capacity.skip(admittedLoads, skipped, swingS); }, capacity_);
    retries_.postpone(skipped.lengthS());
}

void Store::recordLoad(std::size_t queue, double stepS, Sums<OfShard>& sums) const {
    const Demand& demand = demands_[queue];
    const ShardAnswer& answer = answers_[queue];
    for (const Op op : bothOps) {
        const double perWork = demand.work[op] > 0 ? answer.load[op] * stepS / demand.work[op] : 0;
        const double admitted = tier().rule() == Discipline::LateQueue ? 1 : 1 - answer.failed[op];
        sums(OfShard::Load, op) += answer.load[op] * stepS;
        sums(OfShard::HoppingLoad, op) += demand.hoppingWork[op] * perWork;
        sums(OfShard::RetriedLoad, op) += demand.retriedWork[op] * perWork;
        sums(OfShard::HoppingRetried, op) += demand.hoppingRetried[op] * perWork;
        sums(OfShard::Admitted, op) += demand.work[op] * perWork * admitted;
        sums(OfShard::HoppingAdmitted, op) += demand.hoppingWork[op] * perWork * admitted;
    }
    if (answer.dimension != Dimension::Work)
        sums[answer.dimension == Dimension::Bytes ? OfShard::ByBytes : OfShard::ByLock] += stepS;
}

void Store::record(Tally& tally, double stepS) const {
    const auto shards = static_cast<std::size_t>(layout().shardCount());
    const auto loadOf = [this](std::size_t queue) { return answers_[queue].load[Read] + answers_[queue].load[Write]; };
    tally.tiers[tierIndex_].shards.resize(shards);
    PerOp<double> sent{};
    for (std::size_t shard = 0; shard < shards; ++shard) {
        Sums<OfShard>& sums = tally.tiers[tierIndex_].shards[shard];
        std::size_t fullest = shard;
        for (std::size_t queue = shard; queue < demands_.size(); queue += shards) {
            fullest = loadOf(queue) > loadOf(fullest) ? queue : fullest;
            for (const Op op : bothOps) {
                const double requests = demands_[queue].requests[op];
                sent[op] += requests;
                sums(OfShard::Requests, op) += requests * stepS;
                sums[OfShard::Failed] += requests * answers_[queue].failed[op] * stepS;
            }
        }
        recordLoad(fullest, stepS, sums);
    }
    if (plan().appliesFailedWrites())
        tally.cluster[OfCluster::RepeatedWrites] += retries_.writeRetriesPerS() * stepS;
    // Read replicas have no rows.
    tally.cluster(OfCluster::Sent, Read) += sent[Read] * stepS * tier().copies.readReplicas;
    tally.cluster(OfCluster::Sent, Write) += sent[Write] * stepS;
    tally.cluster[OfCluster::FirstAttempts] += retries_.firstAttemptsPerS() * stepS;
    tally.cluster[OfCluster::Retries] += retries_.retriesPerS() * stepS;
    std::visit([&](const auto& capacity) { capacity.record(tally, stepS); }, capacity_);
}

TierUsage Store::usage() const {
    TierUsage usage;
    for (std::size_t shard = 0; tier().splitAfterS > 0 && shard < answers_.size(); ++shard)
        usage.atLimit.push_back(answers_[shard].atLimit);
    std::visit([&](const auto& capacity) { capacity.noteUsage(usage); }, capacity_);
    return usage;
}

Stocks Store::stocks() const {
    return std::visit([](const auto& capacity) { return capacity.stocks(); }, capacity_);
}

void Store::handOver(Handover& handover) const {
    for (const ShardAnswer& answer : std::span(answers_).first(tierIndex_ == Table ? layout().shardCount() : 0))
        handover.backlogsS.push_back(answer.wait.backlogAtEndS);
    if (const auto* buckets = std::get_if<TokenBuckets>(&capacity_))
        handover.bankShares[tierIndex_] = {buckets->tableBankShare(Read), buckets->tableBankShare(Write)};
}

double Store::steadyForS() const {
    return std::visit([](const auto& capacity) { return capacity.steadyForS(); }, capacity_);
}

} // namespace hotlab::fluid
