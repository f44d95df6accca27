#pragma once

namespace hotlab {

/// The fluid engine against its floor, against itself at other sizes, and against the events engine.
void benchEngine();

} // namespace hotlab
