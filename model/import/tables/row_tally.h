#pragma once

#include "model/import/tables/row_counter.h"
#include "model/import/tally/key_checker.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace hotlab {

struct CountedRow {
    std::vector<std::string> cells;
    LineAt line;
    RowTime time;
    double clockS = 0;      // its time as the zone's clocks showed it, where a key needs that
    bool isKeyless = false; // it has nothing in any candidate's columns
    RowCounts counts;
};

/// Makes one key of each row of a table, and tallies the rows under those keys.
class RowTally {
public:
    /// As for KeyChecker.
    RowTally(bool haveAmounts, std::string_view heading) : checker(tally, haveAmounts, heading) {}

    /// Joins each row's parts with #. The rows must have a cell for each. Throws InputError for a key that has been
    /// damaged.
    void add(const KeyParts& parts, std::span<const CountedRow> rows);
    std::int64_t repeatedKeys() const { return repeatedKeys_; }

    /// After the tally is closed. Throws InputError.
    void rankInto(Measurement& measurement, const KeyParts& parts, const Answers& answers);

    KeyTally tally;
    KeyChecker checker;

private:
    /// Empty if the row has nothing in any of the parts' columns; valid until the next call.
    std::string_view nameOf(const KeyParts& parts, const CountedRow& row);
    KeyId idOf(std::string_view name, LineAt line);
    /// Now and then keeps the key with its time, to see whether the keys follow the clock.
    void sample(std::string_view name, double timeS);
    bool isMonotonic() const;

    std::int64_t repeatedKeys_ = 0;
    std::string name_;
    std::vector<std::string_view> values_; // of the parts of that name
    std::vector<boost::unordered_flat_set<std::string>> distinctValues_;
    std::string hourText_; // 2026-03-14T09
    double hour_ = -never;
    std::vector<std::pair<std::string, double>> sampled_;
    std::size_t rows_ = 0; // with a time
    std::size_t rowsForASample_ = 1;
};

} // namespace hotlab
