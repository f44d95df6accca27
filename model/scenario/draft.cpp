#include "model/scenario/draft.h"

#include "model/scenario/profile.h"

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
    double perS = 0; // the most by which any one source's rate moves then
};

/// In the order of time.
std::vector<Jump> jumpsIn(const Settings& settings) {
    boost::unordered_flat_map<double, double> largest;
    for (const Source& source : sourcesOf(settings)) {
        const PerOp<double> perS = source.perS();
        ProfileStep before;
        for (const ProfileStep& step :
             source.profile() ? std::span(*source.profile()) : std::span<const ProfileStep>()) {
            double& most = largest[step.fromS];
            most = std::max(most, perS[Read] * std::abs(step.reads - before.reads) +
                                      perS[Write] * std::abs(step.writes - before.writes));
            before = step;
        }
    }
    std::vector<Jump> jumps;
    for (const auto& [atS, perS] : largest)
        jumps.push_back({atS, perS});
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
    std::ranges::stable_sort(jumps, std::greater<>(), &Jump::perS);
    for (const Jump& jump : std::span(jumps).first(largestJumps))
        timesS.push_back(jump.atS);
    std::ranges::sort(timesS);
    timesS.erase(std::unique(timesS.begin(), timesS.end()), timesS.end());
    return timesS;
}

/// Its mean from each of the times to the next. No step of it comes after the last time.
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
    means.push_back({timesS.back(), profile->back().reads, profile->back().writes});
    return profileOf(std::move(means));
}

} // namespace

std::optional<Draft> draftOf(const Scenario& scenario, double playheadS) {
    std::vector<Jump> jumps = jumpsIn(scenario.start);
    if (jumps.size() < 2 * (largestJumps + evenSteps))
        return std::nullopt;
    const std::vector<double> timesS = timesToKeep(std::move(jumps), playheadS);
    Scenario draft = scenario;
    for (Family& family : draft.start.families) {
        family.workload.profile = meansOf(family.workload.profile, timesS);
        for (HotKey& key : family.workload.hotKeys)
            key.profile = meansOf(key.profile, timesS);
    }
    const double marginS = scenario.start.durationS / 50; // more than the figures of one screen cover
    std::optional<double> changeS;
    for (const Change& change : scenario.changes)
        if (change.atS > 0 && change.atS <= playheadS)
            changeS = std::max(changeS.value_or(0), change.atS);
    return Draft{std::move(draft), {changeS.value_or(playheadS) - marginS, playheadS + marginS}};
}

} // namespace hotlab
