#pragma once

#include "model/import/parse/lines.h"
#include "model/import/parse/timestamp.h"
#include "model/import/read_spec.h"
#include "model/import/tally/sample_log.h"

namespace hotlab {

/// Reads the times of one or more files, and settles from all of them how they are written and whether they are times
/// at all.
class RowTimes {
public:
    /// For times that are UTC, or Unix times.
    RowTimes() = default;
    /// Throws InputError if the zone is not known.
    explicit RowTimes(const ReadOptions& options);

    /// `unitS` is what 1 stands for in a time that is a number; 0 where the file does not say.
    void startFile(std::string_view name, double unitS);
    /// Under both ways of reading it, or under neither once the times cannot be read. Throws InputError if the zone's
    /// clock cannot have shown it. For `series`, see ZonedClock.
    RowTime read(std::string_view text, std::int64_t line, std::optional<std::uint64_t> series = {});
    /// What the zone's clocks showed at a Unix time; UTC if no zone is given.
    double clockAtS(double timeS) const;

    /// Otherwise they are as the file's clock showed them, in a zone that is not known.
    bool areUtc() const { return zone_ || !firstTime_.isLocal; }

    Notation order() const;
    /// Why they cannot be used; empty if they can. Only single requests are expected to come in the order of time.
    /// Throws InputError where they need a zone.
    std::string whyUnusable(bool ofSingleRequests) const;
    /// What was assumed about times that can be used.
    std::vector<std::string> notes() const;

private:
    struct FileSpan {
        std::string name;
        double firstS = never;
        double lastS = -never;
        std::int64_t rows = 0;
    };

    /// All times so far, under one way of reading them.
    struct Reading {
        double firstS = never;
        double lastS = -never;
        double latestS = never; // of the row before
        double longestJumpS = 0;
        std::int64_t rises = 0;
        std::int64_t falls = 0;
        bool holds = true; // every time so far could be read this way
        std::vector<FileSpan> files = std::vector<FileSpan>(1);
        std::optional<ZonedClock> zoned;
        ClockChangeDetector clockChanges;

        void add(double timeS);
        double lengthS() const { return lastS - firstS; }
        bool isUnbroken() const { return longestJumpS < lengthS() / 10; }
    };

    Timestamp numberAsTime(std::string_view text);
    std::optional<double> numberToSeconds(std::optional<double> value);
    std::optional<double> place(std::optional<double> timeS, Reading& reading, double yearS);
    const Reading& chosen() const { return order() == MonthFirst ? monthFirst_ : dayFirst_; }
    void expectOneClock() const;
    std::vector<FileSpan> filesInOrder() const;

    ZoneLookup zones_;
    ZoneOffset zone_;
    std::string_view file_;
    double unitS_ = 0;
    std::optional<std::uint64_t> series_; // of the last row
    Reading monthFirst_;
    Reading dayFirst_;
    std::string lastText_; // rows often repeat a time, which is then parsed once
    Timestamp last_;
    Timestamp firstTime_;
    bool numbers_ = false;
    bool smallNumbers_ = false; // too small to be Unix times
    bool passedMidnight_ = false;
    // Each names a line and cites its time.
    std::string first_;
    std::string unreadable_;
    std::string ofOtherClock_;
};

/// Whether it is a time with a date, or a Unix time.
bool isDatedTime(std::string_view text);

} // namespace hotlab
