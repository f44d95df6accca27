#pragma once

#include "model/import/measurement.h"

namespace hotlab {

/// Throws InputError if the key has bytes that could not be decoded: they would rename it, and so move it to another
/// shard.
void expectDecoded(std::string_view key, std::int64_t line);

/// Whether a scenario can hold it: UTF-8, and neither empty nor too long.
bool isAllowedName(const std::string& key);

/// Gives the busiest keys names that a scenario allows, and says so.
void renameWhereNeeded(Measurement& measurement);

} // namespace hotlab
