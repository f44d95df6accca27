#include "model/events/arrivals.h"

#include <numeric>

namespace hotlab::events {

void Arrivals::configure() {
    std::vector<double> rates;
    for (const std::size_t group : world_->keys.inUse())
        for (const Op op : bothOps)
            rates.push_back(world_->keys.groups()[group].askedPerS[op]);
    const std::vector<Tier>& tiers = world_->plan().tiers;
    queried_ = world_->plan().indexes();
    std::erase_if(queried_, [&](TierIndex tier) { return tiers[tier].keys.queriesPerS == 0; });
    for (const TierIndex tier : queried_)
        rates.push_back(tiers[tier].keys.queriesPerS);
    perS_ = std::reduce(rates.begin(), rates.end());
    nextS_ = never;
    if (perS_ > 0) {
        sources_ = {rates.begin(), rates.end()};
        meanGapS_ = 1 / perS_;
        nextS_ = world_->nowS + world_->draws.exponential(meanGapS_);
    }
}

[[gnu::flatten]] Arrival Arrivals::take() {
    nextS_ += world_->draws.exponential(meanGapS_);
    const std::uint32_t source = world_->draws.from(sources_);
    if (const std::size_t ofKeys = 2 * world_->keys.inUse().size(); source >= ofKeys)
        return {{static_cast<std::uint16_t>(world_->keys.hotKeyCount()),
                 static_cast<std::uint16_t>(world_->settings->families.size()), 1},
                Read,
                static_cast<std::uint32_t>(queried_[source - ofKeys])};
    const std::size_t index = world_->keys.inUse()[source / 2];
    const KeyGroup& group = world_->keys.groups()[index];
    return {{static_cast<std::uint16_t>(index), static_cast<std::uint16_t>(group.family),
             group.keys == 1 ? group.firstRank : drawRank(group)},
            source % 2};
}

// Any rank of the band, kept with its weight beside the first's. The tangent below that curve spares most powers.
int Arrivals::drawRank(const KeyGroup& band) {
    const double skew = world_->settings->families[band.family].workload.skew;

    for (;;) {
        // What is left of the draw after picking the rank is a draw of its own.
        const double scaled = world_->draws.uniform() * band.keys;
        const auto offset = static_cast<int>(scaled);
        const double draw = scaled - offset;
        if (skew * offset < (1 - draw) * band.firstRank ||
            draw < std::pow(1 + static_cast<double>(offset) / band.firstRank, -skew))
            return band.firstRank + offset;
    }
}

} // namespace hotlab::events
