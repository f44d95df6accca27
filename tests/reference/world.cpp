#include "tests/reference/world.h"

#include <algorithm>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/uniform_01.hpp>

namespace hotlab::reference {

World::World(const Settings& start, Span span, unsigned stream)
    : settings(start), tally(span, start.workload.hotKeys.size()),
      random_(static_cast<std::uint64_t>(start.seed) * 1024 + stream) {}

void World::schedule(double atS, std::function<void()> action) {
    agenda_.push_back({atS, scheduled_++, std::move(action)});
    std::ranges::push_heap(agenda_, std::greater{});
}

void World::runUntil(double timeS) {
    while (!agenda_.empty() && agenda_.front().atS <= timeS) {
        std::ranges::pop_heap(agenda_, std::greater{});
        const Event event = std::move(agenda_.back());
        agenda_.pop_back();
        nowS_ = event.atS;
        event.action();
    }
    nowS_ = timeS;
}

double World::uniform() {
    return boost::random::uniform_01<double>()(random_);
}

double World::exponential(double mean) {
    return mean * boost::random::exponential_distribution<double>()(random_);
}

int World::below(int count) {
    return static_cast<int>(uniform() * count);
}

const HotKey* World::hotKey(KeyId key) const {
    return key >= 0 ? &settings.workload.hotKeys[static_cast<std::size_t>(key)] : nullptr;
}

Data World::dataOf(KeyId key) const {
    return key >= 0 ? settings.workload.dataOf(*hotKey(key)) : settings.workload.data;
}

} // namespace hotlab::reference
