#include "model/import/readers.h"

#include "model/base/chance.h"
#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/operations.h"
#include "model/import/parse/series_labels.h"
#include "model/import/tables/row_tally.h"
#include "model/placement/hashes.h"

#include <boost/unordered/unordered_flat_set.hpp>
#include <deque>
#include <fmt/ranges.h>
#include <future>
#include <numeric>
#include <utility>

namespace hotlab {
namespace {

void expectClearRoles(const TableRows& table, const ColumnRoles& roles) {
    if (roles.ambiguity.empty())
        return;
    std::vector<std::string> options;
    for (const ColumnRole role : roles.toChoose)
        options.push_back(fmt::format("--{}", columnRoleWords[role].option));
    const std::string start = table.head.empty()
                                  ? ""
                                  : fmt::format(" The first row is line {}: {}", table.head[0].line,
                                                cited(fmt::format("{}", fmt::join(table.head[0].cells, " | "))));
    throw InputError(options.empty() ? roles.ambiguity
                                     : fmt::format("{}: give {} a column's name, its number from 1, or none.{}",
                                                   roles.ambiguity, fmt::join(options, " or "), start));
}

/// The hash of some cells, with one more. Rows are told apart by this alone, so it has 64 bits on every machine: the
/// standard hashes have 32 in a browser, where two of 80,000 rows would share one as often as not.
std::uint64_t withCell(std::uint64_t hash, std::string_view cell) {
    return mixedBits(hash + 1) ^ tokenOffset(cell);
}

/// Finds the rows that an earlier export had too. Exports of 7:00 to 8:00 and of 8:00 to 9:00 both hold the samples of
/// 8:00, which would make a spike if they were added up.
class RepeatedRows {
public:
    /// Of a table with one row for each time, all rows are remembered. Any other must start where an earlier one ends,
    /// or end where it starts: two servers may have equal rows at the same time.
    void startPart(const std::vector<std::string>& names, bool hasOneRowForEachTime) {
        earlierFirsts_.insert(first_.begin(), first_.end());
        earlierLasts_.insert(latest_.begin(), latest_.end());
        first_ = latest_ = {};
        names_ = std::accumulate(names.begin(), names.end(), std::uint64_t{0}, withCell);
        isAtFirstTime_ = true;
        keepsAll_ = hasOneRowForEachTime;
    }

    bool isRepeat(const std::vector<std::string>& cells, const std::string& time) {
        if (time != time_ && !latest_.empty() && !keepsAll_) {
            if (std::exchange(isAtFirstTime_, false))
                first_.swap(latest_);
            latest_ = {};
        }
        time_ = time;
        const std::uint64_t row = std::accumulate(cells.begin(), cells.end(), names_, withCell);
        latest_.insert(row);
        return (isAtFirstTime_ ? earlierLasts_ : earlierFirsts_).contains(row);
    }

private:
    using Rows = boost::unordered_flat_set<std::uint64_t>; // their hashes

    Rows earlierFirsts_;
    Rows earlierLasts_;
    Rows first_;
    Rows latest_; // of `time_`, or all
    std::string time_;
    std::uint64_t names_ = 0; // their hash
    bool isAtFirstTime_ = true;
    bool keepsAll_ = false;
};

constexpr std::size_t rowsInABatch = 4096;
constexpr std::size_t bytesInABatch = 2'000'000;

class TableReader final : public Reader {
public:
    explicit TableReader(const ReadOptions& options)
        : answers_(&options.answers), hasCandidates_(!options.candidates.empty()), times_(options),
          counter_(options.answers) {}

    void read(RecognisedText& text) override {
        TableRows& table = *text.table;
        if (table.head.empty())
            return;
        expectClearRoles(table, text.spec.roles);
        startFile(text);
        for (TableRow& row : table.head)
            add(row);
        for (TableRow row; table.next(row);)
            add(row);
        handOver();
        waitForTallies();
        common_.skippedRows += table.skippedRows;
        for (const std::string& note : table.notes)
            common_.notes.push_back(file_.empty() ? note : fmt::format("{}: {}", file_, note));
    }

