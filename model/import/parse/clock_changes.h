#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace hotlab {

/// The seconds by which a zone's clocks are ahead of UTC at a Unix time.
using ZoneOffset = std::function<int(std::int64_t)>;
/// By its IANA name; empty if there is no such zone.
using ZoneLookup = std::function<ZoneOffset(const std::string&)>;

/// Turns one zone's clock times into Unix times. Where the clock shows an hour twice, the order of the rows decides.
class ZonedClock {
public:
    explicit ZonedClock(ZoneOffset zone) : zone_(std::move(zone)) {}

    void startFile() { beforeS_.reset(); }
    /// `zoneName` is the row's own, such as cdt. Where rows are samples, `series` tells which series this one is of.
    double unixTimeOf(double localS, std::string_view zoneName, std::optional<std::uint64_t> series);
    /// What is wrong with the last time, if the times so far cannot be placed; else empty.
    std::string_view problem() const { return problem_; }

private:
    /// The offsets before and after a change; the same two where the clock shows the time once.
    struct Offsets {
        int earlier = 0;
        int later = 0;
        bool isSkipped = false;
    };
    Offsets offsetsAt(double localS);
    /// Of the two moments at which the clock showed a time, makes the first the one that the rows before it point to.
    void orderByRows(double& timeS, double& otherS, std::optional<std::uint64_t> series);

    ZoneOffset zone_;
    std::map<std::int64_t, Offsets> byQuarter_; // of an hour
    std::map<std::int64_t, std::string> nameByOffset_;
    std::optional<double> beforeS_;
    double otherBeforeS_ = 0;              // the row before, had it been in the other of two equal hours
    double stepS_ = 0;                     // the last that was not 0
    std::set<std::uint64_t> seriesAtTime_; // that have a sample at the time of the row before
    int repeatedRows_ = 0;                 // that only their order has placed
    int filesStartedThere_ = 0;
    std::string_view problem_;
};

/// Watches clock times of no known zone for an hour that comes twice or is left out.
class ClockChangeDetector {
public:
    void startFile() { beforeS_.reset(); }
    void add(double localS);
    /// The start of an hour that looks so, at a time when clocks do change somewhere.
    std::optional<double> changeS(const ZoneLookup& zones) const;
    /// For times with no year: the start of an hour of the night in which rows that are in order turn back.
    std::optional<double> setBackS() const;

private:
    struct Hour {
        double rows = 0;
        std::array<double, 2> steps{};    // from row to row: forward and back
        std::array<double, 2> longestS{}; // of those

        bool turnsBack() const;
    };
    double rowsIn(std::int64_t hour) const;

    std::map<std::int64_t, Hour> hours_;
    std::optional<double> beforeS_;
};

} // namespace hotlab
