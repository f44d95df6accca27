#include "model/capacity/index_partitions.h"

#include "model/placement/placements.h"
#include "model/scenario/dynamo_sizing.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace hotlab {

void IndexPartitions::configure(const Settings& settings, int shardsWanted) {
    settings_ = &settings;
    const GlobalIndex& index = settings.cluster.index;
    if (index.key == IndexKey::None) {
        *this = {};
        return;
    }
    if (!placement_)
        placement_ = equalTokenRanges(
            index.partitions > 0 ? index.partitions : static_cast<int>(dynamo::startingPartitions(settings.cluster)));
    Cluster sized;
    sized.shards = index.partitions > 0 ? 0 : shardsWanted;
    const PlacementPtr grown = placement_->changedTo(sized, {});
    placement_ = grown ? grown : placement_;
    if (grown || index != placedFor_)
        placedAt_ = -1;
    placedFor_ = index;
}

void IndexPartitions::place() {
    const bool byTime = placedFor_.key == IndexKey::Time;
    const int values = byTime ? 1 : placedFor_.values;
    names_.clear();
    shares_ = placement_->shares();
    if (static_cast<double>(values) * placedFor_.saltN <= (byTime ? 1024 : 65536)) {
        for (int value = 0; value < values; ++value)
            for (int salt = 0; salt < placedFor_.saltN; ++salt)
                names_.push_back(fmt::format("{}:{}{}", byTime ? "time" : "status", byTime ? placedAt_ : value,
                                             placedFor_.saltN > 1 ? fmt::format("#{}", salt) : ""));
        std::ranges::fill(shares_, 0);
    }
    for (const std::string& name : names_)
        shares_[placement_->placeOf(name)] += 1 / static_cast<double>(names_.size());
    buffers_.resize(shares_.size());
    timers_.resize(shares_.size());
    timers_.reconsider();
}

Allowance IndexPartitions::buffer() const {
    return {dynamo::partitionWriteUnits, slackS + placedFor_.bufferS};
}

IndexPartitions::Room IndexPartitions::roomAt(double timeS, double stepS) {
    if (!placement_)
        return {};
    const std::int64_t period = placedFor_.key == IndexKey::Time ? periodAt(timeS, settings_->workload.timestampS) : 0;
    if (std::exchange(placedAt_, period) != period)
        place();
    const TableLimit limit = tableLimit(settings_->cluster, indexWcu(settings_->cluster));
    Room room{bank_.mostPerS(limit.allowance, stepS), limit.reason};
    for (std::size_t partition = 0; partition < shares_.size(); ++partition) {
        const double most = buffers_[partition].mostPerS(buffer(), stepS);
        if (most < room.unitsPerS * shares_[partition])
            room = {most / shares_[partition], Throttle::KeyRange};
    }
    return room;
}

void IndexPartitions::write(double unitsPerS, double wantedPerS, double stepS, ClusterFigures& figures) {
    figures.indexLoads.resize(shares_.size());
    figures.units[IndexWrite] = figures.tableLoad[IndexWrite] = figures.busiestIndexLoad = 0;
    if (!placement_)
        return;
    unitsPerS_ = unitsPerS;
    const Allowance whole = tableLimit(settings_->cluster, indexWcu(settings_->cluster)).allowance;
    bank_.spend(whole, unitsPerS, stepS);
    for (std::size_t partition = 0; partition < shares_.size(); ++partition) {
        const double perS = unitsPerS * shares_[partition];
        buffers_[partition].spend(buffer(), perS, stepS);
        timers_.pass(partition, perS >= 0.999 * dynamo::partitionWriteUnits, stepS);
        figures.indexLoads[partition] = wantedPerS * shares_[partition] / dynamo::partitionWriteUnits;
    }
    figures.units[IndexWrite] = unitsPerS;
    figures.tableLoad[IndexWrite] = wantedPerS / whole.perS;
    figures.bankShare = std::min(figures.bankShare, bank_.shareLeft(whole));
    if (!names_.empty()) {
        const double lifeS = placedFor_.key == IndexKey::Time ? settings_->workload.timestampS : never;
        figures.busiestIndexName = names_.front();
        figures.busiestIndexPartition = placement_->placeOf(names_.front());
        figures.busiestIndexLoad =
            wantedPerS / static_cast<double>(names_.size()) / dynamo::partitionWriteUnits * std::min(1.0, lifeS);
    }
    splitHeld();
}

// Assumed: the index's sort key is the time, so a split parts its names but never cuts through one.
void IndexPartitions::splitHeld() {
    const std::vector<int> due = timers_.takeDue(settings_->cluster.splitAfterS);
    if (due.empty())
        return;
    std::vector<HotShard> hot;
    hot.reserve(due.size());
    for (const int partition : due)
        hot.push_back({.shard = partition, .otherLoad = names_.empty() ? 1.0 : 0.0});
    for (const std::string& name : names_) {
        const auto found = std::ranges::find(hot, placement_->placeOf(name), &HotShard::shard);
        if (found != hot.end())
            found->names.push_back({name, 1});
    }
    if (const PlacementPtr split = placement_->split(hot, {})) {
        placement_ = split;
        place();
    } else {
        timers_.giveUp(due);
    }
}

void IndexPartitions::skip(double unitsPerS, double lengthS) {
    if (!placement_)
        return;
    bank_.spend(tableLimit(settings_->cluster, indexWcu(settings_->cluster)).allowance, unitsPerS, lengthS);
    if (placedFor_.key == IndexKey::Time && settings_->workload.timestampS < lengthS)
        return;
    for (std::size_t partition = 0; partition < shares_.size(); ++partition) {
        buffers_[partition].spend(buffer(), unitsPerS * shares_[partition], lengthS);
        timers_.skip(partition, unitsPerS * shares_[partition] / dynamo::partitionWriteUnits, lengthS);
    }
}

double IndexPartitions::steadyForS() const {
    if (!placement_)
        return never;
    const Cluster& cluster = settings_->cluster;
    return std::min(timers_.dueInS(cluster.splitAfterS),
                    bank_.lastsS(tableLimit(cluster, indexWcu(cluster)).allowance, unitsPerS_));
}

} // namespace hotlab
