#include "model/events/arrivals.h"

#include <numeric>

namespace hotlab::events {
namespace {

/// Any key of a band, kept with its weight beside the first's. The tangent below that curve spares most powers.
int drawOffset(Draws& draws, int firstRank, int keys, double skew) {
    for (;;) {
        // What is left of the draw after picking the key is a draw of its own.
        const double scaled = draws.uniform() * keys;
        const auto offset = static_cast<int>(scaled);
        const double draw = scaled - offset;
        if (skew * offset <= (1 - draw) * firstRank ||
            draw < std::pow(1 + static_cast<double>(offset) / firstRank, -skew))
            return offset;
    }
}

} // namespace

void Arrivals::configure() {
    std::vector<double> rates;
    streams_.clear();
    const auto add = [&](double perS, const Stream& stream) {
        if (perS > 0) {
            rates.push_back(perS);
            streams_.push_back(stream);
        }
    };
    for (const std::size_t index : world_->keys.inUse()) {
        const KeyGroup& group = world_->keys.groups()[index];
        const Key first{static_cast<std::uint16_t>(index), static_cast<std::uint16_t>(group.family), group.firstRank};
        for (const Op op : bothOps)
            add(group.askedPerS[op], {{first, static_cast<std::uint32_t>(op)},
                                      group.keys,
                                      world_->settings->families[group.family].workload.skew});
    }
    const Key ofQueries{static_cast<std::uint16_t>(world_->keys.hotKeyCount()),
                        static_cast<std::uint16_t>(world_->settings->families.size()), 1};
    for (const TierIndex tier : world_->plan().indexes())
        add(world_->plan().tiers[tier].keys.queriesPerS, {{ofQueries, Read, static_cast<std::uint32_t>(tier)}});
    perS_ = std::reduce(rates.begin(), rates.end());
    timesS_[next_] = never;
    if (perS_ > 0) {
        fillColumns(std::move(rates));
        drawBatch(world_->nowS);
    }
}

void Arrivals::fillColumns(std::vector<double> rates) {
    std::vector<std::uint32_t> low;
    std::vector<std::uint32_t> high;
    columns_.clear();
    for (std::uint32_t stream = 0; stream < rates.size(); ++stream) {
        rates[stream] *= static_cast<double>(rates.size()) / perS_;
        (rates[stream] < 1 ? low : high).push_back(stream);
        columns_.push_back({1, {stream, stream}});
    }
    while (!low.empty() && !high.empty()) {
        const std::uint32_t own = low.back();
        const std::uint32_t other = high.back();
        low.pop_back();
        columns_[own] = {rates[own], {own, other}};
        if ((rates[other] -= 1 - rates[own]) < 1) {
            high.pop_back();
            low.push_back(other);
        }
    }
}

[[gnu::flatten]] void Arrivals::drawBatch(double afterS) {
    Draws draws = draws_; // a copy can stay in a register
    const double meanGapS = 1 / perS_;
    for (double& timeS : timesS_)
        timeS = afterS += draws.exponential(meanGapS);
    const auto columns = static_cast<double>(columns_.size());
    for (Arrival& arrival : batch_) {
        const double scaled = draws.uniform() * columns;
        const auto picked = static_cast<int>(scaled);
        const Column& column = columns_[picked];
        const Stream& stream = streams_[column.streams[static_cast<std::size_t>(scaled - picked >= column.ownShare)]];
        arrival = stream.first;
        arrival.key.rank += drawOffset(draws, stream.first.key.rank, stream.keys, stream.skew);
    }
    draws_ = draws;
    next_ = 0;
}

} // namespace hotlab::events
