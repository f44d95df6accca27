#include "model/advice/advisor.h"

#include "model/advice/fix_words.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr std::size_t mostFixes = 4;
constexpr std::size_t mostLevers = 4;
/// Counted in runs and not in seconds, so that the advice is the same on any machine.
constexpr int runsWithAChoice = 500;
constexpr int runsWithoutAChoice = 2500;

using Combination = std::vector<const Lever*>;

struct Candidate {
    Combination levers;
    Fix fix;
    Settings settings;
    double harshness = 0;
};

bool has(const Combination& levers, Family family) {
    return std::ranges::count(levers, family, &Lever::family) > 0;
}

/// Each way to add a lever of a later family.
std::vector<Combination> extended(const std::vector<Combination>& shorter, const std::vector<Lever>& levers) {
    std::vector<Combination> longer;
    for (const Combination& start : shorter)
        for (const Lever& lever : levers)
            if (start.empty() || lever.family > start.back()->family) {
                longer.push_back(start);
                longer.back().push_back(&lever);
            }
    return longer;
}

bool isWithin(const Price& price, const Bounds& bounds) {
    const auto under = [](double value, const std::optional<double>& bound) {
        return value <= bound.value_or(never) * 1.001;
    };
    return under(price.fanOut, bounds.fanOut) && under(price.stalenessS, bounds.stalenessS) &&
           under(price.writesAtRisk, bounds.writesAtRisk) && under(price.usdPerMonth, bounds.usdPerMonth) &&
           under(price.shards, bounds.shards) && !(price.losesOrder && bounds.keepOrder);
}

/// Our own weighing of unlike prices: two points for each doubling of the servers, half for each doubling of the
/// fan-out or the bill, and about one for each tenfold of staleness. Risking writes or giving up a log's order costs
/// most.
double harshnessOf(const Candidate& candidate, const Price& before) {
    const Price& price = candidate.fix.price;
    const auto doublings = [](double is, double was) { return is > 0 && was > 0 ? std::log2(is / was) : 0; };
    const Workload& workload = candidate.settings.workload;
    const auto isSaltedLog = [&](const HotKey& key) { return key.salted && workload.dataOf(key) == Data::Log; };
    const bool orderMatters = std::ranges::any_of(workload.hotKeys, isSaltedLog) ||
                              (candidate.settings.mitigations.salt.topKeys > 0 && workload.data == Data::Log) ||
                              systemOf(candidate.settings.cluster.kind).isAStream;
    return 0.5 * static_cast<double>(candidate.levers.size()) + 0.5 * doublings(price.fanOut, before.fanOut) +
           2 * doublings(price.shards, before.shards) + 0.5 * doublings(price.usdPerMonth, before.usdPerMonth) +
           std::log10((0.1 + price.stalenessS) / (0.1 + before.stalenessS)) +
           (price.writesAtRisk > 1.01 * before.writesAtRisk ? 1.5 + 0.25 * std::log10(1 + price.writesAtRisk) : 0) +
           (price.losesOrder && !before.losesOrder && orderMatters ? 1.5 : 0);
}

class Advisor {
public:
    Advisor(const Scenario& scenario, const Bounds& bounds, const Checkpoint& checkpoint)
        : states_(heaviestStates(scenario)), changes_(!scenario.changes.empty()), bounds_(&bounds),
          checkpoint_(checkpoint), search_(states_, checkpoint) {}

