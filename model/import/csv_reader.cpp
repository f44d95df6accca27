#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/csv_ledger.h"
#include "model/import/csv_rows.h"
#include "model/import/readers.h"
#include "model/import/redis_commands.h"
#include "model/import/time_span.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr std::string_view readWords =
    "read r reads get select query scan head lookup fetch find consume getitem batchgetitem transactgetitems readrows";
constexpr std::string_view writeWords = "write w writes put post patch insert update upsert delete remove create add "
                                        "increment produce putitem updateitem deleteitem batchwriteitem "
                                        "transactwriteitems mutaterow";

using Cells = std::vector<std::string>;

/// A code fence, a comment, a table's rule, or a footer such as "(6 rows)".
bool isDecoration(const Cells& cells) {
    const auto isRule = [](const std::string& cell) { return cell.find_first_not_of("-+=: ") == std::string::npos; };
    const bool isAlone = std::all_of(cells.begin() + 1, cells.end(), [](const auto& cell) { return cell.empty(); });
    return std::ranges::all_of(cells, isRule) || (isAlone && cells.front().find_first_of("`#(") == 0);
}

class KeyTable {
public:
    explicit KeyTable(const CsvHeader& header)
        : header_(header), ledger_(header), span_(header.time.value_or(CsvColumn{}).unitS) {}

    void add(const Cells& cells, std::int64_t line) {
        cells_ = &cells;
        line_ = line;
        if (std::ranges::all_of(cells, [](const std::string& cell) { return trimmed(cell).empty(); }))
            return;
        if (isDecoration(cells) || repeatsHeader() || !addKey())
            ++measurement_.skippedRows;
        else
            ++measurement_.countedRows;
    }

    Measurement finish() {
        measurement_.measure = header_.holdsRates() ? Measure::Rates : Measure::Counts;
        measurement_.format = header_.holdsRates() ? "a CSV of rates" : "a CSV of counts";
        measurement_.whyNoPeriod = "the file has counts, but not the time that they cover";
        if (!header_.anyAmount())
            measurement_.format = "a CSV of single requests";
        if (timesRequests())
            span_.settle(measurement_);
        ledger_.settle(measurement_);
        addNotes();
        return measurement_;
    }

private:
    bool timesRequests() const { return header_.time && !header_.anyAmount(); }

    const std::string& cell(const std::optional<CsvColumn>& column) const {
        const std::size_t index = column.value_or(CsvColumn{}).index;
        if (index >= cells_->size())
            throw lineError(line_, fmt::format("the row that starts {} has no cell for {}; complete or delete the row",
                                               cited(cells_->front()), cited(header_.names[index])));
        return (*cells_)[index];
    }

    bool repeatsHeader() const {
        return header_.names.size() > 1 && cells_->size() >= header_.names.size() &&
               std::equal(header_.names.begin(), header_.names.end(), cells_->begin());
    }

    /// Returns whether the row counts requests.
    bool addKey() {
        for (std::size_t index = header_.names.size(); index < cells_->size(); ++index)
            if (!(*cells_)[index].empty())
                throw lineError(line_, fmt::format("{} stands past the last named column; put quotes around a key or "
                                                   "a number that has a {} in it",
                                                   cited((*cells_)[index]), cited({&header_.separator, 1})));
        const std::string& key = cell(header_.key);
        expectDecoded(key, line_);
        if (key.find('\n') != std::string::npos)
            throw lineError(line_, "the key " + cited(key) + " runs over several lines; look for a stray quote");
        // With no key and no number, it is a row of units or a logged event of another kind.
        if (key.empty() && !(header_.anyAmount() && numberCellOf(cell(header_.anyAmount())).isNumber()))
            return false;
        double Amount::*const side = sideOfRow();
        if (side == nullptr)
            return false;
        if (timesRequests())
            addTime();
        if (!ledger_.add(key, amountOfRow(side), line_) && header_.holdsRates())
            noteRepeatedRate(key);
        return true;
    }

    void addTime() {
        const std::string_view time = trimmed(cell(header_.time));
        if (header_.date && time.find(':') <= 2)
            span_.add(fmt::format("{} {}", cell(header_.date), time), line_);
        else
            span_.add(time, line_);
    }

    void noteRepeatedRate(const std::string& key) {
        if (header_.time && firstTime_ != cell(header_.time) && !firstTime_.empty())
            throw lineError(line_, cited(key) + " has rates at several times; keep the rows of one time, or give each "
                                                "key's average");
        repeatedRates_ += header_.operation ? 0 : 1;
    }

