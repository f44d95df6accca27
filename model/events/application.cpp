#include "model/events/application.h"

namespace hotlab::events {

Application::Application(World& world, Client& client)
    : world_(&world), client_(&client), buffers_(world), caps_(hotKeyCount(*world.settings)),
      crashedServers_(world.settings->client.crashedServers) {
    for (std::size_t family = 0; family < world.settings->families.size(); ++family)
        caches_.emplace_back(world, family);
}

void Application::goOnFrom(const Handover& from) {
    for (CacheEntries& cache : caches_)
        cache.goOnFrom(from);
}

void Application::configure() {
    for (CacheEntries& cache : caches_)
        cache.configure();
    const int servers = world_->settings->client.appServers;
    const int before = std::exchange(crashedServers_, world_->settings->client.crashedServers);
    if (crashedServers_ <= before)
        return;
    std::vector<bool> crashed(servers);
    for (int crash = 0; crash < std::min(crashedServers_ - before, servers); ++crash) {
        const int server = (before + crash) % servers;
        crashed[server] = true;
        for (CacheEntries& cache : caches_)
            cache.restart(server);
    }
    buffers_.crash(crashed);
}

void Application::take(Arrival arrival) {
    const Key key = arrival.key;
    const auto op = static_cast<Op>(arrival.op);
    if (arrival.tier != Table) {
        Request query{.key = key, .purpose = Purpose::Query, .askedS = world_->nowS, .tier = arrival.tier};
        send(query);
        return;
    }
    Counts& counts = world_->counts;
    ++counts.of(key)(OfTraffic::Asked, op);
    ++counts.flowOf(key)(OfGroup::Asked, op);
    if (key.rank == 0 && refuses(key)) {
        ++counts.of(key)[OfTraffic::Refused];
        counts.noteAnswer(key, op, false, 0);
        return;
    }
    ++counts.flowOf(key)(OfGroup::Admitted, op);
    const Mitigations& mitigations = world_->mitigationsOf(key);
    const bool serversDiffer =
        op == Read ? mitigations.cache.location == CacheLocation::App
                   : mitigations.flush.intervalS > 0 || mitigations.salt.choice == SaltChoice::RoundRobin;
    const int server = serversDiffer ? world_->draws.below(world_->settings->client.appServers) : 0;
    Request request{key, op == Read ? Purpose::Read : Purpose::Write, server, world_->nowS};
    if (op == Read) {
        read(request);
    } else if (world_->keys.groups()[key.group].merged) {
        buffers_.hold(key, server);
        counts.noteAnswer(key, Write, true, 0);
    } else {
        send(request);
    }
}

bool Application::refuses(Key key) {
    const HotKey& hot = world_->keys.sourceOf(key.group).key();
    if (hot.blocked || hot.capPerS == 0)
        return hot.blocked;
    // Deep enough that chance refuses next to nothing below the cap, and too shallow to hide a burst.
    constexpr double leastDepth = 30;
    constexpr double depthS = 0.05;
    Cap& cap = caps_[key.group];
    cap.spent = std::max(0.0, cap.spent - hot.capPerS * (world_->nowS - std::exchange(cap.atS, world_->nowS)));
    const bool isOver = cap.spent >= std::max(leastDepth, hot.capPerS * depthS);
    cap.spent += isOver ? 0 : 1;
    return isOver;
}

void Application::read(Request& request) {
    const bool inCluster = isCached(request.key) && cacheOf(request.key).settings().location == CacheLocation::Cluster;
    if (isCached(request.key) && !inCluster) {
        lookUp(request);
        return;
    }
    ++world_->counts.of(request.key)[OfTraffic::ReadsAtStore];
    request.purpose = inCluster ? Purpose::CacheRead : Purpose::Read;
    send(request);
}

bool Application::asksTheStandby(Request& request) {
    const Standby& standby = world_->keys.standbyOf(request.key.group);
    if (const double share = standby.shareAt(world_->nowS); share == 0 || world_->draws.uniform() >= share)
        return false;
    Sums<OfTraffic>& sums = world_->counts.of(request.key);
    if (world_->draws.uniform() >= standby.missShare()) {
        ++sums[OfTraffic::Hits];
        answerRead(request.key, request.askedS, {true, world_->nowS});
        return true;
    }
    sums[OfTraffic::ReadsAtStore] += request.purpose == Purpose::CacheRead ? 0 : 1;
    request.purpose = Purpose::Read;
    send(request);
    return true;
}

void Application::lookUp(Request& request) {
    if (asksTheStandby(request))
        return;
    Sums<OfTraffic>& sums = world_->counts.of(request.key);
    const int holder = cacheOf(request.key).holderFor(request.server);
    if (const CacheEntries::Found found = cacheOf(request.key).lookUp(request.key, holder);
        found != CacheEntries::Found::Nothing) {
        ++sums[OfTraffic::Hits];
        sums[OfTraffic::StaleReads] += found == CacheEntries::Found::Stale ? 1 : 0;
        answerRead(request.key, request.askedS, {true, world_->nowS});
        return;
    }
    request.leadsFlight = cacheOf(request.key).settings().refill == Refill::SingleFlight;
    if (const auto [flight, isNew] = request.leadsFlight ? cacheOf(request.key).join(request.key, holder)
                                                         : std::pair<CacheEntries::Flight*, bool>{nullptr, true};
        !isNew) {
        ++sums[OfTraffic::Hits];
        if (flight->outcome)
            answerRead(request.key, request.askedS, *flight->outcome);
        else
            flight->waitersS.push_back(request.askedS);
        return;
    }
    sums[OfTraffic::ReadsAtStore] += request.purpose == Purpose::CacheRead ? 0 : 1;
    request.purpose = Purpose::Fill;
    request.server = holder;
    send(request);
}

void Application::send(Request& request) {
    if (client_->send(request))
        finish(request);
}

void Application::handle(const Event& event) {
    if (event.what == Event::What::Retry) {
        if (std::optional<Request> request = client_->retry(event))
            finish(*request);
        return;
    }
    Request request = world_->agenda.release(event.request);
    if (event.what == Event::What::LookUp) {
        lookUp(request);
    } else if (event.what == Event::What::EndFill) {
        endFill(request);
    } else if (request.count = buffers_.flush(request.key, request.server); request.count > 0) {
        send(request);
    }
}

void Application::finish(Request& request) {
    switch (request.purpose) {
    case Purpose::CacheRead:
        if (request.outcome.ok) {
            world_->agenda.add(Event::What::LookUp, request.outcome.atS, request);
            break;
        }
        [[fallthrough]];
    case Purpose::Read:
    case Purpose::Query:
        answerRead(request.key, request.askedS, request.outcome);
        break;
    case Purpose::Fill:
        finishFill(request);
        break;
    case Purpose::Write:
    case Purpose::Flush:
        finishWrite(request);
        break;
    case Purpose::CacheWrite:
        if (request.outcome.ok)
            cacheOf(request.key).keep(request.key, anyServer, request.sentS - request.askedS);
        break;
    case Purpose::CacheDrop:
        break;
    }
}

/// The reader, and any who wait with it, are answered when the entry is filled.
void Application::finishFill(Request& request) {
    request.outcome.atS += request.outcome.ok ? cacheOf(request.key).settings().refillMs / 1e3 : 0;
    answerRead(request.key, request.askedS, request.outcome);
    if (request.leadsFlight) {
        CacheEntries::Flight& flight = *cacheOf(request.key).flightOf(request.key, request.server);
        flight.outcome = request.outcome;
        for (const double askedS : std::exchange(flight.waitersS, {}))
            answerRead(request.key, askedS, request.outcome);
    }
    if (request.outcome.ok || request.leadsFlight)
        world_->agenda.add(Event::What::EndFill, request.outcome.atS, request);
}

void Application::endFill(const Request& request) {
    if (request.leadsFlight)
        cacheOf(request.key).endFlight(request.key, request.server);
    if (!request.outcome.ok || !isCached(request.key))
        return;
    if (cacheOf(request.key).settings().location == CacheLocation::Cluster) {
        Request write{request.key, Purpose::CacheWrite, anyServer, request.sentS};
        send(write);
    } else {
        cacheOf(request.key).keep(request.key, request.server, world_->nowS - request.sentS);
    }
}

void Application::finishWrite(const Request& request) {
    Sums<OfTraffic>& sums = world_->counts.of(request.key);
    // Merged increments were answered when they were buffered.
    if (request.purpose == Purpose::Write)
        world_->counts.noteAnswer(request.key, Write, request.outcome.ok, request.outcome.atS - request.askedS);
    else if (!request.outcome.ok)
        sums(OfTraffic::Failed, Write) += request.count;
    sums[OfTraffic::Stored] += request.outcome.ok || world_->plan().appliesFailedWrites() ? 1 : 0;
    if (!request.outcome.ok || !isCached(request.key))
        return;
    cacheOf(request.key).noteWrite(request.key);
    if (cacheOf(request.key).settings().invalidateOnWrite &&
        cacheOf(request.key).settings().location == CacheLocation::Cluster) {
        Request drop{request.key, Purpose::CacheDrop};
        send(drop);
    }
}

} // namespace hotlab::events
