#pragma once

#include "model/capacity/capacity.h"

namespace hotlab {

std::unique_ptr<Capacity> capacityOf(Kind kind);

} // namespace hotlab
