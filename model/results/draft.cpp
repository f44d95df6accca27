#include "model/results/draft.h"

#include "model/results/totals.h"
#include "model/scenario/edits.h"
#include "model/scenario/profile.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cmath>
#include <span>
#include <utility>

namespace hotlab {
namespace {

/// Profiles that step at fewer times, all together, are kept whole.
constexpr std::size_t stepsOfLongProfiles = 128;

std::span<const ProfileStep> stepsOf(const Source& source) {
    return source.profile() ? std::span(*source.profile()) : std::span<const ProfileStep>();
}

struct Jump {
    double atS = 0;
    double load = 0; // the most by which any one source moves a shard's load then
};

/// Before the end of the run, in the order of time. A source counts with the higher of its rates at the start and as
/// they are set later, at the playhead.
std::vector<Jump> jumpsIn(const Scenario& scenario, const Settings& later) {
    const Plan plan = compilePlan(later);
    boost::unordered_flat_map<double, double> largest;
    for (const Source& source : sourcesOf(scenario.start)) {
        const double shards = source.isHot() ? 1 : std::max(plan.table().shards, later.cluster.shards);
        PerOp<double> load{};
        for (const Op op : bothOps)
            load[op] = std::max(source.perS()[op], sourceAt(later, source.number).perS()[op]) *
                       plan.loadWithLock(source.number, op) / shards;
        ProfileStep before;
        for (const ProfileStep& step : stepsOf(source)) {
            if (step.fromS >= scenario.start.durationS)
                break;
            double& most = largest[step.fromS];
            most = std::max(most, load[Read] * std::abs(step.reads - before.reads) +
                                      load[Write] * std::abs(step.writes - before.writes));
            before = step;
        }
    }
    std::vector<Jump> jumps;
    for (const auto& [atS, load] : largest)
        jumps.push_back({atS, load});
    std::ranges::sort(jumps, {}, &Jump::atS);
    return jumps;
}

/// Those of the largest jumps, some that are evenly spread, and those beside the playhead.
std::vector<double> timesToKeep(std::vector<Jump> jumps, double playheadS) {
    constexpr std::ptrdiff_t besideThePlayhead = 8;
    const std::size_t largestJumps = std::min<std::size_t>(100, jumps.size() / 8);
    const std::size_t evenSteps = largestJumps / 2;
    const std::ptrdiff_t playhead = std::ranges::lower_bound(jumps, playheadS, {}, &Jump::atS) - jumps.begin();
    const auto stride = static_cast<std::ptrdiff_t>(jumps.size() / evenSteps);
    std::vector<double> timesS{0, jumps.back().atS};
    for (std::ptrdiff_t jump = 0; jump < std::ssize(jumps); ++jump)
        if (jump % stride == 0 || std::abs(jump - playhead) <= besideThePlayhead)
            timesS.push_back(jumps[jump].atS);
    std::ranges::stable_sort(jumps, std::greater<>(), &Jump::load);
    for (const Jump& jump : std::span(jumps).first(largestJumps))
        timesS.push_back(jump.atS);
    std::ranges::sort(timesS);
    timesS.erase(std::unique(timesS.begin(), timesS.end()), timesS.end());
    return timesS;
}

/// Its mean from each of the times to the next. From the last time on, it keeps the value that it has then.
Profile meansOf(const Profile& profile, std::span<const double> timesS) {
    if (!profile)
        return profile;
    std::vector<ProfileStep> means;
    ProfileStep now;
    auto next = profile->begin();
    for (std::size_t i = 0; i + 1 < timesS.size(); ++i) {
        ProfileStep& mean = means.emplace_back(ProfileStep{timesS[i], 0, 0});
        for (double fromS = timesS[i]; fromS < timesS[i + 1];) {
            while (next != profile->end() && next->fromS <= fromS)
                now = *next++;
            const double toS = next == profile->end() ? timesS[i + 1] : std::min(timesS[i + 1], next->fromS);
            const double share = (toS - std::exchange(fromS, toS)) / (timesS[i + 1] - timesS[i]);
            mean = {mean.fromS, mean.reads + now.reads * share, mean.writes + now.writes * share};
        }
    }
    const PerOp<double> last = stairAt(*profile, timesS.back()).times;
    means.push_back({timesS.back(), last[Read], last[Write]});
    return profileOf(std::move(means));
}

} // namespace

bool hasLongProfiles(const Scenario& scenario) {
    boost::unordered_flat_set<double> timesS;
    for (const Source& source : sourcesOf(scenario.start))
        for (const ProfileStep& step : stepsOf(source))
            if (step.fromS < scenario.start.durationS && timesS.insert(step.fromS).second &&
                timesS.size() == stepsOfLongProfiles)
                return true;
    return false;
}

Draft draftOf(const Scenario& scenario, double playheadS) {
    Draft draft{scenario, {.engine = EngineChoice::Fluid, .rough = true}};
    const Settings later = governingSettings(scenario, playheadS);
    if (hasLongProfiles(scenario)) {
        const std::vector<double> timesS = timesToKeep(jumpsIn(scenario, later), playheadS);
        for (Family& family : draft.scenario.start.families) {
            family.workload.profile = meansOf(family.workload.profile, timesS);
            for (HotKey& key : family.workload.hotKeys)
                key.profile = meansOf(key.profile, timesS);
        }
    }
    // A screen's span is a few frames or, under a stampede, a whole cycle of the cache.
    double cycleS = 0;
    for (const Settings* settings : {&scenario.start, &later})
        for (const Family& family : settings->families)
            cycleS = std::max(cycleS, family.mitigations.cache.ttlS + family.mitigations.cache.refillMs / 1e3);
    const double marginS = 2 * tileSpanS(scenario.start.durationS / draft.options.frames, cycleS);
    const Change* change = latestChange(scenario, playheadS);
    const double changeS = change != nullptr ? change->atS : playheadS;
    draft.options.timed = {changeS - marginS, playheadS + marginS};
    for (const double timeS : {changeS, playheadS})
        if (timeS > marginS)
            draft.options.marksS.push_back(timeS - marginS);
    return draft;
}

} // namespace hotlab
