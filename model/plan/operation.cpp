#include "model/plan/operation.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

Operation Operation::inOneOf(double buckets) const {
    if (items == 1 || buckets == 1)
        return *this;
    Operation part = *this;
    part.items = std::max(1.0, items / buckets);
    part.bytes = bytes * part.items / items;
    if (unitBytes > 0)
        part.work = work * std::ceil(part.bytes / unitBytes) / std::ceil(bytes / unitBytes);
    return part;
}

} // namespace hotlab
