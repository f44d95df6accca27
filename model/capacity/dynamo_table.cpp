#include "model/capacity/index_partitions.h"
#include "model/capacity/table_growth.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

constexpr PerOp<Allowance> ceilings{{{dynamo::partitionReadUnits, slackS}, {dynamo::partitionWriteUnits, slackS}}};

double usdPerMonth(const Cluster& cluster, const ClusterFigures& figures) {
    constexpr double hours = 730;
    const Prices& prices = cluster.prices;
    if (cluster.billing == Billing::Provisioned) {
        const double wcu = cluster.wcu + (cluster.index.key == IndexKey::None ? 0 : indexWcu(cluster));
        return hours * (cluster.rcu * prices.rcuHourUsd + wcu * prices.wcuHourUsd);
    }
    return hours * 3600 / 1e6 *
           (figures.units[TableRead] * prices.millionReadsUsd +
            (figures.units[TableWrite] + figures.units[IndexWrite]) * prices.millionWritesUsd);
}

/// No queue: a request takes its units from every limit above it, or is throttled at once and takes none.
class DynamoTable final : public Capacity {
public:
    void configure(const Settings& settings, int shards) override {
        settings_ = &settings;
        const Cluster& cluster = settings.cluster;
        service_.limitIsShared = false;
        for (const Op op : bothOps) {
            Way& way = ways_[op];
            const double units = op == Read ? cluster.rcu : cluster.wcu;
            way.limit = tableLimit(cluster, units);
            const bool equalShares = !cluster.adaptive && cluster.billing == Billing::Provisioned;
            way.share = equalShares ? Allowance{units / shards, way.limit.allowance.savedS} : Allowance{};
            way.partitions.resize(shards);
            service_.limit[op] = std::min(ceilings[op].perS, way.share.perS);
        }
        index_.configure(settings, wanted_);
    }

    int shardsWanted(const Cluster& cluster, double timeS) override {
        return wanted_ = growth_.partitionsAt(cluster, timeS);
    }

    double workOf(Op op, int itemBytes, double /*costOps*/) const override {
        return op == Read ? dynamo::readUnits(itemBytes, settings_->cluster.strongReads)
                          : dynamo::writeUnits(itemBytes);
    }

    void tryStep(std::span<const Demand> shards, double fromS, double stepS, std::span<ShardAnswer> answers) override {
        stepS_ = stepS;
        endS_ = fromS + stepS;
        figures_.throttled = {};
        figures_.served = 0;
        std::ranges::fill(answers, ShardAnswer{});
        admit(Read, shards, {}, answers);
        admit(Write, shards, index_.roomAt(fromS, stepS), answers);
    }

    const ClusterFigures& commit() override {
        figures_.bankShare = 1;
        bool banksMoved = false;
        for (const Op op : bothOps) {
            banksMoved = spend(op, stepS_, 0) || banksMoved;
            figures_.units[op] = ways_[op].takenPerS;
            figures_.bankShare = std::min(figures_.bankShare, bankShare(ways_[op]));
        }
        index_.write(ways_[Write].takenPerS, ways_[Write].takenButForIndex, stepS_, figures_);
        figures_.usdPerMonth = usdPerMonth(settings_->cluster, figures_);
        // What a bank's slack lets through for a moment is no peak.
        PerOp<double> sustained{};
        for (const Op op : bothOps)
            for (const Partition& partition : ways_[op].partitions)
                sustained[op] += std::min(partition.takenPerS, ceilings[op].perS);
        growth_.observe(settings_->cluster, sustained, endS_ - stepS_);
        figures_.atRest = !banksMoved && settings_->cluster.index.key == IndexKey::None && growth_.nextS() == never;
        return figures_;
    }

    void skip(std::span<const PerOp<double>> admittedLoads, double fromS, double lengthS, double swingS) override {
        for (const Op op : bothOps) {
            for (std::size_t shard = 0; shard < admittedLoads.size(); ++shard)
                ways_[op].partitions[shard].takenPerS = admittedLoads[shard][op] * service_.limit[op];
            spend(op, lengthS, swingS);
        }
        index_.skip(ways_[Write].takenPerS, lengthS);
        endS_ = fromS + lengthS;
    }

    double steadyForS() const override {
        double soonestS = std::min(index_.steadyForS(), std::max(growth_.nextS() - endS_, 1e-3));
        for (const Way& way : ways_)
            soonestS = std::min(soonestS, way.bank.lastsS(way.limit.allowance, way.takenPerS));
        return soonestS;
    }

private:
    struct Partition {
        UnitBank ceiling;
        UnitBank share;
        double mostPerS = 0;
        double takenPerS = 0;
    };
    struct Way {
        TableLimit limit;
        Allowance share;
        UnitBank bank;
        std::vector<Partition> partitions;
        double takenPerS = 0;
        double takenButForIndex = 0;
    };

