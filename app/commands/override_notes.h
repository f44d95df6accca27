#pragma once

#include "model/scenario/scenario.h"

#include <QStringList>

// `--set` and a sweep give a setting's starting value, which a change may then override. These say so on standard
// error, with the pointer to the change's own value.

namespace hotlab {

/// Each of `assignments` is `POINTER=VALUE`, already applied to the scenario.
void noteOverriddenSettings(const Scenario& scenario, const QStringList& assignments);
void noteOverriddenSweep(const Scenario& scenario, const std::string& pointer);

/// A value as `--set` takes it.
std::string settableText(const Value& value);

} // namespace hotlab
