#include "tests/reference/application.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab::reference {

Application::Application(World& world, StoreClient& client, ReadCache& cache)
    : world_(&world), client_(&client), cache_(&cache), caps_(world.settings.workload.hotKeys.size()) {}

void Application::take(KeyId key, Op op) {
    Tally& tally = world_->tally;
    const double nowS = world_->nowS();
    const bool counted = tally.covers(nowS);
    if (counted)
        tally.ask(key, op);
    const auto reply = [&tally, key, op, counted, nowS](Outcome outcome) {
        if (counted)
            tally.answer(key, op, outcome.ok, outcome.atS - nowS);
    };
    const Mitigations& mitigations = world_->settings.mitigations;
    const int server = world_->below(world_->settings.client.appServers);
    if (refuses(key)) {
        reply({false, nowS});
    } else if (op == Read) {
        cache_->read(key, server, reply);
    } else if (mitigations.flush.intervalS > 0 && world_->dataOf(key) == Data::Counter) {
        hold(key, server, counted);
    } else {
        write(key, server, reply);
    }
}

bool Application::refuses(KeyId key) {
    const HotKey* hot = world_->hotKey(key);
    if (!hot || (!hot->blocked && hot->capPerS == 0))
        return false;
    // Deep enough that chance refuses next to nothing below the cap, and too shallow to hide a burst.
    const double depth = std::max(30.0, hot->capPerS / 20);
    Allowance& cap = caps_[static_cast<std::size_t>(key)];
    if (hot->blocked || !cap.has(1, world_->nowS(), hot->capPerS, depth))
        return true;
    cap.take(1);
    return false;
}

void Application::hold(KeyId key, int server, bool counted) {
    const double nowS = world_->nowS();
    Buffer& buffer = buffers_.try_emplace(World::onServer(key, server), Buffer{world_->uniform()}).first->second;
    if (buffer.flushS <= nowS) {
        const double intervalS = world_->settings.mitigations.flush.intervalS;
        buffer.flushS = (std::floor(nowS / intervalS - buffer.phase) + 1 + buffer.phase) * intervalS;
        world_->schedule(buffer.flushS, [this, key, server, &buffer] {
            write(key, server, [this, key, increments = std::exchange(buffer.counted, 0)](Outcome outcome) {
                world_->tally.answer(key, Write, outcome.ok, 0, increments);
            });
        });
    }
    buffer.counted += counted ? 1 : 0;
    const Span span = world_->tally.span;
    world_->tally.unflushedWriteSeconds +=
        std::max(0.0, std::min(buffer.flushS, span.toS) - std::max(nowS, span.fromS));
}

void Application::write(KeyId key, int server, Reply reply) {
    client_->write(key, server, [this, key, reply = std::move(reply)](Outcome outcome) {
        if (outcome.ok)
            cache_->noteWrite(key);
        reply(outcome);
    });
}

} // namespace hotlab::reference
