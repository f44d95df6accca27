#include "model/results/draft.h"

#include "model/scenario/edits.h"
#include "model/scenario/profile.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <span>
#include <utility>

namespace hotlab {
namespace {

/// A draft keeps so many steps at the largest jumps, evenly spread, and on each side of the playhead.
constexpr std::size_t largestJumps = 100;
constexpr std::size_t evenSteps = 48;
constexpr std::ptrdiff_t besideThePlayhead = 8;

struct Jump {
    double atS = 0;
    double load = 0; // the most by which any one source moves a shard's load then
};

/// Before the end of the run, in the order of time. A source counts with the higher of its rates at the start and as
/// they are set at the playhead.
std::vector<Jump> jumpsIn(const Scenario& scenario, double playheadS) {
    const Settings later = governingSettings(scenario, playheadS);
    const Plan plan = compilePlan(later);
    boost::unordered_flat_map<double, double> largest;
    for (const Source& source : sourcesOf(scenario.start)) {
        const double shards = source.isHot() ? 1 : std::max(plan.table().shards, later.cluster.shards);
        PerOp<double> load{};
        for (const Op op : bothOps)
            load[op] = std::max(source.perS()[op], sourceAt(later, source.number).perS()[op]) *
                       plan.loadWithLock(source.number, op) / shards;
        ProfileStep before;
        for (const ProfileStep& step :
             source.profile() ? std::span(*source.profile()) : std::span<const ProfileStep>()) {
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

std::vector<double> timesToKeep(std::vector<Jump> jumps, double playheadS) {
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

std::optional<Draft> draftOf(const Scenario& scenario, double playheadS) {
    std::vector<Jump> jumps = jumpsIn(scenario, playheadS);
    if (jumps.size() < 2 * (largestJumps + evenSteps))
        return std::nullopt;
    const std::vector<double> timesS = timesToKeep(std::move(jumps), playheadS);
    Scenario draft = scenario;
    for (Family& family : draft.start.families) {
        family.workload.profile = meansOf(family.workload.profile, timesS);
        for (HotKey& key : family.workload.hotKeys)
            key.profile = meansOf(key.profile, timesS);
    }
    const double marginS = scenario.start.durationS / 50; // four times a screen's usual span
    const Change* change = latestChange(scenario, playheadS);
    return Draft{std::move(draft), {(change != nullptr ? change->atS : playheadS) - marginS, playheadS + marginS}};
}

} // namespace hotlab
