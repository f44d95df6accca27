#include "model/import/repeated_rows.h"

#include <boost/container_hash/hash.hpp>

namespace hotlab {

void RepeatedRows::startPart(bool hasOneRowForEachTime) {
    for (std::vector<std::size_t>* rows : {&kept_, &latest_}) {
        earlier_.insert(rows->begin(), rows->end());
        rows->clear();
    }
    keepsAll_ = hasOneRowForEachTime;
}

bool RepeatedRows::isRepeat(const std::vector<std::string>& cells, const std::string& time) {
    if (time != time_) {
        if (keepsAll_ || kept_.empty())
            kept_.insert(kept_.end(), latest_.begin(), latest_.end());
        latest_.clear();
        time_ = time;
    }
    latest_.push_back(boost::hash_value(cells));
    return earlier_.contains(latest_.back());
}

} // namespace hotlab