    /// Null for a command that asks for no key.
    double Amount::*sideOfRow() const {
        if (!header_.operation)
            return &Amount::mixed;
        const std::string word = lowered(trimmed(cell(header_.operation)));
        if (isAmong(word, readWords))
            return &Amount::reads;
        if (isAmong(word, writeWords))
            return &Amount::writes;
        if (const std::optional<RedisEffect> effect = redisEffectOf(word)) {
            if (effect == RedisEffect::None)
                return nullptr;
            return effect == RedisEffect::Reads ? &Amount::reads : &Amount::writes;
        }
        if (word.empty() && lowered(cell(header_.key)).ends_with("total"))
            return header_.anyAmount() ? &Amount::mixed : nullptr;
        throw lineError(line_, cited(cell(header_.operation)) +
                                   " is not known as a read or a write; write read or write, or delete the row");
    }

    void readNumber(const std::optional<CsvColumn>& column, double Amount::*side, RowAmount& amount) {
        if (!column)
            return;
        const std::string_view text = trimmed(cell(column));
        if (text.empty() || text == "-") {
            ++emptyCells_;
            return;
        }
        const NumberCell number = numberCellOf(text);
        if (!number.isNumber())
            throw lineError(line_, fmt::format("{} under {} is not a number from 0 up; write one like 1234.5",
                                               cited(text), cited(header_.names[column->index])));
        ledger_.observe(number, text, line_);
        const double perS = column->unitS > 0 ? column->unitS : 1;
        amount.withPoint.*side = number.pointFirst() / perS;
        amount.withComma.*side = number.commaFirst() / perS;
    }

    RowAmount amountOfRow(double Amount::*side) {
        RowAmount amount;
        if (!header_.anyAmount())
            amount.withPoint.*side = amount.withComma.*side = 1;
        if (header_.time && header_.holdsRates() && firstTime_.empty())
            firstTime_ = cell(header_.time);
        readNumber(header_.reads, &Amount::reads, amount);
        readNumber(header_.writes, &Amount::writes, amount);
        readNumber(header_.requests, side, amount);
        if (header_.requests && (header_.reads || header_.writes))
            takeOtherSideFromSum(amount);
        return amount;
    }

    /// For a table with all requests and only one of reads and writes.
    void takeOtherSideFromSum(RowAmount& amount) const {
        const auto rest = [](const Amount& row) { return row.mixed - row.reads - row.writes; };
        if (rest(amount.withPoint) < 0 && rest(amount.withComma) < 0)
            throw lineError(line_, cited(cell(header_.requests)) +
                                       " is less than the reads or writes that are part of it; correct the row");
        for (Amount* row : {&amount.withPoint, &amount.withComma}) {
            (header_.reads ? row->writes : row->reads) = std::max(0.0, rest(*row));
            row->mixed = 0;
        }
    }

    void addNotes() {
        std::vector<std::string>& notes = measurement_.notes;
        if (!header_.requests && header_.reads.has_value() != header_.writes.has_value())
            notes.push_back(
                fmt::format("No column gives {0}, so there are no {0}.", header_.reads ? "writes" : "reads"));
        if (emptyCells_ > 0)
            notes.push_back(fmt::format("Empty cells are read as 0; there are {}.", emptyCells_));
        if (repeatedRates_ > 0)
            notes.push_back(fmt::format("Rows that repeat a key are added to it; there are {}.", repeatedRates_));
        std::vector<std::string> unused = header_.unusedNames();
        std::ranges::transform(unused, unused.begin(), cited);
        if (!unused.empty())
            notes.push_back(fmt::format("Columns not used: {}.", fmt::join(unused, ", ")));
    }

    const CsvHeader& header_;
    CsvLedger ledger_;
    TimeSpan span_;
    Measurement measurement_;
    const Cells* cells_ = nullptr;
    std::int64_t line_ = 0;
    std::int64_t emptyCells_ = 0;
    std::int64_t repeatedRates_ = 0;
    std::string firstTime_;
};

} // namespace

Measurement readCsv(Lines& lines, const CsvHeader& header) {
    KeyTable table(header);
    CsvRows rows(header.separator);
    std::int64_t rowLine = 0;
    std::size_t rowBytes = 0;
    for (std::optional<std::string_view> line; rowBytes <= limits::importLineBytes && (line = lines.next());) {
        if (rowBytes == 0 && trimmed(*line).empty())
            continue;
        if (rowBytes == 0)
            rowLine = lines.number();
        rowBytes += line->size() + 1;
        if (rows.add(*line)) {
            table.add(rows.cells(), rowLine);
            rowBytes = 0;
        }
    }
    if (rowBytes > 0)
        throw lineError(rowLine, "a quote is opened and never closed; close it, or double a quote that is text");
    return table.finish();
}

} // namespace hotlab
