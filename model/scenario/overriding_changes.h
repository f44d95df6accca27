#pragma once

#include "model/scenario/scenario.h"

#include <string_view>

namespace hotlab {

/// One value of a change, which takes the place of a starting value from the change's time on.
struct OverridingChange {
    double atS = 0;
    Assignment assignment;
    std::string valuePointer; // where the change's value stands in the file, as `--set` takes it
};

/// The changes to the setting at `pointer`, or to any setting of the group there, in the order of time.
std::vector<OverridingChange> changesOverriding(const Scenario& scenario, std::string_view pointer);

/// A change may set a value as part of a group, as in `"/mitigations/salt": {"n": 4}`. Where an override's pointer is
/// the valuePointer of such a value, this points it into the group, so that the value is replaced and not repeated.
/// Any other `POINTER=VALUE` is returned as it is. Throws InputError if the file is not JSON.
std::string overrideAsFileNestsIt(std::string_view fileText, const std::string& assignment);

} // namespace hotlab
