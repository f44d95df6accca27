#pragma once

#include "model/import/measurement.h"

#include <limits>
#include <string_view>

namespace hotlab {

/// The time from the earliest request to the latest, in any order.
class TimeSpan {
public:
    /// The seconds that 1 stands for in a time that is a number; 0 where the file does not say.
    explicit TimeSpan(double unitS) : unitS_(unitS) {}

    void add(std::string_view text, std::int64_t line);
    /// Sets the period, or says why the times leave it open.
    void settle(Measurement& measurement) const;

private:
    struct Extent {
        double firstS = std::numeric_limits<double>::infinity();
        double lastS = -std::numeric_limits<double>::infinity();
        bool holds = true; // every time so far could be read this way
        void add(std::optional<double> timeS);
        double lengthS() const { return lastS - firstS; }
    };
    std::optional<double> numberToSeconds(std::optional<double> value);
    std::string doubt(const Extent& extent) const;

    double unitS_;
    Extent monthFirst_;
    Extent dayFirst_;
    double stepS_ = 3600; // the coarsest of an hour, a minute, a second and 0 that every time is a multiple of
    bool numbers_ = false;
    bool bareNumbers_ = false; // with no unit in the header or in their size
    bool dateless_ = false;
    std::string first_;
    std::string unreadable_;
};

} // namespace hotlab
