#pragma once

#include "model/scenario/setting.h"

// What the window does to a scenario. The results are not validated.

namespace hotlab {

/// The value that governs a time: the starting one, or the target of the latest change to it.
Value governingValue(const Scenario& scenario, const Field& field, double timeS);
/// Every setting's governing value. Unlike settingsAt, a ramp under way counts as finished.
Settings governingSettings(const Scenario& scenario, double timeS);

/// Replaces the value that governs this time, wherever that is set.
Scenario editedForWholeRun(Scenario scenario, const Field& field, const Value& value, double timeS);
/// Adds a change at this time, or edits the one that is there. A setting that cannot change is set for the whole run.
Scenario editedFromNowOn(Scenario scenario, const Field& field, const Value& value, double timeS);
/// One more of a Timing::Event setting happens at this time.
Scenario withEvent(Scenario scenario, const Field& field, double timeS);

// Events are running counts, so these renumber the later ones: each still happens once.
Scenario withChangeTimed(Scenario scenario, std::size_t change, double atS, double rampS);
Scenario withoutChange(Scenario scenario, std::size_t change);

/// The lists of the settings whose entries can be added and removed.
enum class List : std::uint8_t { Families, HotKeys, Indexes };

/// Of hot keys, those in the family that `at` names.
std::size_t sizeOf(const Settings& settings, List list, ListIndexes at);
/// The number that `at` has in a list.
std::size_t entryOf(ListIndexes at, List list);
/// The same with another number there. Another family brings its first hot key.
ListIndexes withEntry(ListIndexes at, List list, std::size_t number);
/// Adds a last entry: a family or a hot key with a free name and no traffic, or an index with many values.
Scenario withNewEntry(Scenario scenario, List list, ListIndexes at);
/// Drops the entry's changes too, and keeps the others pointing at their entries. The only family cannot be removed,
/// and the only index is turned off.
Scenario withoutEntry(Scenario scenario, List list, ListIndexes at);

/// A short time at or just before this one, less than a frame away: 36.4 s for 36.4172.
double roundedTime(double timeS, double durationS);

/// "Salts, N = 8", one entry for each setting that the change sets.
std::vector<std::string> describeChange(const Settings& start, const Change& change);

} // namespace hotlab
