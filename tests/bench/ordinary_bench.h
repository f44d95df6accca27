#pragma once

namespace hotlab {

/// Work that the presets do not have: caches in the cluster, a large ring, a hundred hot keys, and the events engine's
/// own cost.
void benchOrdinaryWork();

} // namespace hotlab
