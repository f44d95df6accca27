#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <string>
#include <vector>

namespace hotlab {

/// Finds the rows that an earlier export had too. Exports of 7:00 to 8:00 and of 8:00 to 9:00 both hold the samples of
/// 8:00, which would make a spike if they were added up.
class RepeatedRows {
public:
    /// Of a table with one row for each time, all rows are remembered. Of any other, those of its first and last times.
    void startPart(bool hasOneRowForEachTime);
    bool isRepeat(const std::vector<std::string>& cells, const std::string& time);

private:
    boost::unordered_flat_set<std::size_t> earlier_; // the hashes of rows
    std::vector<std::size_t> kept_;
    std::vector<std::size_t> latest_; // of `time_`
    std::string time_;
    bool keepsAll_ = false;
};

} // namespace hotlab
