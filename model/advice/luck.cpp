#include "model/advice/luck.h"

#include "model/base/chance.h"
#include "model/placement/hashes.h"
#include "model/placement/listed_owners.h"
#include "model/results/stored_names.h"
#include "model/systems/system.h"
#include "model/traffic/index_spread.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <boost/random/gamma_distribution.hpp>
#include <boost/random/taus88.hpp>
#include <cmath>
#include <numeric>

namespace hotlab {
namespace {

constexpr int placements = 1000;
/// With no failure in so many, over 99% are safe, at 95% confidence.
constexpr int placementsWithoutFailure = 300;

constexpr int placementsOnOneRing = 4;
constexpr std::size_t mostNamesThrown = 4096;
/// Light names are as good as spread evenly while all of them together move a shard's load by less than this.
constexpr double unnoticedLoad = 0.005;

/// A number from 0 to 1 that depends on its arguments alone. A name therefore lands in the same
/// place in every probe of one placement.
double drawFor(std::uint64_t name, int placement, int attempt) {
    return SplitMix64(name + SplitMix64::increment * (static_cast<std::uint64_t>(attempt) * placements + placement))
        .uniform();
}

/// One tier of one probe, with its names ready to be placed anew.
class Scatter {
public:
    Scatter(const Tier& tier, PerOp<double> total, double mostLoad) : tier_(&tier), mostLoad_(mostLoad), rest_(total) {}

    /// `load` is on each shard that holds it.
    void add(const std::string& name, PerOp<double> load) {
        names_.push_back({static_cast<std::uint64_t>(murmur3Token(name)), load});
    }

    void keepTheHeaviest() {
        std::ranges::stable_sort(names_, std::greater<>(), &Name::weight);
        const double onAShard = static_cast<double>(tier_->layout->copies()) / tier_->layout->placement().shardCount();
        for (double variance = 0; !names_.empty() && names_.back().weight() < unnoticedLoad; names_.pop_back())
            if (variance += onAShard * std::pow(names_.back().weight(), 2); variance > unnoticedLoad * unnoticedLoad)
                break;
        names_.resize(std::min(names_.size(), mostNamesThrown));
        for (const Name& name : names_)
            for (const Op op : bothOps)
                rest_[op] = std::max(0.0, rest_[op] - name.load[op] * tier_->layout->copies());
    }

    /// Placements are asked for in order.
    bool failsIn(int placement) {
        if (placement == 0 || (tier_->randomTokens > 0 && placement % placementsOnOneRing == 0))
            drawOwnership(placement);
        if (failsWithoutNames_)
            return true;
        loads_ = evenLoads_;
        for (const Name& name : names_) {
            boost::container::static_vector<std::size_t, 16> holders;
            for (int attempt = 0; std::ssize(holders) < tier_->layout->copies(); ++attempt) {
                const std::size_t shard = shardAt(drawFor(name.hash, placement, attempt));
                if (std::ranges::count(holders, shard) > 0)
                    continue;
                holders.push_back(shard);
                loads_[shard] = {loads_[shard][Read] + name.load[Read], loads_[shard][Write] + name.load[Write]};
                if (tier_->loadOf(loads_[shard]) > mostLoad_)
                    return true;
            }
        }
        return false;
    }

private:
    struct Name {
        std::uint64_t hash = 0;
        PerOp<double> load{};

        double weight() const { return load[Read] + load[Write]; }
    };

    /// What each shard owns: as in the model, or a sum of exponential ranges where a ring's tokens are random.
    void drawOwnership(int placement) {
        const Layout& layout = *tier_->layout;
        boost::random::taus88 random(static_cast<std::uint32_t>(drawFor(0, placement, 0) * 0x1p32));
        boost::random::gamma_distribution<> ranges(std::max(1, tier_->randomTokens * layout.copies()));
        std::vector<double> shares(layout.placement().shardCount());
        for (int shard = 0; shard < std::ssize(shares); ++shard)
            shares[shard] = tier_->randomTokens > 0 ? ranges(random) : layout.shardShares()[layout.shardFor(shard)];
        const double total = std::reduce(shares.begin(), shares.end());
        evenLoads_.clear();
        ends_.clear();
        for (const double share : shares) {
            evenLoads_.push_back({rest_[Read] * share / total, rest_[Write] * share / total});
            ends_.push_back((ends_.empty() ? 0 : ends_.back()) + share / total);
        }
        failsWithoutNames_ = std::ranges::any_of(
            evenLoads_, [this](const PerOp<double>& load) { return tier_->loadOf(load) > mostLoad_; });
    }

