#pragma once

#include "model/import/traffic/kinds_of_data.h"
#include "model/import/traffic/measured_traffic.h"

namespace hotlab {

/// Replaces the traffic's family for each group of keys with fewer: the plan's, and one for each set of groups that are
/// alike in their data, their size and their hash tag. Returns each group's family.
std::vector<std::size_t> joinGroups(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                                    const Settings& settings, const KindsOfData& dataKinds, ImportNotes& notes);

} // namespace hotlab
