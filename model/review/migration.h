#pragma once

#include "model/review/review.h"

namespace hotlab {

/// The operator's settings, before a review's change and after it. Nothing has been lost in either, and the rates are
/// the run's means.
struct Migration {
    explicit Migration(const Review& review);

    Settings from;
    Settings to;
};

} // namespace hotlab
