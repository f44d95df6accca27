#pragma once

namespace hotlab {

/// The engine against its floor, against itself at other sizes, and against the request-by-request reference.
void benchEngine();

} // namespace hotlab
