#include "model/events/client.h"

namespace hotlab::events {
namespace {

/// The retries that a budget can save up: enough to even out chance, and too few to hide a storm.
constexpr double deepestBudget = 100;

} // namespace

Client::Pattern Client::newPatternOf(const Request& request) const {
    const std::size_t group = request.key.group;
    const Op op = request.op();
    const Naming& naming = world_->keys.namingOf(group);
    const Operation& operation = world_->plan().operations[world_->keys.groups()[group].source][op];
    Pattern pattern{names_->namingNumber(), {request.key, op, 0, false, operation.own(), operation.inBackground()}};
    if (request.isForCacheEntry()) {
        pattern.ask.charge.lockS = 0;
        pattern.firstLeg = Names::cacheEntry;
    } else {
        pattern.ask.charge = world_->keys.chargeOf(group, op);
        pattern.isPriced = request.key.rank == 0 && world_->keys.isPriced(group);
        pattern.drawsSalt = naming.salts.written > 1 &&
                            (op == Write || pointReadShare(world_->mitigationsOf(request.key).salt, naming.salts) > 0);
        pattern.firstLeg = op == Write ? names_->firstLegOfLastBucket(request.key) : 0;
        pattern.legs = op == Write ? naming.salts.namesForAWrite()
                                   : static_cast<int>(naming.buckets.count()) * naming.salts.asked();
    }
    pattern.load = stores_->table().loadOf(pattern.ask);
    pattern.calls = world_->keys.groups()[group].callsForARead(pattern.legs);
    return pattern;
}

inline const Client::Pattern& Client::patternOf(const Request& request) {
    Pattern& pattern = patterns_[request.key.group][request.op() + (request.isForCacheEntry() ? 2 : 0)];
    if (pattern.namingNumber != names_->namingNumber())
        pattern = newPatternOf(request);
    return pattern;
}

[[gnu::always_inline]] inline bool Client::attempt(Request& request, Event& leg, const Ask& ask,
                                                   const NamePrice& price) {
    const Outcome outcome = stores_->attempt(ask, leg.place);
    if (!outcome.ok && plansRetry(request, leg, outcome.atS))
        return true;
    // Too many tombstones, or a full name, would fail a retry as well, so there is none.
    const bool ok = outcome.ok && !(ask.op == Read ? price.readsFail : price.writesFail);
    request.outcome = {request.outcome.ok && ok, std::max(request.outcome.atS, outcome.atS)};
    return false;
}

[[gnu::always_inline]] inline int Client::askKey(Request& request) {
    const Key key = request.key;
    names_->rename();
    const Pattern& pattern = patternOf(request);
    const Op op = pattern.ask.op;
    int leg = pattern.firstLeg;
    int legs = pattern.legs;
    int stride = 1;
    double calls = pattern.calls;
    if (pattern.drawsSalt && op == Write) {
        leg += names_->saltToWrite(key, request.server);
    } else if (pattern.drawsSalt) {
        const Salts& salts = world_->keys.namingOf(key.group).salts;
        if (world_->draws.uniform() < pointReadShare(world_->mitigationsOf(key).salt, salts)) {
            leg = world_->draws.below(salts.written);
            stride = salts.asked();
            legs /= stride;
            calls = world_->keys.groups()[key.group].callsForARead(legs);
        }
    }

    Ask ask = pattern.ask;
    ask.key = key;
    double load = pattern.isPriced ? 0 : pattern.load;
    for (int left = legs; left > 0; --left, leg += stride) {
        Event event{.layout = names_->layoutNumber(), .leg = leg, .place = names_->placeOf(key, leg)};
        NamePrice price;
        ask.leg = leg;
        if (pattern.isPriced) {
            price = names_->priceOf(key, leg);
            ask = askFor(request, event, price);
            load += stores_->table().loadOf(ask) / legs;
        }
        if (attempt(request, event, ask, price))
            retries_.push_back(event);
    }

    Counts& counts = world_->counts;
    GroupLoads& loads = counts.tally().groups[key.group];
    const bool isForCacheEntry = pattern.firstLeg == Names::cacheEntry;
    (isForCacheEntry ? loads.cached : loads.stored)[op] += load;
    loads.locked += ask.charge.lockS;
    ++counts.flowOf(key)(isForCacheEntry ? OfGroup::CacheEntry : OfGroup::Passed, op);
    Sums<OfTraffic>& sums = counts.of(key);
    sums(OfTraffic::Sent, op) += legs;
    if (op == Read) {
        sums[OfTraffic::ReadCalls] += calls;
        counts.noteGather(key, isForCacheEntry ? 0 : legs);
    }
    return legs;
}

int Client::askIndex(Request& request) {
    int leg = 0;
    for (const int partition : stores_->drawQuery(request.tier))
        if (Event event{.leg = leg++, .place = partition}; attempt(request, event, askFor(request, event, {}), {}))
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
    const NamePrice price = names_->priceOf(request.key, leg.leg);
    if (attempt(request, leg, askFor(request, leg, price), price))
        world_->agenda.add(leg);
    else if (--request.legsLeft == 0)
        return world_->agenda.release(event.request);
    return std::nullopt;
}

Ask Client::askFor(const Request& request, const Event& leg, const NamePrice& price) {
    if (request.tier != Table)
        return {request.key, Read, leg.leg, leg.attempt > 0, world_->plan().tiers[request.tier].keys.query};
    const Ask& usual = patternOf(request).ask;
    Ask ask{request.key, usual.op, leg.leg, leg.attempt > 0, usual.charge, usual.inBackground};
    ask.charge.work *= ask.op == Read ? price.read : price.write;
    return ask;
}

bool Client::plansRetry(const Request& request, Event& leg, double failedS) {
    const auto& policy = world_->plan().retries;
    if (leg.attempt + 1 >= policy.attempts)
        return false;
    const Delay backoff = policy.backoffBefore(leg.attempt);
    leg.atS = failedS + backoff.minS + (backoff.widthS() > 0 ? backoff.widthS() * world_->draws.uniform() : 0);
    if (leg.atS - request.sentS > policy.deadlineS || !budgetAllows())
        return false;
    ++leg.attempt;
    return true;
}

bool Client::budgetAllows() {
    if (world_->plan().retries.budgetShare == 0)
        return true;
    const bool allows = budget_ >= 1;
    budget_ -= allows ? 1 : 0;
    return allows;
}

} // namespace hotlab::events
