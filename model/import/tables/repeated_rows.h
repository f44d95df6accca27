#pragma once

#include "model/base/chance.h"
#include "model/placement/hashes.h"

#include <boost/unordered/unordered_flat_set.hpp>
#include <string>
#include <vector>

namespace hotlab {

/// The hash of some cells, with one more. Rows are told apart by this alone, so it has 64 bits on every machine: the
/// standard hashes have 32 in a browser, where two of 80,000 rows would share one as often as not.
inline std::uint64_t withCell(std::uint64_t hash, std::string_view cell) {
    return mixedBits(hash + 1) ^ tokenOffset(cell);
}

/// Finds the rows that an earlier export had too. Exports of 7:00 to 8:00 and of 8:00 to 9:00 both hold the samples of
/// 8:00, which would make a spike if they were added up.
class RepeatedRows {
public:
    /// Of a table with one row for each time, all rows are remembered. Any other must start where an earlier one ends,
    /// or end where it starts: two servers may have equal rows at the same time.
    void startPart(const std::vector<std::string>& names, bool hasOneRowForEachTime);
    bool isRepeat(const std::vector<std::string>& cells, const std::string& time);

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

} // namespace hotlab