    std::vector<Measurement> finish() override {
        if (keys_.empty())
            throw InputError("it looks like a table, but no key in it has any requests");
        // A key with few values shows the times' spacing best.
        KeyTally& first =
            std::ranges::min_element(keys_, {}, [](const RowTally& one) { return one.tally.keys(); })->tally;
        const bool isLog = !roles_.holdsRates() && (roles_.of[OpColumn] || longestPeriod_);
        const Sampling ofAmounts = isLog ? Sampling::Counted : Sampling::Series;
        first.close(common_, hasAmounts_ ? ofAmounts : Sampling::Requests, times_, counter_.finish(common_));
        if (!roles_.series.empty() && common_.ratesOrCounts == Certainty::Known && !roles_.holdsRates())
            throw InputError("the columns look like series, but their times are not evenly spaced; for a log of "
                             "requests, name the key's column with --key");
        if (common_.ratesOrCounts == Certainty::Unknown && !common_.periodS)
            common_.ratesOrCounts = Certainty::Assumed;
        noteRows();
        std::vector<std::future<Measurement>> ranked;
        ranked.reserve(keys_.size());
        for (std::size_t key = 0; key < keys_.size(); ++key)
            ranked.push_back(std::async(launchPolicy(), [&, key] { return measurementOf(key, first); }));
        std::vector<Measurement> measurements;
        measurements.reserve(ranked.size());
        for (std::future<Measurement>& one : ranked)
            measurements.push_back(one.get());
        return measurements;
    }

private:
    void startFile(const RecognisedText& text) {
        const bool heldRates = roles_.holdsRates();
        table_ = text.table.get();
        roles_ = text.spec.roles;
        counter_.startFile(*table_, roles_, text.name);
        file_ = text.name;
        if (keys_.empty()) {
            makeKeys();
            describe(text.spec.format);
            noteColumns();
        } else if (heldRates != roles_.holdsRates())
            throw InputError("of this file and the one before it, one has rates and the other counts");
        times_.startFile(file_, roles_.of[TimeColumn].value_or(RoleColumn{}).unit);
        common_.hasResults = common_.hasResults || roles_.of[ResultColumn];

        repeats_.startPart(table_->names, !roles_.series.empty());
        part_ = 0;
        series_.clear();
        for (const RoleColumn& column : roles_.series) {
            const LabelledSeries series = seriesOfName(table_->names[column.index]);
            series_.emplace_back(series.key
                                     ? keys_.front().checker.idOf(*series.key, {table_->head.front().line - 1, file_})
                                     : unlistedKey,
                                 series);
            keys_.front().tally.noteWrite(series_.back().first, series.writes);
            common_.hasResults = common_.hasResults || series.outcome;
        }
    }

    void makeKeys() {
        hasAmounts_ = roles_.anyAmount().has_value();
        for (const KeyParts& parts : roles_.keys) {
            for (const KeyPart& part : parts)
                if (part.of != KeyPart::Of::Column)
                    longestPeriod_ = std::max(longestPeriod_.value_or(part.of), part.of);
            const bool isOneColumn = parts.size() == 1 && parts.front().of == KeyPart::Of::Column;
            const bool isNamed = isOneColumn && !table_->names[parts.front().column].empty();
            const std::string heading = isNamed ? table_->names[parts.front().column] : nameOfKey(parts);
            keys_.emplace_back(hasAmounts_, roles_.series.empty()
                                                ? heading
                                                : seriesOfName(table_->names[roles_.series.front().index]).keyLabel);
        }
    }

    void describe(Format format) {
        common_.measure = roles_.holdsRates() ? Measure::Rates : Measure::Counts;
        common_.whyNoPeriod = "the file has counts, but not the time that they cover";
        if (!hasAmounts_) {
            common_.format = format == Format::AccessLog ? "a web server's log" : "a table of single requests";
            common_.whyNoPeriod = "the file has requests, but not their times";
        } else if (roles_.holdsRates()) {
            common_.format = "a table of rates";
        } else {
            common_.format = roles_.amountsAreLabelled ? "a table of counts" : "a table of numbers";
            common_.ratesOrCounts = roles_.amountsAreLabelled ? Certainty::Assumed : Certainty::Unknown;
        }
        if (!roles_.series.empty())
            common_.format = "a table with a column for each key";
    }

    void add(TableRow& row) {
        row_ = &row;
        fitToColumns(row);
        if (row.part != std::exchange(part_, row.part))
            repeats_.startPart(table_->names, !series_.empty());
        if (const std::optional<RoleColumn>& time = roles_.of[TimeColumn];
            hasAmounts_ && time && repeats_.isRepeat(row.cells, cell(time->index)))
            ++repeatedRows_;
        else
            ++((series_.empty() ? addKeyRow() : addSeriesRow()) ? common_.countedRows : common_.skippedRows);
    }

    const std::string& cell(std::size_t column) const { return cellOf(*table_, *row_, column); }