    Advice advise(EngineChoice engine) {
        std::optional<Settled> worst;
        for (const Settings& state : states_) {
            unsplit_.push_back(settle(withoutSplits(state), checkpoint_));
            Settled settled =
                splitsForHeat(state) && !unsplit_.back().healthy() ? settle(state, checkpoint_) : unsplit_.back();
            const bool hotterKey = worst && !worst->report.verdict.lists(VerdictKind::HotKey) &&
                                   settled.report.verdict.lists(VerdictKind::HotKey);
            if (!worst || (worst->healthy() && !settled.healthy()) || hotterKey)
                worst = std::move(settled);
        }
        if (worst->healthy()) {
            const std::string wait = untilSplits(states_.front(), checkpoint_);
            const std::string_view when =
                wait.empty() ? (changes_ ? " under the settings that the run ends with" : "") : " once it has settled";
            return {fmt::format("Nothing to fix{}. {}{}", when, verdictText(worst->report), wait), worst->report, {}};
        }
        priceBefore_ = priceOf(*worst);
        collect(leversFor(unsplit_, *bounds_));
        const bool undersized =
            worst->report.verdict.kind == VerdictKind::Undersized && !worst->report.verdict.lists(VerdictKind::HotKey);
        std::ranges::stable_sort(found_, {}, [&](const Candidate& candidate) {
            return std::pair{!(undersized && candidate.levers.front()->family >= Family::Shards), candidate.harshness};
        });
        Advice advice{(undersized ? "Add capacity. " : "") + verdictText(worst->report), worst->report, {}};
        for (Candidate& candidate : std::span(found_).first(std::min(found_.size(), mostFixes))) {
            candidate.fix.text += untilSplits(candidate.settings, checkpoint_);
            if (engine == EngineChoice::Events)
                candidate.fix.report = settle(candidate.settings, checkpoint_, engine).report;
            advice.fixes.push_back(std::move(candidate.fix));
        }
        if (advice.fixes.empty())
            advice.summary += whatBinds();
        return advice;
    }

private:
    void collect(std::vector<Lever> levers) {
        levers_ = std::move(levers);
        std::vector<Combination> combinations{{}};
        for (std::size_t size = 1; size <= mostLevers && (size <= 2 || found_.size() < 2); ++size) {
            combinations = extended(combinations, levers_);
            for (const Combination& combination : combinations)
                if (search_.runs() < (found_.size() < 2 ? runsWithoutAChoice : runsWithAChoice) &&
                    isWorthTrying(combination))
                    consider(combination);
        }
    }

    bool isWorthTrying(const Combination& levers) const {
        // A cache does nothing for write heat. Beside salts, it is there for the reads that they multiply.
        const bool forFanOut = has(levers, Family::Salt) && std::ranges::any_of(unsplit_, fanOutWouldWeigh);
        if (has(levers, Family::Cache) && !forFanOut && std::ranges::none_of(unsplit_, readsAreHot))
            return false;
        return std::ranges::none_of(found_, [&](const Candidate& known) {
            return std::ranges::all_of(known.levers, [&](const Lever* lever) { return has(levers, lever->family); });
        });
    }

    void consider(const Combination& levers) {
        const auto result = search_.gentlest(levers);
        if (!result)
            return;
        Candidate candidate{levers, fixFrom(result->first, result->second, states_.front(), priceBefore_),
                            result->second.settings};
        candidate.harshness = harshnessOf(candidate, priceBefore_);
        if (isWithin(candidate.fix.price, *bounds_))
            found_.push_back(std::move(candidate));
        else if (!tooDear_)
            tooDear_ = candidate.fix.text;
    }

    std::string whatBinds() const {
        if (tooDear_)
            return " Nothing works within your bounds. Outside them: " + *tooDear_;
        const std::optional<Trial>& miss = search_.nearestMiss();
        const bool bounded =
            bounds_->fanOut || bounds_->stalenessS || bounds_->writesAtRisk || bounds_->shards || bounds_->keepOrder;
        std::string none = bounded ? " Nothing works within your bounds." : " Nothing that was tried works.";
        if (!miss)
            return none;
        return none + " What still binds in the nearest attempt: " +
               (miss->settled->healthy() ? "it needs a lucky placement, and fails in over 5% of them."
                                         : verdictText(miss->settled->report));
    }

    std::vector<Settings> states_;
    bool changes_;
    const Bounds* bounds_;
    Checkpoint checkpoint_;
    Search search_;
    std::vector<Settled> unsplit_;
    std::vector<Lever> levers_;
    Price priceBefore_;
    std::vector<Candidate> found_;
    std::optional<std::string> tooDear_;
};

} // namespace

Advice advise(const Scenario& scenario, const Bounds& bounds, const Checkpoint& checkpoint, EngineChoice engine) {
    return Advisor(scenario, bounds, checkpoint).advise(engine);
}

Scenario withFix(Scenario scenario, const Fix& fix) {
    for (const Assignment& assignment : fix.set)
        fieldAt(assignment.pointer).set(scenario.start, assignment.value);
    std::erase_if(scenario.changes, [&](Change& change) {
        const auto dropped = std::erase_if(change.set, [&](const Assignment& own) {
            return std::ranges::count(fix.set, own.pointer, &Assignment::pointer) > 0;
        });
        return dropped > 0 && change.set.empty();
    });
    return scenario;
}

} // namespace hotlab
