#pragma once

#include "model/scenario/sources.h"
#include "model/wording/tiles.h"

namespace hotlab {

/// A part of a fix's price that no figure of the report shows. It is alarming where the fix breaks the key's data.
struct FixEffect {
    Tile tile;
    std::string clause; // empty where it costs nothing, or else as "each write to menu goes to 3 copies, which can
                        // differ for a moment"
};

/// What its family's mitigations do to one key, or to a background.
std::vector<FixEffect> effectsOn(const Source& source, Kind kind);
/// The clauses for all keys, each kind of effect once for each family.
std::vector<std::string> costClausesOf(const Settings& settings);
/// Only those that say how salts or buckets can corrupt data.
std::vector<std::string> harmsToData(const Settings& settings);

/// Why salts are wrong for the key's data; empty where they are not, or would not be.
std::string_view whatSaltsBreak(const Source& source, Kind kind);
std::string_view whatBucketsBreak(const Source& source, Kind kind);

} // namespace hotlab