    /// In a table separated by spaces, a key in the last column may hold spaces itself, and a log's line may end in any
    /// number of words.
    void fitToColumns(TableRow& row) const {
        const std::size_t columns = table_->names.size();
        const std::size_t key = roles_.of[KeyColumn].value_or(RoleColumn{columns}).index;
        const bool isSpaced = table_->separator == ' ';
        for (std::size_t index = columns; index < row.cells.size(); ++index) {
            if (isSpaced && key + 1 == columns)
                row.cells[key].append(" ").append(row.cells[index]);
            else if (!row.cells[index].empty() && !(isSpaced && !hasAmounts_ && table_->names.back().empty()))
                throw lineError(row.line,
                                fmt::format("{} stands past the last named column; {}", cited(row.cells[index]),
                                            isSpaced
                                                ? "where a key has spaces in it, separate the cells with tabs or commas"
                                                : "put quotes around a key or a number that has a " +
                                                      cited({&table_->separator, 1}) + " in it"));
        }
    }

    RowTime timeOfRow(const RoleColumn& column) {
        const std::string_view time = trimmed(cell(column.index));
        const std::optional<std::uint64_t> series =
            hasAmounts_ && answers_->zone ? std::optional(seriesOfRow()) : std::nullopt;
        return roles_.date && time.find(':') <= 2
                   ? times_.read(fmt::format("{} {}", cell(roles_.date->index), time), row_->line, series)
                   : times_.read(time, row_->line, series);
    }

    /// A hash of all but its amounts and its size.
    std::uint64_t seriesOfRow() const {
        std::uint64_t hash = 0;
        for (std::size_t column = 0; column < row_->cells.size() && series_.empty(); ++column) {
            const auto isIt = [&](ColumnRole role) {
                return roles_.of[role].value_or(RoleColumn{column + 1}).index == column;
            };
            if (std::ranges::none_of(std::array{ReadsColumn, WritesColumn, CountColumn, BytesColumn}, isIt))
                hash = withCell(hash, row_->cells[column]);
        }
        return hash;
    }

    bool addSeriesRow() {
        const RoleColumn time = roles_.of[TimeColumn].value_or(RoleColumn{});
        if (mayBeTotalLabel(trimmed(cell(time.index))) ||
            isAmong(lowered(cell(time.index)), "mean average avg min max"))
            return false;
        KeyTally& tally = keys_.front().tally;
        tally.setTime(timeOfRow(time));
        for (std::size_t index = 0; index < series_.size(); ++index) {
            const auto& [key, series] = series_[index];
            tally.add(key, series.side, counter_.numberIn(*row_, roles_.series[index]), series.each());
        }
        return true;
    }

    /// Whether the row has nothing in any key's columns.
    bool lacksKeys() const {
        bool hasColumn = false;
        bool hasValue = false;
        for (const KeyParts& parts : roles_.keys)
            for (const KeyPart& part : parts)
                if (part.of == KeyPart::Of::Column) {
                    hasColumn = true;
                    hasValue = !cell(part.column).empty() || hasValue;
                }
        return hasColumn && !hasValue;
    }

    /// A total's row has no operation or time of its own.
    bool isTotalRow() const {
        const auto lacks = [&](ColumnRole role) {
            const std::optional<RoleColumn>& column = roles_.of[role];
            return column && mayBeTotalLabel(cell(column->index));
        };
        const KeyParts& parts = roles_.keys.front();
        return !parts.empty() && parts.front().of == KeyPart::Of::Column &&
               mayBeTotalLabel(cell(parts.front().column)) && (lacks(OpColumn) || lacks(TimeColumn));
    }

    /// Returns whether the row counts requests.
    bool addKeyRow() {
        // With no key and no number, it is a logged event of another kind.
        // A request that lacks only the candidates still loads the cluster.
        const std::optional<RoleColumn>& operation = roles_.of[OpColumn];
        const bool isKeyless = lacksKeys() && !(hasCandidates_ && operation && !cell(operation->index).empty());
        if (isKeyless && !(hasAmounts_ && isFigure(trimmed(cell(roles_.anyAmount().value_or(RoleColumn{}).index)))))
            return false;
        const bool mayBeTotal = isTotalRow();
        const OperationMeaning meaning = mayBeTotal ? OperationMeaning{Side::Mixed} : counter_.meaningOf(*row_);
        if (!meaning.side || (mayBeTotal && !hasAmounts_))
            return false;
        const std::optional<RoleColumn>& timeColumn = roles_.of[TimeColumn];
        const RowTime time = timeColumn && !mayBeTotal ? timeOfRow(*timeColumn) : RowTime();
        CountedRow& counted = filling_.at(filled_++);
        counted.counts = counter_.countsOf(*row_, meaning);
        counted.time = time;
        counted.clockS = clockFor(time);
        counted.isKeyless = isKeyless;
        counted.line = {row_->line, file_};
        counted.cells.swap(row_->cells);
        for (const std::string& text : counted.cells)
            batchBytes_ += sizeof(std::string) + text.size();
        if (filled_ == filling_.size() || batchBytes_ > bytesInABatch)
            handOver();
        return true;
    }

