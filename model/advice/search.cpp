#include "model/advice/search.h"

#include "model/advice/luck.h"
#include "model/advice/table_limits.h"
#include "model/base/input_error.h"
#include "model/results/blame.h"
#include "model/systems/validation.h"
#include "model/wording/measures.h"

#include <algorithm>

namespace hotlab {
namespace {

bool isValid(const Settings& settings) {
    try {
        validate({settings, {}});
        return true;
    } catch (const InputError&) {
        return false;
    }
}

bool isOverTableLimit(const Settled& settled) {
    return std::ranges::any_of(std::span(settled.totals.gaugePeaks).subspan(TableReadLoad),
                               [](const Peak& peak) { return peak.load > fullLoad; });
}

/// Splits part any names that collide, given that the names stay.
bool splitsPartNames(const Settings& settings) {
    return splitsForHeat(settings) && settings.mitigations.bucket.sizeS == 0 &&
           std::ranges::none_of(settings.workload.hotKeys, &HotKey::timestamp);
}

/// Of a name that no split can cut through.
double hottestWholeName(const Settled& settled, const Settings& state) {
    double hottest = 0;
    for (const HotName& name : settled.totals.tally.hotNames)
        if (!(name.isCollection(state.workload) && splitsForHeat(state)))
            hottest = std::max(hottest, name.load);
    return hottest;
}

} // namespace

std::vector<Settings> Search::statesUnder(const Pulls& pulls) const {
    std::vector<Settings> states = states_;
    for (Settings& state : states)
        for (const Pull& pull : pulls)
            pull.lever->pull(state, pull.lever->rungs[pull.rung]);
    if (!pulls.empty() && pulls.back().lever->family == Family::Table && std::ranges::all_of(states, isValid))
        fitTableLimits(states, checkpoint_);
    return std::ranges::all_of(states, isValid) ? states : std::vector<Settings>();
}

void Search::judge(const Settings& state, Trial& trial) {
    ++runs_;
    trial.settled = settle(withoutSplits(state), checkpoint_);
    // Splits are dear to wait for, and mend neither a name nor a table that is over its limit.
    const bool splits = splitsForHeat(state) && !trial.settled->healthy() &&
                        trial.settled->report.load.peak + trial.settled->report.dynamodb.indexLoad >= 1;
    if (splits && hottestWholeName(*trial.settled, state) == 0 &&
        (trial.settled->report.plan->retries.attempts > 1 || !isOverTableLimit(*trial.settled))) {
        runs_ += 10;
        trial.settled = settle(state, checkpoint_);
    }
    // Timeouts by chance grow steeply with the load, so a fix stays well under the share that is still healthy.
    trial.works =
        trial.settled->healthy() && std::ranges::all_of(bothOps, [&](Op op) {
            const Tally& tally = trial.settled->totals.tally;
            return unwantedFailures(tally, op) <= healthyFailedShare / 10 * allTraffic(tally)(OfTraffic::Asked, op);
        });
    if (!trial.works || whyPlacementIsUnknown(state).empty() || splitsPartNames(state))
        return;
    const double safe =
        safeShareOfPlacements(*trial.settled, trial.settled->totals.atEnd->layout().placement().shardCount());
    trial.safePlacements = std::min(safe, trial.safePlacements.value_or(1));
    trial.works = safe >= safeEnough;
}

Trial Search::attempt(const Pulls& pulls) {
    Trial trial;
    std::vector<Settings> states = statesUnder(pulls);
    std::ranges::reverse(states); // so that a trial that works ends with the heaviest
    for (const Settings& state : states) {
        trial.settings = state;
        judge(state, trial);
        if (trial.works)
            continue;
        if (!nearestMiss_ || trial.settled->report.load.peak < nearestMiss_->settled->report.load.peak)
            nearestMiss_ = trial;
        break;
    }
    return trial;
}

double Search::hottestName(const Pulls& pulls) {
    Pulls unfitted = pulls;
    std::erase_if(unfitted, [](const Pull& pull) { return pull.lever->family == Family::Table; });
    const std::vector<Settings> states = statesUnder(unfitted);
    double hottest = states.empty() ? never : 0;
    for (const Settings& state : states) {
        ++runs_;
        hottest = std::max(hottest, hottestWholeName(settle(withoutSplits(state), checkpoint_), state));
    }
    return hottest;
}

/// Moves a lever to its lowest rung at which no name is hot, if there is one. That holds from some rung on, so it is
/// found by halving.
bool Search::coolNames(Pulls& pulls, std::size_t pull) {
    std::size_t& rung = pulls[pull].rung;
    const std::size_t last = pulls[pull].lever->rungs.size() - 1;
    std::size_t low = 0;
    double before = never;
    for (rung = 0;; rung = std::min(last, 2 * rung + 1)) {
        const double hottest = hottestName(pulls);
        if (hottest == 0)
            break;
        if (rung == last || hottest > 0.97 * before) {
            attempt(pulls); // for what binds
            return false;
        }
        before = rung > 0 ? hottest : never;
        low = rung + 1;
    }
    for (std::size_t high = rung; low < high;) {
        rung = (low + high) / 2;
        if (hottestName(pulls) == 0)
            high = rung;
        else
            low = rung + 1;
    }

    rung = low;
    return true;
}

/// Finds the lowest rung that works, where one above it may not.
std::optional<Trial> Search::scan(Pulls& pulls, std::size_t pull) {
    if (!coolNames(pulls, pull))
        return std::nullopt;
    constexpr int singleSteps = 16;
    const std::size_t last = pulls[pull].lever->rungs.size() - 1;
    std::size_t& rung = pulls[pull].rung;
    std::size_t failed = rung;
    for (int tried = 0; tried < singleSteps + 16 && rung <= last; ++tried) {
        Trial trial = attempt(pulls);
        if (trial.works) {
            relax(pulls, pull, tried == 0 ? rung : failed + 1, trial);
            return trial;
        }
        // Fan-out has filled the cluster, and more salts only add to it.
        if (!trial.settled ||
            (splitsForHeat(trial.settings) ? isOverTableLimit(*trial.settled)
                                           : trial.settled->report.verdict.lists(VerdictKind::Undersized)))
            break;
        failed = rung;
        rung += tried < singleSteps ? 1 : 1 + rung / 5;
    }
    return std::nullopt;
}

void Search::relax(Pulls& pulls, std::size_t pull, std::size_t lowest, Trial& best) {
    std::size_t high = pulls[pull].rung;
    while (lowest < high) {
        const std::size_t middle = pulls[pull].rung = (lowest + high) / 2;
        if (Trial trial = attempt(pulls); trial.works) {
            best = std::move(trial);
            high = middle;
        } else {
            lowest = middle + 1;
        }
    }
    pulls[pull].rung = high;
}

// Every lever starts at its strongest, and each is then let go as far as the fix still holds.
std::optional<std::pair<Pulls, Trial>> Search::gentlest(std::span<const Lever* const> levers) {
    Pulls pulls;
    for (const Lever* lever : levers)
        pulls.push_back({lever, lever->rungs.size() - 1});
    const auto scanned = static_cast<std::size_t>(
        std::ranges::find_if(pulls, [](const Pull& pull) { return pull.lever->overshoots; }) - pulls.begin());
    std::optional<Trial> trial = scanned < pulls.size() ? scan(pulls, scanned) : attempt(pulls);
    if (!trial || !trial->works)
        return std::nullopt;
    for (std::size_t pull = 0; pull < pulls.size(); ++pull)
        if (pull != scanned)
            relax(pulls, pull, 0, *trial);
    return std::pair{pulls, std::move(*trial)};
}

} // namespace hotlab
