#pragma once

#include "model/scenario/setting.h"

#include <QStringList>

// `--set` and a sweep give a setting's starting value, which a change may then override. These say so on standard
// error, with the pointer to the change's own value. They also say where a setting has no effect.

namespace hotlab {

/// Each of `assignments` is `POINTER=VALUE`, already applied to the scenario.
void noteOverriddenSettings(const Scenario& scenario, const QStringList& assignments);
void noteOverriddenSweep(const Scenario& scenario, const std::string& pointer);

/// The settings that these `POINTER=VALUE` assignments name, with those in a group and those of a change's value.
std::vector<Field> fieldsSetBy(const Scenario& scenario, const QStringList& assignments);
/// A line for each of the settings that has no effect in this scenario.
std::vector<std::string> idleNotes(const Scenario& scenario, const std::vector<Field>& fields);
void noteIdleSettings(const Scenario& scenario, const QStringList& assignments);

/// A value as `--set` takes it.
std::string settableText(const Value& value);

} // namespace hotlab