    /// Several candidates are tallied on threads of their own while the next rows are read.
    void handOver() {
        waitForTallies();
        filling_.swap(tallied_);
        batchBytes_ = 0;
        const auto rows = std::span(tallied_).first(std::exchange(filled_, 0));
        for (std::size_t key = 0; key < keys_.size(); ++key)
            tallying_.push_back(
                std::async(launchPolicy(), [this, key, rows] { keys_[key].add(roles_.keys[key], rows); }));
    }

    void waitForTallies() {
        for (std::future<void>& one : std::exchange(tallying_, {}))
            one.get();
    }

    std::launch launchPolicy() const { return keys_.size() > 1 ? std::launch::async : std::launch::deferred; }

    /// For a key with an hour, a day or a month in it.
    double clockFor(const RowTime& time) const {
        if (!longestPeriod_)
            return 0;
        if (!time.monthFirstS ||
            (longestPeriod_ == KeyPart::Of::Month && std::abs(*time.monthFirstS - time.dayFirstS.value_or(0)) > dayS))
            throw lineError(row_->line, "a key's hour, day or month needs this row's time, which is missing or "
                                        "unclear; write it like 2026-03-14T09:30:00Z");
        return times_.clockAtS(*time.monthFirstS);
    }

    Measurement measurementOf(std::size_t key, const KeyTally& closed) {
        Measurement measurement = common_;
        if (&keys_[key].tally != &closed)
            keys_[key].tally.closeLike(closed);
        keys_[key].rankInto(measurement, roles_.keys[key], *answers_);
        if (!series_.empty()) // a total there is a column
            std::tie(measurement.countedRows, measurement.skippedRows) =
                std::pair{common_.countedRows, common_.skippedRows};
        return measurement;
    }

    void noteRows() {
        std::vector<std::string>& notes = common_.notes;
        if (hasAmounts_ && keys_.front().repeatedKeys() > 0 && !roles_.of[OpColumn] && !common_.periodS)
            notes.push_back(
                fmt::format("Rows that repeat a key are added to it; there are {}.", keys_.front().repeatedKeys()));
        if (repeatedRows_ > 0)
            notes.push_back(
                fmt::format("Rows that are the same in two exports count once; there are {}.", repeatedRows_));
    }

    void noteColumns() {
        std::vector<std::string>& notes = common_.notes;
        const bool hasReads = roles_.of[ReadsColumn].has_value();
        if (!roles_.of[CountColumn] && hasReads != roles_.of[WritesColumn].has_value())
            notes.push_back(fmt::format("No column gives {0}, so there are no {0}.", hasReads ? "writes" : "reads"));
        const std::vector<std::string>& names = table_->names;
        if (!names.empty() && !names.back().empty() && std::ranges::none_of(names, isKnownHeading, plainHeading))
            notes.push_back(
                fmt::format("The row that starts {} is taken as the columns' names.", cited(names.front())));
        std::vector<std::string> unused;
        for (std::size_t column = 0; column < table_->names.size(); ++column)
            if (!roles_.uses(column) && !table_->names[column].empty())
                unused.push_back(cited(table_->names[column]));
        if (const std::optional<RoleColumn>& key = roles_.of[KeyColumn]; !unused.empty())
            notes.push_back(fmt::format("{}Columns not used: {}.",
                                        key ? "The key is " + table_->citedColumn(key->index) + ". " : "",
                                        fmt::join(unused, ", ")));
    }

    const Answers* answers_;
    bool hasCandidates_;
    RowTimes times_;
    std::deque<RowTally> keys_; // in the order of the roles' keys
    RowCounter counter_;
    RepeatedRows repeats_;

    Measurement common_; // all that does not depend on the key
    bool hasAmounts_ = false;
    std::optional<KeyPart::Of> longestPeriod_; // in any key
    std::int64_t repeatedRows_ = 0;

    // Of the file that is being read, or was read last.
    const TableRows* table_ = nullptr;
    TableRow* row_ = nullptr;
    ColumnRoles roles_;
    std::string_view file_;
    int part_ = 0;
    std::vector<std::pair<KeyId, LabelledSeries>> series_;

    std::vector<CountedRow> filling_ = std::vector<CountedRow>(rowsInABatch);
    std::size_t filled_ = 0;
    std::size_t batchBytes_ = 0;
    std::vector<CountedRow> tallied_ = std::vector<CountedRow>(rowsInABatch);
    std::vector<std::future<void>> tallying_; // last, so that its threads end before anything that they use
};

} // namespace

ReaderPtr tableReader(const ReadOptions& options) {
    return std::make_unique<TableReader>(options);
}

} // namespace hotlab
