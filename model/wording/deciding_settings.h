#pragma once

#include "model/scenario/setting.h"

namespace hotlab {

/// Whether a setting is among the few that decide a system's result, apart from the traffic and the mitigations.
bool isDeciding(const Setting& setting);

/// What a new scenario asks for: its traffic, then those of the deciding settings that count under these.
std::vector<Field> fieldsOfANewScenario(const Settings& settings);

} // namespace hotlab
