#pragma once

#include "model/import/sample_log.h"
#include "model/import/timestamp.h"

#include <string>

namespace hotlab {

/// Reads a file's times, and settles from all of them how they are written and whether they are times at all.
class RowTimes {
public:
    /// The seconds that 1 stands for in a time that is a number; 0 where the file does not say.
    explicit RowTimes(double unitS = 0) : unitS_(unitS) {}

    /// Under both orders of day and month, or under neither once the times cannot be read.
    Timestamp read(std::string_view text, std::int64_t line);

    bool any() const { return !first_.empty(); }
    Notation order() const;
    /// Why they cannot be used; empty if they can. Only single requests are expected to come in the order of time.
    std::string doubt(bool ofSingleRequests) const;
    /// Whether they are small numbers for which nothing names a unit.
    bool lackAUnit() const { return smallNumbers_ && unitS_ == 0; }

private:
    struct Extent {
        double firstS = never;
        double lastS = -never;
        double latestS = never; // of the row before
        double longestJumpS = 0;
        std::int64_t rises = 0;
        std::int64_t falls = 0;
        bool holds = true; // every time so far could be read this way

        void add(std::optional<double> timeS);
        double lengthS() const { return lastS - firstS; }
        bool isUnbroken() const { return longestJumpS < lengthS() / 10; }
    };
    Timestamp numberAsTime(std::string_view text);
    std::optional<double> numberToSeconds(std::optional<double> value);

    double unitS_;
    Extent monthFirst_;
    Extent dayFirst_;
    bool numbers_ = false;
    bool smallNumbers_ = false; // too small to be Unix times
    bool dateless_ = false;
    std::string first_;
    std::string unreadable_;
};

/// Whether it is a time with a date, or a Unix time.
bool isDatedTime(std::string_view text);

} // namespace hotlab
