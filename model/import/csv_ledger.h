#pragma once

#include "model/import/csv_header.h"
#include "model/import/key_tally.h"
#include "model/import/number_cell.h"

#include <map>

namespace hotlab {

/// A row's amount under each way of writing numbers; see NumberCell.
struct RowAmount {
    Amount withPoint;
    Amount withComma;
};

/// Adds up a table's rows, and holds back the two things that only the whole table settles: whether 1,234 is a thousand
/// or one, and whether a row called Total is a key.
class CsvLedger {
public:
    explicit CsvLedger(const CsvHeader& header);

    /// Takes a number as evidence of how the table writes them.
    void observe(const NumberCell& number, std::string_view text, std::int64_t line);
    /// Returns whether the key is new.
    bool add(std::string_view key, const RowAmount& amount, std::int64_t line);
    /// Throws InputError for what is still ambiguous.
    void settle(Measurement& measurement);

private:
    struct Held {
        RowAmount amount;
        std::int64_t line = 0;
        std::int64_t rows = 0;
    };
    bool commaIsDecimal(Measurement& measurement) const;
    void settleTotal(const std::string& label, const Held& held, const Amount& amount, double sumOfKeys,
                     Measurement& measurement);

    char separator_;
    bool holdsRates_;
    bool mayHoldTotals_;
    KeyTally tally_;
    std::unordered_map<std::string, RowAmount> ambiguous_;
    std::map<std::string, Held> totals_;
    bool sawPoint_ = false;
    bool sawComma_ = false;
    bool sawWhole_ = false;
    std::string firstAmbiguous_;
    std::int64_t firstAmbiguousLine_ = 0;
};

} // namespace hotlab
