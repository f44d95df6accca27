#include "model/events/write_buffers.h"

#include "model/base/chance.h"

namespace hotlab::events {

void WriteBuffers::hold(Key key, int server) {
    count();
    ++held_;
    const auto [buffer, isNew] = buffers_.try_emplace(key.on(server), 0);
    ++buffer->second;
    if (!isNew)
        return;
    // A server paces its flushes, so each key has its own place in the interval.
    const double intervalS = world_->mitigationsOf(key).flush.intervalS;
    const double phase = static_cast<double>(mixedBits(key.on(server) + 1)) * 0x1p-64;
    const double flushS = (std::floor(world_->nowS / intervalS - phase) + 1 + phase) * intervalS;
    world_->agenda.add(Event::What::Flush, flushS, {key, Purpose::Flush, server});
}

double WriteBuffers::flush(Key key, int server) {
    count();
    const auto buffer = buffers_.find(key.on(server));
    const double increments = buffer->second;
    buffers_.erase(buffer);
    held_ -= increments;
    return increments;
}

void WriteBuffers::crash(const std::vector<bool>& servers) {
    count();
    for (auto& [id, increments] : buffers_)
        if (const std::size_t server = Key::serverIn(id); server < servers.size() && servers[server]) {
            world_->counts.tally().cluster[OfCluster::LostWrites] += increments;
            held_ -= std::exchange(increments, 0);
        }
}

void WriteBuffers::count() {
    world_->counts.tally().cluster[OfCluster::Unflushed] +=
        held_ * (world_->nowS - std::exchange(countedUntilS_, world_->nowS));
}

} // namespace hotlab::events
