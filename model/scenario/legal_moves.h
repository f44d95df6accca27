#pragma once

#include "model/scenario/scenario.h"

#include <string_view>

namespace hotlab {

enum class Salting : std::uint8_t { None, AsCopies, ByMember, Any };
enum class Merging : std::uint8_t { None, Overwrites, Increments };

/// The fixes that keep one kind of data correct. Capacity is legal for all. The advisor makes no other move; a person
/// may, and the captions, the price and the report then say what that breaks.
struct LegalMoves {

    std::string_view noun; // completes "the key holds"
    Salting salts = Salting::None;
    bool buckets = false;
    bool staleReads = false; // from a cache or a replica
    Merging flush = Merging::None;
    /// Why salts that spread its writes keep it correct.
    std::string_view saltsKeep = {};
    /// How salts that are not legal corrupt the data.
    std::string_view saltsBreak = {};
    /// The same for buckets. They leave a counter intact, and only change what it counts.
    std::string_view bucketsBreak = {};

    bool allows(SaltChoice choice) const;
    bool spreadsWrites() const { return salts >= Salting::ByMember; }
};

const LegalMoves& legalMovesOf(Data data);

} // namespace hotlab
