#include "model/fluid/store/stores.h"

#include "model/fluid/accounts/latencies.h"
#include "model/fluid/routes/footprint_builder.h"
#include "model/fluid/store/responses.h"
#include "model/run/hot_names.h"

#include <algorithm>

namespace hotlab::fluid {
namespace {

/// A query asks every salt of one value. The busiest values have a route each, and the rest share one.
std::vector<RouteFlow> queriesOf(const Store& store, const IndexSpread& spread) {
    constexpr std::size_t mostOwnRoutes = 32;
    const IndexKeys& keys = store.tier().keys;
    const auto salts = static_cast<std::size_t>(keys.salts);
    std::vector<RouteFlow> queries;
    if (keys.queriesPerS == 0)
        return queries;
    FootprintBuilder legs(*store.places());
    const auto addRoute = [&](std::span<const IndexSpread::Name> names, double share, bool asksAll) {
        for (const IndexSpread::Name& name : names) {
            legs.add(name.partition, name.share);
            share += name.share;
        }
        if (share > 0)
            queries.push_back(
                {{legs.take(false), static_cast<double>(salts), asksAll, keys.query}, keys.queriesPerS * share});
    };
    std::span<const IndexSpread::Name> names = spread.names;
    for (; salts > 1 && !names.empty() && queries.size() < mostOwnRoutes; names = names.subspan(salts))
        addRoute(names.first(salts), 0, true);
    for (const PlaceShare& place : store.places()->ofManyNames())
        legs.add(place.place, place.share * spread.restShare);
    addRoute(names, spread.restShare, false);
    return queries;
}

} // namespace

void Stores::configure(const PlanPtr& plan) {
    table_.configure(plan);
    std::vector<Index> before = std::exchange(indexes_, {});
    for (const TierIndex tier : plan->indexes()) {
        const auto same = std::ranges::find(before, tier, [](const Index& index) { return index.store.tierIndex(); });
        Index& index =
            indexes_.emplace_back(same != before.end() ? std::move(*same) : Index{{tier, Places::usualStandIns}});
        index.store.configure(plan);
        index.spread.untilS = 0;
    }
    if (!before.empty())
        table_.buckets().setRooms({}, {});
}

/// Each tier goes by what the others wanted in the last step.
void Stores::shareRetryBudget() {
    Retries::BudgetUse all = table_.retries().budgetUse();
    for (const Index& index : indexes_) {
        all.firstPerS += index.store.retries().budgetUse().firstPerS;
        all.wantedPerS += index.store.retries().budgetUse().wantedPerS;
    }
    const auto share = [&all](Store& store) {
        const Retries::BudgetUse own = store.retries().budgetUse();
        store.shareBudgetWith({all.firstPerS - own.firstPerS, all.wantedPerS - own.wantedPerS});
    };
    share(table_);
    for (Index& index : indexes_)
        share(index.store);
}

bool Stores::step(const DemandMap& demand, Span step) {
    std::vector<Room> rooms;
    for (Index& index : indexes_) {
        if (step.fromS >= index.spread.untilS - instantS) {
            index.spread = spreadOf(index.store.tier(), step.fromS);
            index.queries = queriesOf(index.store, index.spread);
        }
        rooms.push_back(index.store.buckets().roomFor(index.spread.shares, step.lengthS()));
    }
    if (!rooms.empty())
        table_.buckets().setRooms(rooms, demand);
    shareRetryBudget();
    bool moved = table_.step(demand, step);
    for (Index& index : indexes_)
        moved = this->step(index, step) || moved;
    return moved;
}

bool Stores::step(Index& index, Span step) {
    const WorkLeft writes = table_.buckets().workLeftFor(index.store.tierIndex());
    std::vector<Demand> inBackground(index.spread.shares.size());
    for (std::size_t shard = 0; shard < inBackground.size(); ++shard) {
        inBackground[shard].work[Write] = writes.wantedPerS * index.spread.shares[shard];
        inBackground[shard].retriedWork[Write] = (writes.wantedPerS - writes.firstPerS) * index.spread.shares[shard];
    }
    index.firstWritesPerS = writes.firstPerS;
    index.store.buckets().setWritesPassed(writes.wantedPerS > 0 ? writes.takenPerS / writes.wantedPerS : 1);
    DemandMap demand;
    demand.update(index.queries, inBackground, index.store);
    const bool moved = index.store.step(demand, step);
    index.exposedPerS = index.store.tier().keys.queriesPerS;
    index.store.retries().rewind(index.exposure, {&index.exposedPerS, 1}, step.fromS, step.toS);
    return moved && !index.queries.empty(); // the table's answers show what its writes do
}

void Stores::skip(const Tally& sample, Span skipped, double swingS) {
    table_.skip(sample, skipped, swingS);
    for (Index& index : indexes_) {
        index.store.skip(sample, skipped, swingS);
        index.exposure.postpone(skipped.lengthS());
    }
}

void Stores::recordQueries(const Index& index, Tally& tally, double stepS, Distributions* distributions) {
    const IndexKeys& keys = index.store.tier().keys;
    TrafficTally& traffic = tally.traffic.back();
    tally.noteIndexQueries(keys.queriesPerS * stepS, keys.salts);
    std::optional<Latencies> latencies;
    if (distributions != nullptr)
        latencies.emplace(*distributions);
    for (const RouteFlow& query : index.queries) {
        const double ok = successAndLatencyOf(query.route, index.store).ok;
        traffic.sums(OfTraffic::Failed, Read) += index.exposedPerS * query.perS / keys.queriesPerS * (1 - ok) * stepS;
        if (latencies)
            addTerm(traffic.latency[Read], latencies->ofRead(query.route, index.store), query.perS * ok * stepS);
    }
}

void Stores::record(Tally& tally, double stepS, double hoppingBelowS, Distributions* distributions) const {
    table_.record(tally, stepS);
    for (const Index& index : indexes_) {
        const Tier& tier = index.store.tier();
        index.store.record(tally, stepS);
        tally.tiers[index.store.tierIndex()].hops = tier.keys.stepS <= hoppingBelowS;
        recordQueries(index, tally, stepS, distributions);
        const PerOp<double> unitsPerS{tier.keys.queriesPerS * tier.keys.salts * tier.keys.query.work,
                                      index.firstWritesPerS};
        for (const Op op : bothOps)
            noteHotIndexName(table_.plan(), index.store.tierIndex(), index.spread, op,
                             unitsPerS[op] / tier.limitPerS(op), tally);
    }
}

Usage Stores::usageIn(Span span) const {
    Usage usage{span, std::vector<TierUsage>(table_.plan().tiers.size())};
    usage.tiers[Table] = table_.usage();
    for (const Index& index : indexes_)
        usage.tiers[index.store.tierIndex()] = index.store.usage();
    return usage;
}

Stocks Stores::stocks() const {
    Stocks stocks = table_.stocks();
    for (const Index& index : indexes_)
        stocks.bankShare = std::min(stocks.bankShare, index.store.stocks().bankShare);
    return stocks;
}

void Stores::handOver(Handover& handover) const {
    handover.bankShares.assign(table_.plan().tiers.size(), {1, 1});
    table_.handOver(handover);
    for (const Index& index : indexes_)
        index.store.handOver(handover);
}

double Stores::steadyForS() const {
    double soonestS = table_.steadyForS();
    for (const Index& index : indexes_)
        soonestS = std::min(soonestS, index.store.steadyForS());
    return soonestS;
}

bool Stores::anyFails() const {
    return table_.anyFails() || std::ranges::any_of(indexes_, [](const Index& index) {
               return !index.queries.empty() && index.store.anyFails();
           });
}

} // namespace hotlab::fluid
