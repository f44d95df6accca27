#include "model/events/client.h"

namespace hotlab::events {
namespace {

/// The retries that a budget can save up: enough to even out chance, and too few to hide a storm.
constexpr double deepestBudget = 100;

} // namespace

[[gnu::always_inline]] inline int Client::askKey(Request& request) {
    const Key key = request.key;
    const Op op = request.op();
    names_->rename();
    int first = Names::cacheEntry;
    int count = 1;
    int stride = 1;
    if (!request.isForCacheEntry() && op == Write) {
        first = names_->legToWrite(key, request.server);
        count = world_->keys.namingOf(key.group).salts.namesForAWrite();
    } else if (!request.isForCacheEntry()) {
        const Naming& naming = world_->keys.namingOf(key.group);
        const double pointShare =
            naming.salts.written > 1 ? pointReadShare(world_->mitigationsOf(key).salt, naming.salts) : 0;
        const bool asksOneSalt = pointShare > 0 && world_->draws.uniform() < pointShare;
        first = asksOneSalt ? world_->draws.below(naming.salts.written) : 0;
        stride = asksOneSalt ? naming.salts.asked() : 1;
        count = static_cast<int>(naming.buckets.count()) * (asksOneSalt ? 1 : naming.salts.asked());
    }

    GroupLoads loads;
    for (int leg = first; leg < first + count * stride; leg += stride)
        if (Event event{.layout = names_->layoutNumber(), .leg = leg, .place = names_->placeOf(key, leg)};
            attempt(request, event, &loads))
            retries_.push_back(event);

    Counts& counts = world_->counts;
    counts.tally().groups[key.group].add(loads, 1.0 / count);
    ++counts.flowOf(key)(request.isForCacheEntry() ? OfGroup::CacheEntry : OfGroup::Passed, op);
    counts.of(key)(OfTraffic::Sent, op) += count;
    if (op == Read) {
        counts.of(key)[OfTraffic::ReadCalls] += count == 1 ? 1 : world_->keys.groups()[key.group].callsForARead(count);
        counts.noteGather(key, request.isForCacheEntry() ? 0 : count);
    }
    return count;
}

int Client::askIndex(Request& request) {
    int leg = 0;
    for (const int partition : stores_->drawQuery(request.tier))
        if (Event event{.leg = leg++, .place = partition}; attempt(request, event, nullptr))
            retries_.push_back(event);
    world_->counts.tally().noteIndexQueries(1, leg);
    return leg;
}

bool Client::send(Request& request) {
    request.sentS = world_->nowS;
    request.outcome = {};
    retries_.clear();
    const int count = request.tier == Table ? askKey(request) : askIndex(request);
    // A real client learns of a failure later, by when others have spent what this request adds to the budget.
    budget_ = std::min(deepestBudget + count, budget_ + count * world_->plan().retries.budgetShare);
    if (retries_.empty())
        return true;

    request.legsLeft = static_cast<int>(retries_.size());
    const std::uint32_t number = world_->agenda.hold(request);
    for (Event& event : retries_) {
        event.request = number;
        world_->agenda.add(event);
    }
    return false;
}

std::optional<Request> Client::retry(const Event& event) {
    Request& request = world_->agenda[event.request];
    Event leg = event;
    if (request.tier == Table && leg.layout != names_->layoutNumber()) {
        names_->rename();
        leg.layout = names_->layoutNumber();
        leg.place = names_->placeOf(request.key, leg.leg);
    }
    if (attempt(request, leg, nullptr))
        world_->agenda.add(leg);
    else if (--request.legsLeft == 0)
        return world_->agenda.release(event.request);
    return std::nullopt;
}

inline Ask Client::askFor(const Request& request, const Event& leg, const NamePrice& price) const {
    const Op op = request.op();
    if (request.tier != Table)
        return {request.key, op, leg.leg, leg.attempt > 0, world_->plan().tiers[request.tier].keys.query};
    const Operation& operation = world_->plan().operations[world_->keys.groups()[request.key.group].source][op];
    Ask ask{request.key, op, leg.leg, leg.attempt > 0, operation.own(), operation.inBackground()};
    if (request.isForCacheEntry()) {
        ask.charge.lockS = 0;
        return ask;
    }
    if (ask.charge.items != 1) // salts may divide them
        ask.charge = world_->keys.chargeOf(request.key.group, op);
    ask.charge.work *= op == Read ? price.read : price.write;
    return ask;
}

bool Client::attempt(Request& request, Event& leg, GroupLoads* firstLoads) {
    const Plan& plan = world_->plan();
    const Op op = request.op();
    const NamePrice price = names_->priceOf(request.key, leg.leg);
    const Ask ask = askFor(request, leg, price);
    if (firstLoads != nullptr) {
        (request.isForCacheEntry() ? firstLoads->cached : firstLoads->stored)[op] += stores_->table().loadOf(ask);
        firstLoads->locked += ask.charge.lockS;
    }
    const Outcome outcome = stores_->attempt(ask, leg.place);
    if (!outcome.ok && leg.attempt + 1 < plan.retries.attempts) {
        const Delay backoff = plan.retries.backoffBefore(leg.attempt);
        leg.atS = outcome.atS + backoff.minS + (backoff.widthS() > 0 ? backoff.widthS() * world_->draws.uniform() : 0);
        if (leg.atS - request.sentS <= plan.retries.deadlineS && budgetAllows()) {
            ++leg.attempt;
            return true;
        }
    }
    // Too many tombstones, or a full name, would fail a retry as well, so there is none.
    const bool ok = outcome.ok && !(op == Read ? price.readsFail : price.writesFail);
    request.outcome = {request.outcome.ok && ok, std::max(request.outcome.atS, outcome.atS)};
    return false;
}

bool Client::budgetAllows() {
    if (world_->plan().retries.budgetShare == 0)
        return true;
    const bool allows = budget_ >= 1;
    budget_ -= allows ? 1 : 0;
    return allows;
}

} // namespace hotlab::events
