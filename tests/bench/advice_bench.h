#pragma once

namespace hotlab {

/// For each preset: from an edit to the last preview bar, and the advisor's search, beside one run of it.
void benchAdvice();

} // namespace hotlab
