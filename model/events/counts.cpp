#include "model/events/counts.h"

#include <bit>

namespace hotlab::events {
namespace {

/// A bin of latency is a float's exponent and its five leading bits: 3% wide at most. It answers with its mean.
constexpr std::size_t binOf(float latencyS) {
    return std::bit_cast<std::uint32_t>(latencyS) >> 18U;
}

constexpr float shortestLatencyS = 1e-9F;
constexpr float longestLatencyS = 1e10F;

} // namespace

Counts::Counts(const Scenario& scenario)
    : tally_(Tally::blankFor(scenario)), gathered_(tally_.groups.size()), reached_(tally_.hotKeys),
      instant_(2 * tally_.traffic.size()), latencies_(instant_.size()) {}

void Counts::resize(const Plan& plan) {
    for (TierIndex tier = Table; tier < plan.tiers.size(); ++tier)
        tally_.tiers[tier].shards.resize(plan.tiers[tier].exists() ? plan.tiers[tier].layout->shardCount() : 0);
    for (std::vector<bool>& reached : reached_)
        reached.resize(plan.layout().shardCount());
}

void Counts::noteAnswer(Key key, Op op, bool ok, double latencyS) {
    const std::size_t lane = 2 * trafficOf(key) + op;
    if (!ok) {
        ++of(key)(OfTraffic::Failed, op);
    } else if (latencyS <= 0) {
        ++instant_[lane];
    } else {
        if (latencies_[lane].empty())
            latencies_[lane].resize(binOf(longestLatencyS) - binOf(shortestLatencyS) + 1);
        const std::size_t index = binOf(std::clamp(static_cast<float>(latencyS), shortestLatencyS, longestLatencyS)) -
                                  binOf(shortestLatencyS);
        Bin& bin = latencies_[lane][index];
        if (bin.count == 0)
            filled_.emplace_back(lane, index);
        bin = {bin.count + 1, bin.sumS + latencyS};
    }
}

void Counts::complete(const KeyCatalog& keys, double seconds, Distributions* atFrameEnd) {
    tally_.seconds = seconds;
    for (const std::size_t index : keys.inUse()) {
        const KeyGroup& group = keys.groups()[index];
        const double legs = std::exchange(gathered_[index], 0);
        const double reads = tally_.flows[index](OfGroup::Passed, Read);
        if (group.showsFanOut())
            tally_.traffic[group.source].sums[OfTraffic::FanOut] +=
                seconds *
                (reads > 0 ? legs / reads : keys.namingOf(index).namesForARead(keys.mitigationsOf(index).salt));
    }
    if (!atFrameEnd)
        return;

    for (std::size_t lane = 0; lane < instant_.size(); ++lane)
        addTerm(tally_.traffic[lane / 2].latency[lane % 2], Distributions::instant, std::exchange(instant_[lane], 0));
    for (const auto& [lane, index] : filled_) {
        const Bin bin = std::exchange(latencies_[lane][index], {});
        tally_.traffic[lane / 2].latency[lane % 2].push_back(
            {atFrameEnd->add({.time = {.fixedS = bin.sumS / bin.count}}), bin.count});
    }
    filled_.clear();
    for (std::size_t key = 0; key < reached_.size(); ++key) {
        std::vector<std::uint16_t> shards;
        for (std::size_t shard = 0; shard < reached_[key].size(); ++shard)
            if (reached_[key][shard])
                shards.push_back(static_cast<std::uint16_t>(shard));
        reached_[key].assign(reached_[key].size(), false);
        tally_.traffic[key].noteReached(std::make_shared<const std::vector<std::uint16_t>>(std::move(shards)));
    }
}

} // namespace hotlab::events
