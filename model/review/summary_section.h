#pragma once

#include "model/review/migration.h"

namespace hotlab {

/// Half a page of Markdown: what fails, why, the fix, its price, and how far it holds.
std::string summarySection(const Review& review, const Migration& migration);

} // namespace hotlab
