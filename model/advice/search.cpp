#include "model/advice/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab {
namespace {

bool countsSalts(const Pull& pull) {
    return pull.lever->overshoots;
}

/// Moves a lever whose rungs rise to so many times its value, and by one rung at least. Returns false if it is at its
/// last.
bool multiply(Pull& pull, double factor) {
    const std::vector<double>& rungs = pull.lever->rungs;
    if (pull.rung + 1 == rungs.size())
        return false;
    const auto wanted = std::ranges::lower_bound(rungs, rungs[pull.rung] * factor) - rungs.begin();
    pull.rung = std::clamp(static_cast<std::size_t>(wanted), pull.rung + 1, rungs.size() - 1);
    return true;
}

bool multiplySalts(Pulls& pulls, double factor) {
    bool moved = false;
    for (Pull& pull : pulls)
        moved = (countsSalts(pull) && multiply(pull, factor)) || moved;
    return moved;
}

/// Whether a stronger pull on one lever may let another go.
bool mayRelieve(const Pull& pivot, const Pull& other) {
    const bool areApart =
        pivot.lever->isOfAFamily() && other.lever->isOfAFamily() && pivot.lever->subject != other.lever->subject;
    return pivot.lever != other.lever && !countsSalts(other) && other.rung > 0 && !areApart;
}

} // namespace

double Search::pointsOf(const Found& found, const Price& price) const {
    constexpr double furthestOut = 1e3;
    const double outOfBounds =
        isWithin(price, bounds_) ? 0 : 10 * (1 + std::log2(std::min(shareOfBounds(price, bounds_), furthestOut)));
    return pointsOfARemedy * static_cast<double>(found.pulls.size()) +
           hotlab::pointsOf(price, before_, trials_->settings(), found.trial.settings) + outOfBounds;
}

Found Search::attempt(const Pulls& pulls) {
    constexpr double oddsWorthListing = 0.2;
    const auto [entry, isNew] = tried_.try_emplace(pulls);
    Found& found = entry->second;
    if (!isNew)
        return found;
    found = {pulls, trials_->attempt(pulls, strictness_)};
    const Trial& trial = found.trial;
    if (!trial.fits) {
        // Under auto scaling a probe leaves the table's limit out, and so may seem nearer than it is.
        const bool rebills =
            std::ranges::count(pulls, Remedy::Billing, [](const Pull& pull) { return pull.lever->remedy; }) > 0;
        if (!rebills && trial.fullest > 1 && trial.fullest < (nearestMiss_ ? nearestMiss_->fullest : never))
            nearestMiss_ = trial;
        return found;
    }
    found.points = pointsOf(found, trial.price);
    if (!trial.holds() && trial.safePlacements >= oddsWorthListing &&
        trial.price.refusedShare <= before_.refusedShare && isWithin(trial.price, bounds_) &&
        (!lucky_ || found.points < lucky_->points))
        lucky_ = found;
    return found;
}

/// Raises N until no one name is too hot. A name at twice its limit needs at least twice the salts, so this passes no N
/// that would do. The hot names that are left are those that these pulls cannot cool.
Found Search::coolNames(Pulls pulls) {
    constexpr int mostRounds = 12;
    constexpr double noCooler = 0.99;
    constexpr double hopeless = 1e4;
    Found found = attempt(pulls);
    Trial before;
    for (int round = 0; round < mostRounds && !found.trial.fits && !found.trial.hottestNames.empty(); ++round) {
        std::map<Subject, HotSpot> stuck;
        for (const auto& [subject, spot] : found.trial.hottestNames) {
            const auto salt = std::ranges::find_if(
                pulls, [hot = subject](const Pull& pull) { return countsSalts(pull) && pull.lever->subject == hot; });
            const auto was = before.hottestNames.find(subject);
            const bool stays = was != before.hottestNames.end() && found.trial.failedAtS == before.failedAtS &&
                               spot.share > noCooler * was->second.share;
            // Salts only put off a name's growth, which is not worth a fan-out that nobody would accept.
            if (salt == pulls.end() || stays || spot.share > hopeless || !multiply(*salt, spot.share) ||
                (spot.isOfSize && salt->lever->rungs[salt->rung] > bounds_.fanOut.value_or(usualMostFanOut)))
                stuck.emplace(subject, spot);
        }
        if (!stuck.empty()) {
            found.trial.hottestNames = std::move(stuck);
            break;
        }
        before = std::exchange(found, attempt(pulls)).trial;
    }
    return found;
}

/// Raises N until the names miss each other. One N may work where the next does not, so each small one is tried.
Found Search::spreadNames(Found found) {
    constexpr int singleSteps = 8;
    constexpr int mostSteps = 20;
    constexpr int mostStepsWithoutGain = 8;
    Found first = found;
    double lowest = never;
    double lastFullest = 0;
    Pulls failed = found.pulls;
    for (int step = 0, idle = 0; !found.trial.holds(); ++step) {
        const double load = found.trial.fullest - found.trial.safePlacements.value_or(0);
        idle = load < 0.98 * lowest ? 0 : idle + 1;
        lowest = std::min(lowest, load);
        failed = found.pulls;
        const bool isUnmoved =
            !found.trial.fits && std::abs(found.trial.fullest - std::exchange(lastFullest, found.trial.fullest)) < 1e-9;
        // Where fan-out has filled the cluster, or the fullest shard has none of the salts' writes, more only add load.
        if (step == mostSteps || isUnmoved || idle == mostStepsWithoutGain || found.trial.isFull ||
            found.trial.fullest == never || !multiplySalts(found.pulls, step < singleSteps ? 1.06 : 1.3))
            return first;
        found = attempt(found.pulls);
    }
    for (std::size_t pull = 0; pull < failed.size(); ++pull)
        if (countsSalts(failed[pull]))
            relax(found, pull, std::ranges::count_if(failed, countsSalts) > 1 ? 0 : failed[pull].rung + 1);
    return found;
}

