#pragma once

#include "model/placement/ring_tokens.h"

#include <span>

namespace hotlab {

// Slots and tokens that a scenario lists, in entries such as "0: 0-99 101": an owner, and some of what it owns.

/// The owner of each of Redis's slots. Throws InputError unless each slot has exactly one, and each owner a slot.
std::vector<int> listedSlots(std::span<const std::string> entries);
/// In ring order. Throws InputError for a token that is given twice, or a node that has none.
std::vector<RingToken> listedTokens(std::span<const std::string> entries);

/// Adds an owner's entries, as many as its words need.
void listOwned(int owner, std::span<const std::string> words, std::vector<std::string>& entries);

} // namespace hotlab
