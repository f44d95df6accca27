#pragma once

#include "model/results/key_rates.h"
#include "model/wording/key_path.h"

namespace hotlab {

/// From the application to the salts, and the cache's own entry where that is in the cluster.
std::vector<PathStop> stagesBeforePlacement(const Settings& settings, const KeyRates& rates, const Naming& naming,
                                            const std::string& key);

/// The hash, the shards and their copies. `first` is the most written name, and `shards` how many the key reaches.
std::vector<PathStop> stagesOfPlacement(const Instant& now, const PerOp<double>& perS, const Landing& first,
                                        std::size_t shards);

} // namespace hotlab
