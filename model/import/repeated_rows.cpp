#include "model/import/repeated_rows.h"

#include <boost/container_hash/hash.hpp>
#include <utility>

namespace hotlab {

void RepeatedRows::startPart(const std::vector<std::string>& names, bool hasOneRowForEachTime) {
    earlierFirsts_.insert(first_.begin(), first_.end());
    earlierLasts_.insert(latest_.begin(), latest_.end());
    first_ = latest_ = {};
    names_ = boost::hash_value(names);
    isAtFirstTime_ = true;
    keepsAll_ = hasOneRowForEachTime;
}

bool RepeatedRows::isRepeat(const std::vector<std::string>& cells, const std::string& time) {
    if (time != time_ && !latest_.empty() && !keepsAll_) {
        if (std::exchange(isAtFirstTime_, false))
            first_.swap(latest_);
        latest_ = {};
    }
    time_ = time;
    std::size_t row = names_;
    boost::hash_combine(row, cells);
    latest_.insert(row);
    return (isAtFirstTime_ ? earlierLasts_ : earlierFirsts_).contains(row);
}

} // namespace hotlab