    /// The share of requests that a limit on the sum lets through to the partitions, some of which are at their own.
    static double passedShare(Op op, const Way& way, std::span<const Demand> shards, double mostPerS) {
        double share = 0;
        // Newton's method from below on a concave, piecewise linear sum.
        for (int round = 0; round < 64; ++round) {
            double taken = 0;
            double slope = 0;
            for (std::size_t shard = 0; shard < shards.size(); ++shard) {
                const double work = shards[shard].work[op];
                taken += std::min(share * work, way.partitions[shard].mostPerS);
                slope += share * work < way.partitions[shard].mostPerS ? work : 0;
            }
            if (slope == 0 || mostPerS - taken < 1e-9 * mostPerS)
                break;
            share += (mostPerS - taken) / slope;
        }
        return std::min(share, 1.0);
    }

    void admit(Op op, std::span<const Demand> shards, const IndexPartitions::Room& index,
               std::span<ShardAnswer> answers) {
        Way& way = ways_[op];
        double asked = 0;
        double underCeilings = 0;
        for (std::size_t shard = 0; shard < shards.size(); ++shard) {
            Partition& partition = way.partitions[shard];
            partition.mostPerS =
                std::min(partition.ceiling.mostPerS(ceilings[op], stepS_), partition.share.mostPerS(way.share, stepS_));
            asked += shards[shard].work[op];
            underCeilings += std::min(shards[shard].work[op], partition.mostPerS);
        }
        const double tableMost = way.bank.mostPerS(way.limit.allowance, stepS_);
        const double most = std::min(tableMost, index.unitsPerS);
        const double passed = underCeilings > most ? passedShare(op, way, shards, most) : 1;
        way.takenButForIndex = std::min(underCeilings, tableMost);
        figures_.tableLoad[op] = asked / way.limit.allowance.perS;

        const auto count = [this](std::size_t resource, Throttle reason, double perS) {
            figures_.throttled[resource][static_cast<std::size_t>(reason)] += perS;
        };
        const Throttle ownReason = way.share.perS < ceilings[op].perS ? Throttle::Provisioned : Throttle::KeyRange;
        const bool byIndex = index.unitsPerS < tableMost;
        for (std::size_t shard = 0; shard < shards.size(); ++shard) {
            Partition& partition = way.partitions[shard];
            const double work = shards[shard].work[op];
            partition.takenPerS = std::min(passed * work, partition.mostPerS);
            if (work == 0)
                continue;
            const double failed = 1 - partition.takenPerS / work;
            const double byItself = std::max(0.0, 1 - partition.mostPerS / work);
            const double requests = shards[shard].requests[op];
            count(op, ownReason, requests * byItself);
            count(byIndex ? std::size_t{IndexWrite} : std::size_t{op}, byIndex ? index.reason : way.limit.reason,
                  requests * (failed - byItself));
            figures_.served += requests * (1 - failed);
            answers[shard].failed[op] = failed;
            answers[shard].load[op] = work / service_.limit[op];
            answers[shard].atLimit |= partition.takenPerS >= 0.999 * ceilings[op].perS;
        }
    }

    /// Returns whether any bank has moved.
    bool spend(Op op, double forS, double swingS) {
        Way& way = ways_[op];
        way.takenPerS = 0;
        bool moved = false;
        for (Partition& partition : way.partitions) {
            moved = partition.ceiling.spend(ceilings[op], partition.takenPerS, forS, swingS) || moved;
            moved = partition.share.spend(way.share, partition.takenPerS, forS, swingS) || moved;
            way.takenPerS += partition.takenPerS;
        }
        return way.bank.spend(way.limit.allowance, way.takenPerS, forS) || moved;
    }

    static double bankShare(const Way& way) {
        double share = way.bank.shareLeft(way.limit.allowance);
        if (way.share.perS != never)
            for (const Partition& partition : way.partitions)
                share = std::min(share, partition.share.shareLeft(way.share));
        return share;
    }

    const Settings* settings_ = nullptr;
    PerOp<Way> ways_;
    IndexPartitions index_;
    TableGrowth growth_;
    int wanted_ = 0;
    double stepS_ = 1;
    double endS_ = 0;
    ClusterFigures figures_;
};

} // namespace

std::unique_ptr<Capacity> dynamoTable() {
    return std::make_unique<DynamoTable>();
}

} // namespace hotlab
