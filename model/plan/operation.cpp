#include "model/plan/operation.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

Charge Charge::inOneOf(double names) const {
    if (items == 1 || names == 1)
        return *this;
    Charge part = *this;
    part.items = std::max(1.0, items / names);
    part.bytes = bytes * part.items / items;
    if (unitBytes > 0)
        part.work =
            std::max(std::min(work, unitWork), work * std::ceil(part.bytes / unitBytes) / std::ceil(bytes / unitBytes));
    return part;
}

} // namespace hotlab
