#include "tests/reference/store.h"

#include "model/scenario/dynamo_sizing.h"

#include <algorithm>

namespace hotlab::reference {

Store::Store(World& world) : world_(&world), servers_(world), table_(world) {
    adopt(startingPlacement(world.settings));
}

void Store::adopt(PlacementPtr placement) {
    if (!placement)
        return;
    placement_ = std::move(placement);
    servers_.resize(allShards());
    table_.resize(placement_->shardCount());
    heat_.resize(static_cast<std::size_t>(allShards()));
}

int Store::shardsBefore(std::size_t hotKey) const {
    const Kind kind = world_->settings.cluster.kind;
    int shards = placement_->shardCount();
    for (std::size_t key = 0; key < hotKey && kind != Kind::Cassandra && kind != Kind::DynamoDb; ++key)
        shards += world_->settings.workload.hotKeys[key].dedicatedShards;
    return shards;
}

int Store::allShards() const {
    return shardsBefore(world_->settings.workload.hotKeys.size());
}

std::optional<int> Store::dedicatedShardOf(const Leg& leg) const {
    if (leg.key < 0)
        return std::nullopt;
    const auto key = static_cast<std::size_t>(leg.key);
    const int first = shardsBefore(key);
    const int count = shardsBefore(key + 1) - first;
    if (count == 0)
        return std::nullopt;
    const Salt& salt = world_->settings.mitigations.salt;
    if (salt.n == 1 || !world_->hotKey(leg.key)->salted || leg.isCacheEntry)
        return first;
    const std::size_t digits = salt.position == SaltPosition::Prefix ? 0 : leg.name.find_last_not_of("0123456789") + 1;
    return first + std::stoi(leg.name.substr(digits)) % count;
}

void Store::clusterChanged(const Cluster& before) {
    Cluster wanted = world_->settings.cluster;
    if (wanted.kind == Kind::DynamoDb) {
        const double needed = dynamo::partitionsNeeded(wanted);
        wanted.shards = needed > dynamo::partitionsNeeded(before) ? static_cast<int>(needed) : 0;
    }
    adopt(placement_->changedTo(wanted, {}));
}

bool Store::splits() const {
    const Cluster& cluster = world_->settings.cluster;
    return (cluster.kind == Kind::DynamoDb || cluster.kind == Kind::Bigtable) && cluster.splitAfterS > 0 &&
           cluster.splitAfterS < world_->settings.durationS;
}

void Store::stood(double fromS) {
    Tally& tally = world_->tally;
    const double countedS = std::min(world_->nowS(), tally.span.toS) - std::max(fromS, tally.span.fromS);
    for (int shard = 0; countedS > 0 && shard < allShards(); ++shard)
        tally.shard(shard).existedS += countedS;
}

void Store::endSecond() {
    std::vector<HotShard> hot;
    std::vector<double> loads;
    for (int shard = 0; shard < allShards(); ++shard) {
        Heat& heat = heat_[static_cast<std::size_t>(shard)];
        const double load = heat.endSecond();
        if (world_->tally.covers(world_->nowS() - 0.5)) {
            double& peak = world_->tally.shard(shard).peakLoad;
            peak = std::max(peak, load);
        }
        if (shard >= placement_->shardCount())
            continue;
        loads.push_back(heat.latestLoad());
        if (splits() && heat.isHeldFor(world_->settings.cluster.splitAfterS))
            hot.push_back(heat.takeCause(shard));
    }
    if (!hot.empty())
        adopt(placement_->split(hot, loads));
}

Outcome Store::attempt(const Leg& leg) {
    const int place = pickPlace(leg.name);
    const bool onRing = world_->settings.cluster.kind == Kind::Cassandra;
    const Outcome outcome = onRing ? askRing(leg, place) : askShard(leg, dedicatedShardOf(leg).value_or(place));
    if (outcome.ok && leg.op == Write && grows(leg))
        sizesMb_[leg.name] += itemBytesOf(leg.key) / 1e6;
    return outcome;
}

int Store::pickPlace(const std::string& name) {
    places_.clear();
    placement_->addPlacesOf(name, places_);
    double left = places_.size() > 1 ? world_->uniform() : 0;
    for (const PlaceShare& part : places_) {
        left -= part.share;
        if (left < 0)
            return part.place;
    }
    return places_.back().place;
}

Outcome Store::askRing(const Leg& leg, int place) {
    Copies nodes = placement_->copiesOf(place);
    std::ranges::sort(nodes);
    const int copies = placement_->copies();
    const std::array neededAt{1, copies / 2 + 1, copies};
    const int needed = neededAt[static_cast<std::size_t>(world_->settings.cluster.consistency)];
    std::vector<double> answersS;
    double failedS = 0;
    int toAsk = leg.op == Write ? copies : needed;
    if (world_->tally.covers(world_->nowS()))
        world_->tally.sent[leg.op] += toAsk;
    for (int copy = 0; copy < copies; ++copy) {
        if (world_->below(copies - copy) >= toAsk) // selection sampling: every subset is equally likely
            continue;
        --toAsk;
        const Outcome outcome = askCopy(leg, nodes[copy], 0);
        if (outcome.ok)
            answersS.push_back(outcome.atS);
        else
            failedS = outcome.atS;
    }
    if (std::ssize(answersS) < needed)
        return {false, failedS};
    std::ranges::sort(answersS);
    return {true, answersS[static_cast<std::size_t>(needed - 1)]};
}

Outcome Store::askShard(const Leg& leg, int shard) {
    const Cluster& cluster = world_->settings.cluster;
    const int copies = cluster.kind == Kind::Hash || cluster.kind == Kind::Redis ? cluster.replicas : 1;
    if (world_->tally.covers(world_->nowS()))
        ++world_->tally.sent[leg.op];
    if (leg.op == Read)
        return askCopy(leg, shard, world_->below(copies));
    for (int copy = 1; copy < copies; ++copy)
        askCopy(leg, shard, copy);
    return askCopy(leg, shard, 0);
}

Outcome Store::askCopy(const Leg& leg, int shard, int copy) {
    const Cluster& cluster = world_->settings.cluster;
    const bool isTable = cluster.kind == Kind::DynamoDb;
    const int itemBytes = itemBytesOf(leg.key);
    const Service service =
        isTable ? table_.serve(shard, leg.op, itemBytes) : servers_.serve(shard, copy, costOpsOf(leg));
    Tally& tally = world_->tally;
    const bool counted = tally.covers(world_->nowS());
    if (counted && leg.key >= 0)
        tally.hotKeys[static_cast<std::size_t>(leg.key)].shardsReached.insert(shard);
    if (copy > 0)
        return service.outcome;

    const Op limit = isTable ? leg.op : Write;
    Heat& heat = heat_[static_cast<std::size_t>(shard)];
    heat.add(limit, service.busyS, service.ceilingS, world_->nowS());
    if (splits())
        heat.addName(leg.name, limit, service.ceilingS,
                     !leg.isCacheEntry && world_->dataOf(leg.key) == Data::Collection);
    if (counted) {
        ShardCounts& counts = tally.shard(shard);
        counts.busyS[limit] += service.busyS;
        ++counts.asked;
        counts.failed += service.outcome.ok ? 0 : 1;
    }
    return service.outcome;
}

double Store::costOpsOf(const Leg& leg) const {
    if (leg.key < 0 || leg.isCacheEntry)
        return 1;
    const Cluster& cluster = world_->settings.cluster;
    const bool sizeCounts = cluster.slowAboveMb > 0 && cluster.kind != Kind::Kafka;
    const auto size = sizeCounts ? sizesMb_.find(leg.name) : sizesMb_.end();
    const double slowdown = size == sizesMb_.end() ? 1 : std::max(1.0, size->second / cluster.slowAboveMb);
    return world_->hotKey(leg.key)->costOps * slowdown;
}

int Store::itemBytesOf(KeyId key) const {
    const Workload& workload = world_->settings.workload;
    return key >= 0 ? workload.itemBytesOf(*world_->hotKey(key)) : workload.itemBytes;
}

bool Store::grows(const Leg& leg) const {
    return leg.key >= 0 && !leg.isCacheEntry && world_->dataOf(leg.key) != Data::Counter;
}

} // namespace hotlab::reference
