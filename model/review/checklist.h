#pragma once

#include "model/review/review.h"

namespace hotlab {

enum class Finding : std::uint8_t { Fine, Open, DoesNotApply };

struct CheckedPoint {
    std::string question;
    Finding finding;
    std::string answer;
};

/// A reviewer's questions about the proposed design, answered from its runs and a few more.
std::vector<CheckedPoint> checklistOf(const Review& review, const Checkpoint& checkpoint = {});

} // namespace hotlab
