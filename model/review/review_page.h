#pragma once

#include "model/review/review.h"

namespace hotlab {

/// The review as Markdown, with links to its pictures, which must be percent-encoded. The second is used only where
/// the review has a design after the change.
std::string reviewPage(const Review& review, const std::string& beforePicture, const std::string& afterPicture,
                       const Checkpoint& checkpoint = {});

} // namespace hotlab
