#pragma once

#include "model/scenario/scenario.h"

namespace hotlab {

/// Like one that people import: any system, a minute to a day, up to 100 hot keys of which one spikes, and perhaps a
/// cache and retries. Its traffic is 1.2 to 2.5 times what it can take. It depends on the seed alone.
Scenario drawnScenario(unsigned seed);

/// A day on a Cassandra ring of 6 to 300 nodes with a cache, which is overloaded in spite of it.
Scenario drawnRing(unsigned seed);

} // namespace hotlab
