#pragma once

#include "model/base/operation.h"
#include "model/scenario/scenario.h"
#include "model/scenario/sources.h"

namespace hotlab {

/// The multipliers at a time, and when they next change.
struct Stair {
    PerOp<double> times{1, 1};
    double untilS = 0;
};

Stair stairAt(const std::vector<ProfileStep>& profile, double timeS);
/// The same for the daily shape, whose mean over a day is 1.
Stair dailyStairAt(DailyShape shape, double startHour, double timeS);

Profile profileOf(std::vector<ProfileStep> steps);
/// The highest of its steps' multipliers; 1 where there is no profile.
PerOp<double> peakMultipliers(const Profile& profile);
/// Whether any rate follows a profile or a daily shape.
bool variesOverTime(const Settings& settings);
/// The hot key whose own profile takes it to the highest rate; the first, where no key has a profile.
ListIndexes mostSpikingKey(const Settings& settings);

} // namespace hotlab
