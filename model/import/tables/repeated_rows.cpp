#include "model/import/tables/repeated_rows.h"

#include <numeric>
#include <utility>

namespace hotlab {

void RepeatedRows::startPart(const std::vector<std::string>& names, bool hasOneRowForEachTime) {
    earlierFirsts_.insert(first_.begin(), first_.end());
    earlierLasts_.insert(latest_.begin(), latest_.end());
    first_ = latest_ = {};
    names_ = std::accumulate(names.begin(), names.end(), std::uint64_t{0}, withCell);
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
    const std::uint64_t row = std::accumulate(cells.begin(), cells.end(), names_, withCell);
    latest_.insert(row);
    return (isAtFirstTime_ ? earlierLasts_ : earlierFirsts_).contains(row);
}

} // namespace hotlab
