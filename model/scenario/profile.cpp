#include "model/scenario/profile.h"

#include "model/base/limits.h"
#include "model/base/time.h"

#include <algorithm>
#include <span>

namespace hotlab {
namespace {

constexpr int hoursInADay = 24;
constexpr int stairsInAnHour = 4;

/// Tenths of the average at each full hour from midnight, in the order of DailyShape. Each day adds up to 240. These
/// are typical outlines and no measurement.
constexpr std::array<std::array<int, hoursInADay>, 3> tenthsByHour{{
    {2, 2, 2, 2, 2, 2, 3, 7, 14, 20, 22, 22, 18, 19, 21, 21, 19, 14, 8, 6, 5, 4, 3, 2},
    {8, 5, 3, 2, 2, 2, 4, 7, 9, 9, 10, 10, 11, 11, 11, 11, 12, 13, 15, 18, 20, 20, 16, 11},
    {4, 4, 50, 50, 50, 10, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4},
}};

} // namespace

Stair stairAt(const std::vector<ProfileStep>& profile, double timeS) {
    const auto next = std::ranges::upper_bound(profile, timeS, {}, &ProfileStep::fromS);
    const ProfileStep step = next == profile.begin() ? ProfileStep() : *std::prev(next);
    return {{step.reads, step.writes}, next == profile.end() ? never : next->fromS};
}

PerOp<double> peakMultipliers(const Profile& profile) {
    if (!profile || profile->empty())
        return {1, 1};
    return {std::ranges::max(*profile, {}, &ProfileStep::reads).reads,
            std::ranges::max(*profile, {}, &ProfileStep::writes).writes};
}

ListIndexes mostSpikingKey(const Settings& settings) {
    const auto peakPerS = [](const Source& source) {
        const HotKey& key = source.key();
        double most = 0;
        for (const ProfileStep& step : key.profile ? std::span(*key.profile) : std::span<const ProfileStep>())
            most = std::max(most, key.readsPerS * step.reads + key.writesPerS * step.writes);
        return key.profile ? most : key.readsPerS + key.writesPerS;
    };
    const std::vector<Source> keys = hotKeysOf(settings);
    if (std::ranges::none_of(keys, [](const Source& key) { return static_cast<bool>(key.profile()); }))
        return keys.empty() ? ListIndexes() : keys.front().at;
    return std::ranges::max(keys, {}, peakPerS).at;
}

Stair dailyStairAt(DailyShape shape, double startHour, double timeS) {
    if (shape == DailyShape::Flat)
        return {.untilS = never};
    constexpr double stairS = 3600.0 / stairsInAnHour;
    const double offsetS = startHour * 3600;
    const std::int64_t stair = periodAt(std::min(timeS, limits::longestS) + offsetS, stairS);
    const auto& tenths = tenthsByHour.at(static_cast<std::size_t>(shape) - 1);
    const auto hour = static_cast<std::size_t>(stair / stairsInAnHour);
    const double times = std::lerp(tenths[hour % hoursInADay], tenths[(hour + 1) % hoursInADay],
                                   static_cast<double>(stair % stairsInAnHour) / stairsInAnHour) /
                         10;
    return {{times, times}, timeS < limits::longestS ? static_cast<double>(stair + 1) * stairS - offsetS : never};
}

bool Profile::operator==(const Profile& other) const {
    return get() == other.get() || (get() != nullptr && other.get() != nullptr && *get() == *other);
}

Profile profileOf(std::vector<ProfileStep> steps) {
    return {steps.empty() ? nullptr : std::make_shared<const std::vector<ProfileStep>>(std::move(steps))};
}

bool variesOverTime(const Settings& settings) {
    return std::ranges::any_of(sourcesOf(settings), [](const Source& source) {
        return source.workload().dailyShape != DailyShape::Flat || source.profile();
    });
}

} // namespace hotlab
