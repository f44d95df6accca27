#include "model/advice/search.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hotlab {
namespace {

bool isSalt(const Pull& pull) {
    return pull.lever->overshoots;
}

/// Moves a salt's lever to so many times its N, and by one rung at least. Returns false if it is at its last.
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
        moved = (isSalt(pull) && multiply(pull, factor)) || moved;
    return moved;
}

} // namespace

double Search::harshnessOf(const Found& found, const Price& price) const {
    return 0.5 * static_cast<double>(found.pulls.size()) + hotlab::harshnessOf(price, before_, found.trial.settings);
}

Found Search::attempt(const Pulls& pulls) {
    constexpr double oddsWorthListing = 0.2;
    Found found{pulls, trials_->attempt(pulls, rigour_)};
    const Trial& trial = found.trial;
    if (!trial.fits) {
        // Under auto scaling a probe leaves the table's limit out, and so may seem nearer than it is.
        const bool rebills =
            std::ranges::count(pulls, Remedy::Billing, [](const Pull& pull) { return pull.lever->remedy; }) > 0;
        if (!rebills && trial.fullest > 1 && trial.fullest < (nearestMiss_ ? nearestMiss_->fullest : never))
            nearestMiss_ = trial;
        return found;
    }
    found.harshness = harshnessOf(found, trial.price);
    if (!trial.holds() && trial.safePlacements >= oddsWorthListing &&
        trial.price.refusedShare <= before_.refusedShare && isWithin(trial.price, bounds_) &&
        (!lucky_ || found.harshness < lucky_->harshness))
        lucky_ = found;
    return found;
}

/// Raises N until no one name is too hot. A name at twice its limit needs at least twice the salts, so this passes no N
/// that would do.
std::optional<Found> Search::coolNames(Pulls pulls) {
    constexpr int mostRounds = 12;
    constexpr double noCooler = 0.99;
    constexpr double hopeless = 1e4;
    Found found = attempt(pulls);
    for (int round = 0; round < mostRounds; ++round) {
        const Trial before = found.trial;
        if (before.fits || before.hottestNames.empty())
            return found;
        for (const auto& [subject, heat] : before.hottestNames) {
            const auto salt = std::ranges::find_if(
                pulls, [hot = subject](const Pull& pull) { return isSalt(pull) && pull.lever->subject == hot; });
            if (salt == pulls.end() || heat > hopeless || !multiply(*salt, heat))
                return std::nullopt;
        }
        found = attempt(pulls);
        for (const auto& [subject, was] : before.hottestNames)
            if (const auto now = found.trial.hottestNames.find(subject); now != found.trial.hottestNames.end() &&
                                                                         found.trial.failedAtS == before.failedAtS &&
                                                                         now->second > noCooler * was)
                return std::nullopt;
    }
    return std::nullopt;
}

/// Raises N until the names miss each other. One N may work where the next does not, so each small one is tried.
std::optional<Found> Search::spreadNames(Found found) {
    constexpr int singleSteps = 8;
    constexpr int mostSteps = 20;
    constexpr int mostStepsWithoutGain = 8;
    double lowest = never;
    Pulls failed = found.pulls;
    for (int step = 0, idle = 0; !found.trial.holds(); ++step) {
        const double load = found.trial.fullest - found.trial.safePlacements.value_or(0);
        idle = load < 0.98 * lowest ? 0 : idle + 1;
        lowest = std::min(lowest, load);
        failed = found.pulls;
        // Where fan-out has filled the cluster, more salts only add to it.
        if (step == mostSteps || idle == mostStepsWithoutGain || found.trial.isFull || found.trial.fullest == never ||
            !multiplySalts(found.pulls, step < singleSteps ? 1.06 : 1.3))
            return std::nullopt;
        found = attempt(found.pulls);
    }
    for (std::size_t pull = 0; pull < failed.size(); ++pull)
        if (isSalt(failed[pull]))
            relax(found, pull, std::ranges::count_if(failed, isSalt) > 1 ? 0 : failed[pull].rung + 1);
    return found;
}

void Search::relax(Found& best, std::size_t pull, std::size_t lowest) {
    while (lowest < best.pulls[pull].rung) {
        Pulls pulls = best.pulls;
        const std::size_t middle = pulls[pull].rung = (lowest + pulls[pull].rung) / 2;
        if (Found found = attempt(pulls); found.trial.holds())
            best = std::move(found);
        else
            lowest = middle + 1;
    }
}

void Search::relaxAllButSalts(Found& best) {
    for (std::size_t pull = 0; pull < best.pulls.size(); ++pull)
        if (!isSalt(best.pulls[pull]))
            relax(best, pull, 0);
}

/// The fewest salts are heavy, and need very many shards, or a long TTL, to miss each other. A few more need far less.
void Search::tradeForSalts(Found& best) {
    constexpr int mostRounds = 6;
    const auto canRelax = [](const Pull& pull) { return !isSalt(pull) && pull.rung > 0; };
    Pulls pulls = best.pulls;
    for (int round = 0, idle = 0; round < mostRounds && idle < 2; ++round, ++idle) {
        if (std::ranges::none_of(pulls, canRelax) || !multiplySalts(pulls, std::numbers::sqrt2))
            return;
        Found found = attempt(pulls);
        if (!found.trial.holds())
            continue;
        relaxAllButSalts(found);
        pulls = found.pulls;
        if (found.harshness < best.harshness) {
            best = std::move(found);
            idle = -1;
        }
    }
}

// Salts start at their fewest, and every other lever at its strongest. Each of those is then let go as far as the fix
// still holds.
std::optional<Found> Search::gentlest(const Combination& levers, Rigour rigour) {
    rigour_ = rigour;
    Pulls pulls;
    for (const Lever* lever : levers)
        pulls.push_back({lever, lever->overshoots ? 0 : lever->rungs.size() - 1});
    std::optional<Found> found = coolNames(pulls);
    if (found)
        found = spreadNames(std::move(*found));
    if (found) {
        relaxAllButSalts(*found);
        tradeForSalts(*found);
    }
    return found;
}

} // namespace hotlab
