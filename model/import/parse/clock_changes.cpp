#include "model/import/parse/clock_changes.h"

#include "model/base/text.h"
#include "model/base/time.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace hotlab {
namespace {

constexpr std::int64_t hourSeconds = 3600;
constexpr std::int64_t daySeconds = 24 * hourSeconds;
/// More than a year has, which is the most that can be imported.
constexpr std::size_t maxHoursKept = 40'000;

/// One zone for each rule that is in wide use. All of North America changes at the same clock time.
constexpr std::string_view changingZones =
    "Europe/London Europe/Berlin Europe/Helsinki America/New_York America/Santiago "
    "America/Havana Australia/Sydney Pacific/Auckland Asia/Jerusalem Asia/Beirut Africa/Cairo Africa/Casablanca";

/// Those under which the zone's clock shows this time, the earlier moment's first: none, one or two.
std::vector<int> offsetsShowing(const ZoneOffset& zone, std::int64_t localS) {
    std::vector<int> offsets;
    for (const int offset : {zone(localS - daySeconds), zone(localS + daySeconds)})
        if (zone(localS - offset) == offset && std::ranges::count(offsets, offset) == 0)
            offsets.push_back(offset);
    return offsets;
}

bool isAtNight(std::int64_t hour) {
    return (hour % 24 + 24 + 2) % 24 < 6; // from 22:00 to 04:00
}

} // namespace

ZonedClock::Offsets ZonedClock::offsetsAt(double localS) {
    constexpr std::int64_t quarterS = hourSeconds / 4;
    if (byQuarter_.size() > maxHoursKept)
        byQuarter_.clear();
    const auto [entry, isNew] = byQuarter_.try_emplace(periodAt(localS, quarterS));
    if (isNew) {
        const std::vector<int> offsets = offsetsShowing(zone_, entry->first * quarterS);
        entry->second = offsets.empty() ? Offsets{.isSkipped = true} : Offsets{offsets.front(), offsets.back()};
    }
    return entry->second;
}

void ZonedClock::orderByRows(double& timeS, double& otherS, std::optional<std::uint64_t> series) {
    ++repeatedRows_;
    filesStartedThere_ += beforeS_ ? 0 : 1;
    // The nearer to the row before, which holds for files in either order. Of two as near, the one that goes on.
    const auto distanceS = [&](double oneS) {
        return std::abs(oneS - beforeS_.value_or(timeS) - std::copysign(1e-3, stepS_));
    };
    if (distanceS(otherS) < distanceS(timeS))
        std::swap(timeS, otherS);
    // Hourly samples have the same clock time in both hours, and only a series that comes again tells them apart.
    if (timeS != beforeS_) {
        seriesAtTime_.clear();
        stepS_ = timeS - beforeS_.value_or(timeS);
    }
    if (series && std::abs(stepS_) >= std::abs(otherS - timeS) && (otherS - timeS) * stepS_ > 0 &&
        !seriesAtTime_.insert(*series).second)
        std::swap(timeS, otherS);
}

double ZonedClock::unixTimeOf(double localS, std::string_view zoneName, std::optional<std::uint64_t> series) {
    const Offsets offsets = offsetsAt(localS);
    double timeS = localS - offsets.earlier;
    double otherS = localS - offsets.later;
    if (offsets.isSkipped) {
        problem_ = "is in the hour that this zone's clocks leave out; check the zone";
    } else if (timeS != otherS && zoneName.size() == 3) {
        const bool isSummer = zoneName.ends_with("dt") || zoneName == "bst";
        timeS = otherS = isSummer || (zoneName == "ist" && offsets.later == 0) ? timeS : otherS;
    } else if (timeS != otherS) {
        orderByRows(timeS, otherS, series);
    }
    if (!zoneName.empty() &&
        nameByOffset_.try_emplace(std::llround(localS - timeS), zoneName).first->second != zoneName)
        problem_ = "names another clock than an earlier row, where this zone has only one; check the zone";
    // Rows in order leave the two equal hours from the one that is nearer. A stray row or two do no harm.
    const bool leavesFromTheFarHour =
        beforeS_ && timeS == otherS && std::abs(timeS - otherBeforeS_) < std::abs(timeS - *beforeS_);
    if ((leavesFromTheFarHour && repeatedRows_ > 2) || filesStartedThere_ > 1)
        problem_ =
            "comes after times that this zone's clocks show twice, and the order of the rows does not tell which "
            "are meant; join the rows in the order in which they were logged, or export the times in UTC";
    stepS_ = beforeS_ && timeS != *beforeS_ ? timeS - *beforeS_ : stepS_;
    beforeS_ = timeS;
    otherBeforeS_ = otherS;
    return timeS;
}

void ClockChangeDetector::add(double localS) {
    const std::int64_t number = periodAt(localS, hourSeconds);
    if (hours_.size() > maxHoursKept)
        return;
    Hour& hour = hours_[number];
    ++hour.rows;
    if (beforeS_ && *beforeS_ != localS && periodAt(*beforeS_, hourSeconds) == number) {
        const std::size_t way = localS > *beforeS_ ? 0 : 1;
        ++hour.steps[way];
        hour.longestS[way] = std::max(hour.longestS[way], std::abs(localS - *beforeS_));
    }
    beforeS_ = localS;
}

/// Nearly all steps go one way, and one goes the other way by more than a row that was logged late.
bool ClockChangeDetector::Hour::turnsBack() const {
    constexpr double lateS = 600;
    return (steps[0] > 4 * steps[1] && longestS[1] > lateS) || (steps[1] > 4 * steps[0] && longestS[0] > lateS);
}

double ClockChangeDetector::rowsIn(std::int64_t hour) const {
    const auto found = hours_.find(hour);
    return found == hours_.end() ? 0 : found->second.rows;
}

std::optional<double> ClockChangeDetector::changeS(const ZoneLookup& zones) const {
    std::vector<ZoneOffset> changing;
    const auto someZoneShows = [&](std::int64_t hour, std::size_t times) {
        if (changing.empty() && zones)
            for (const std::string_view name : wordsOf(changingZones))
                changing.push_back(zones(std::string(name)));
        return std::ranges::any_of(changing, [&](const ZoneOffset& zone) {
            return zone && offsetsShowing(zone, hour * hourSeconds).size() == times;
        });
    };
    for (const auto& [number, hour] : hours_) {
        // Rows in no order show a repeated hour only by their number.
        const double beside = std::max(rowsIn(number - 1), rowsIn(number + 1));
        if (isAtNight(number) && (hour.turnsBack() || (beside > 0 && hour.rows >= 1.7 * beside)) &&
            someZoneShows(number, 2))
            return static_cast<double>(number * hourSeconds);
        if (isAtNight(number + 1) && rowsIn(number + 1) == 0 && rowsIn(number + 2) > 0 && someZoneShows(number + 1, 0))
            return static_cast<double>((number + 1) * hourSeconds);
    }
    return std::nullopt;
}

std::optional<double> ClockChangeDetector::setBackS() const {
    for (const auto& [number, hour] : hours_)
        if (isAtNight(number) && hour.turnsBack() && rowsIn(number - 1) + rowsIn(number + 1) > 0)
            return static_cast<double>(number * hourSeconds);
    return std::nullopt;
}

} // namespace hotlab