void Search::relax(Found& best, std::size_t pull, std::size_t lowest) {
    constexpr std::size_t mostCountsScanned = 8;
    std::size_t lowestWithRoom = lowest;
    const auto holdsAt = [&](std::size_t rung) {
        Pulls pulls = best.pulls;
        pulls[pull].rung = rung;
        Found found = attempt(pulls);
        lowestWithRoom = found.trial.isFull ? rung + 1 : lowestWithRoom;
        if (!found.trial.holds())
            return false;
        best = std::move(found);
        return true;
    };
    while (lowest < best.pulls[pull].rung)
        if (const std::size_t middle = (lowest + best.pulls[pull].rung) / 2; !holdsAt(middle))
            lowest = middle + 1;
    // Under a known hash, two busy names may share a shard at one count of shards and not at a lower one.
    if (best.pulls[pull].lever->remedy == Remedy::Shards && !best.trial.safePlacements)
        for (std::size_t rung = lowestWithRoom, end = rung + mostCountsScanned;
             rung < std::min(end, best.pulls[pull].rung); ++rung)
            holdsAt(rung);
}

void Search::relaxBeside(Found& best, std::size_t pivot) {
    for (std::size_t pull = best.pulls.size(); pull-- > 0;) {
        if (!mayRelieve(best.pulls[pivot], best.pulls[pull]))
            continue;
        Pulls looser = best.pulls;
        --looser[pull].rung;
        if (Found found = attempt(looser); found.trial.holds()) {
            relax(found, pull, 0);
            if (found.points <= best.points)
                best = std::move(found);
        }
    }
}

/// Pulls one lever harder than it must, while the whole gets cheaper. The fewest salts need very many shards to miss
/// each other, the fewest shards need a long TTL, and the shortest flush leaves a large bill.
void Search::trade(Found& best, std::size_t pivot) {
    constexpr int mostRounds = 12;
    constexpr int mostRoundsWithoutGain = 3;
    constexpr double stride = 1.25;
    constexpr double leastGain = 0.02;
    Pulls pulls = best.pulls;
    const Remedy remedy = pulls[pivot].lever->remedy;
    const bool cutsTheBill = before_.isBilledByUnit && (remedy == Remedy::Flush || remedy == Remedy::Cache);
    const bool relieves = countsSalts(pulls[pivot]) || remedy == Remedy::Shards || remedy == Remedy::Replicas ||
                          remedy == Remedy::Workers;
    for (int round = 0, idle = 1; round < mostRounds && idle <= mostRoundsWithoutGain; ++round, ++idle) {
        const bool mayGain = cutsTheBill || (relieves && std::ranges::any_of(pulls, [&](const Pull& other) {
                                                 return mayRelieve(pulls[pivot], other);
                                             }));
        if (!mayGain || !multiply(pulls[pivot], std::pow(stride, idle)))
            return;
        Found found = attempt(pulls);
        if (!found.trial.holds())
            continue;
        if (relieves)
            relaxBeside(found, pivot);
        pulls = found.pulls;
        if (found.points < best.points - leastGain) {
            best = std::move(found);
            idle = 0;
        }
    }
}

void Search::takeSavings(Found& best, std::size_t pull) {
    for (std::size_t most = best.pulls[pull].lever->savings.size(); best.pulls[pull].savings < most;) {
        Pulls pulls = best.pulls;
        const std::size_t middle = pulls[pull].savings = (pulls[pull].savings + most + 1) / 2;
        if (Found found = attempt(pulls); found.trial.holds())
            best = std::move(found);
        else
            most = middle - 1;
    }
}

// Salts start at their fewest, and every other lever at its strongest. Each of those is then let go as far as the fix
// still holds, capacity first since it costs most.
Found Search::gentlest(const Combination& levers, Strictness strictness, double mostWork) {
    strictness_ = strictness;
    tried_.clear();
    Pulls pulls;
    for (const Lever* lever : levers)
        pulls.push_back({lever, lever->overshoots ? 0 : lever->rungs.size() - 1});
    Found best = coolNames(pulls);
    if (best.trial.fits || best.trial.hottestNames.empty())
        best = spreadNames(std::move(best));
    if (!best.trial.holds())
        return best;
    for (std::size_t pull = pulls.size(); pull-- > 0;)
        if (!countsSalts(pulls[pull]))
            relax(best, pull, 0);
    for (std::size_t pull = 0; pull < pulls.size() && trials_->work() < mostWork; ++pull)
        trade(best, pull);
    for (std::size_t pull = 0; pull < pulls.size(); ++pull)
        takeSavings(best, pull);
    return best;
}

} // namespace hotlab