    /// The shares are nearly equal, so the shard is within a few steps of where it would then be.
    std::size_t shardAt(double point) const {
        auto shard = static_cast<std::size_t>(point * static_cast<double>(ends_.size()));
        while (shard + 1 < ends_.size() && ends_[shard] <= point)
            ++shard;
        while (shard > 0 && ends_[shard - 1] > point)
            --shard;
        return shard;
    }

    const Tier* tier_;
    double mostLoad_;
    PerOp<double> rest_; // of the light names, on all shards together
    std::vector<Name> names_;
    std::vector<double> ends_; // of each shard's part of 0 to 1
    std::vector<PerOp<double>> evenLoads_;
    std::vector<PerOp<double>> loads_;
    bool failsWithoutNames_ = false;
};

Scatter tableOf(const Probe& probe) {
    const Frame& frame = probe.run->frames.back();
    const Layout& layout = frame.snapshot.layout();
    PerOp<double> total{};
    for (int shard = 0; shard < layout.placement().shardCount(); ++shard)
        for (const Op op : bothOps)
            total[op] += frame.shards()[layout.shardFor(shard)].load[op];
    Scatter table(frame.snapshot.plan->table(), total,
                  systemOf(probe.settings().cluster.kind).seedDrawsPlaces ? healthyLoad : fullLoad);
    forEachStoredName(*probe.run, frame.span.toS, [&](const StoredName& name) {
        if (!name.hotKey || layout.dedicatedTo(*name.hotKey).empty())
            table.add(name.name, name.load);
    });
    table.keepTheHeaviest();
    return table;
}

Scatter indexOf(const Probe& probe, TierIndex number) {
    const Tier& tier = probe.totals.atEnd->plan->tiers[number];
    PerOp<double> total{};
    for (const Op op : bothOps)
        for (const ShardTotals& shard : probe.totals.tiers[number])
            total[op] += shard.load[op] / probe.totals.tally.seconds;
    Scatter index(tier, total, fullLoad);
    for (const IndexSpread::Name& name : spreadOf(tier, 0).names)
        index.add(name.text, {total[Read] * name.share, total[Write] * name.share});
    index.keepTheHeaviest();
    return index;
}

} // namespace

double safeEnoughFor(const Settings& settings) {
    return systemOf(settings.cluster.kind).seedDrawsPlaces || namesKeepChanging(settings) ? 0.99 : 0.95;
}

std::string_view whyPlacementIsUnknown(const Settings& settings) {
    const System& system = systemOf(settings.cluster.kind);
    const bool isTheRealRing =
        system.seedDrawsPlaces && !settings.cluster.ringTokens.empty() &&
        settings.cluster.shards <=
            1 + std::ranges::max(listedTokens(settings.cluster.ringTokens), {}, &RingToken::node).node;
    if (!system.whyPlacesAreUnknown.empty() && !isTheRealRing)
        return system.whyPlacesAreUnknown;

    return !system.words.hash.empty() && namesKeepChanging(settings) ? "the names change with time" : "";
}

std::optional<double> safeShareOfPlacements(std::span<const Probe> probes, Odds odds) {
    std::vector<Scatter> tiers;
    for (const Probe& probe : probes) {
        const Plan& plan = *probe.totals.atEnd->plan;
        if (whyPlacementIsUnknown(probe.settings()).empty())
            continue;
        if (plan.layout().placement().shardCount() > plan.layout().copies())
            tiers.push_back(tableOf(probe));
        for (const TierIndex index : plan.indexes())
            tiers.push_back(indexOf(probe, index));
    }
    if (tiers.empty())
        return std::nullopt;
    const double safeEnough = safeEnoughFor(probes.front().settings());
    // One standard error is kept in hand, so that a lucky sample is no better than a lucky hash.
    const double mostFailures = (1 - safeEnough) * placements - std::sqrt(safeEnough * (1 - safeEnough) * placements);
    double failures = 0;
    for (int placement = 0; placement < placements; ++placement) {
        bool fails = false;
        for (Scatter& tier : tiers)
            fails = tier.failsIn(placement) || fails;
        failures += fails ? 1 : 0;
        if (failures == 0 && placement == placementsWithoutFailure)
            break;
        if (odds == Odds::SafeOrNot && failures > mostFailures)
            return std::min(safeEnough - 0.001, 1 - failures / (placement + 1));
    }
    return 1 - failures / placements;
}

} // namespace hotlab
