#pragma once

#include "model/base/quantity.h"
#include "model/results/report.h"
#include "model/results/series.h"

#include <functional>
#include <span>

namespace hotlab {

/// How a figure sums up a span of a run.
enum class Summary : std::uint8_t { Mean, Peak, End, Total, Percentile, Other };

/// The direction in which a figure gets worse.
enum class Worse : std::uint8_t { Higher, Lower, Neither };

/// Takes a figure from a report, or from an entry of one of its lists.
struct FigureReader {
    FigureReader() = default;

    /// `read` is a function or a member of the report, or of a hot key's, a family's or a shard's part of it.
    template <typename Read>
    // NOLINTNEXTLINE(google-explicit-constructor): so that a row of the table can name a member
    FigureReader(Read read) {
        if constexpr (std::invocable<Read, const Report&>)
            setTo([read](const Report& report, std::size_t) { return std::invoke(read, report); });
        else if constexpr (std::invocable<Read, const HotKeyReport&>)
            setTo([read](const Report& report, std::size_t i) { return std::invoke(read, report.hotKeys[i]); });
        else if constexpr (std::invocable<Read, const FamilyReport&>)
            setTo([read](const Report& report, std::size_t i) { return std::invoke(read, report.families[i]); });
        else
            setTo([read](const Report& report, std::size_t i) { return std::invoke(read, report.shards[i]); });
    }

    std::function<Value(const Report&, std::size_t entry)> value;
    bool isWhole = false; // JSON writes it without a decimal point

private:
    template <typename Read>
    void setTo(Read read) {
        using Result = std::invoke_result_t<Read, const Report&, std::size_t>;
        isWhole = std::same_as<Result, int>;
        value = [read](const Report& report, std::size_t entry) -> Value {
            return std::conditional_t<std::same_as<Result, int>, double, Result>(read(report, entry));
        };
    }
};

/// One row of the table of figures. The run report, its page in the manual, the series, the tiles, sweeps and lessons
/// all read that table.
struct Figure {
    std::string pointer; // in `hotlab run --json`, with * for an entry of `hot_keys`, `families` or `shards`
    /// May hold {key} for that entry's name, and the system's {shard}, {shards}, {failing}, {backlog}, {latency} and
    /// {write_latency}.
    std::string label;
    Unit unit = Unit::None;
    Summary summary = Summary::Mean;
    FigureReader read;
    std::string_view help = {}; // empty where the manual has said it of a figure like this one
    Worse worse = Worse::Higher;
    double alarmsAbove = never;
    double idle = 0;          // its value while it has nothing to tell
    FigureReader isSet = {};  // false where there is nothing to measure, such as the latency of no requests
    bool isWorthATile = true; // a lesson gives it one when its text names it
    /// For each frame of a run, where the plots or `hotlab series` have it, and its column there.
    std::function<const std::vector<double>&(const Series&)> overTime = {};
    std::string column = {};

    /// "hot_keys", "families" or "shards"; empty for a figure of the whole run.
    std::string_view list() const;
    /// In this report: the length of its list, or else 1.
    std::size_t entriesIn(const Report& report) const;
    bool appliesTo(Kind kind) const;
};

/// In the order of `hotlab run --json`.
std::span<const Figure> figureTable();

/// A figure of the whole run, or of one entry of a list.
struct FigureAt {
    const Figure* figure = nullptr;
    std::size_t entry = 0;

    const Figure* operator->() const { return figure; }
    std::string pointer() const;
    /// Nothing if the report's list is too short.
    std::optional<Value> valueIn(const Report& report) const;
    /// For a number that the report has.
    double numberIn(const Report& report) const;
    /// False where the report's system or traffic has no such thing, and the number is only a stand-in.
    bool isMeasuredIn(const Report& report) const;
    /// "Hottest node", "post:24: writes failing".
    std::string label(Kind kind, std::string_view entryName = {}) const;
    std::string label(const Settings& settings) const;
    /// For a sentence, which says what it counts: "180%", "4.5 ms", "1,400".
    std::string format(double number) const;
    /// To stand alone: also "1,400 /s" and "8×".
    std::string formatWithUnit(double number) const;
};

std::optional<FigureAt> findFigure(std::string_view pointer);
/// For a pointer that is known to be a figure's.
FigureAt figureAt(std::string_view pointer);

/// Of reads and writes together.
double failedShareOfAll(const TrafficReport& traffic);
/// Of the reads or of the writes, whichever is worse.
double worstFailedShare(const Report& report);

} // namespace hotlab
