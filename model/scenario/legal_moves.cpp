#include "model/scenario/legal_moves.h"

#include <array>

namespace hotlab {

bool LegalMoves::allows(SaltChoice choice) const {
    if (choice == SaltChoice::Copies)
        return salts != Salting::None;
    return salts == Salting::Any || (salts == Salting::ByMember && choice == SaltChoice::Attribute);
}

const LegalMoves& legalMovesOf(Data data) {
    constexpr std::string_view valueIsLost = "each bucket starts without the value";
    static constexpr std::array inOrderOfData{
        LegalMoves{.noun = "a counter",
                   .salts = Salting::Any,
                   .staleReads = true,
                   .flush = Merging::Increments,
                   .saltsKeep = "its salts add up to the count"},
        LegalMoves{.noun = "a log",
                   .salts = Salting::Any,
                   .buckets = true,
                   .staleReads = true,
                   .saltsKeep = "its entries are all kept, though not their order"},
        LegalMoves{.noun = "a collection",
                   .salts = Salting::ByMember,
                   .staleReads = true,
                   .saltsKeep = "each member has one name",
                   .saltsBreak = "a member can land under two names",
                   .bucketsBreak = "old members drop out of reads"},
        LegalMoves{.noun = "one item",
                   .salts = Salting::AsCopies,
                   .staleReads = true,
                   .flush = Merging::Overwrites,
                   .saltsBreak = "each name has a different version",
                   .bucketsBreak = valueIsLost},
        LegalMoves{.noun = "exact data", .saltsBreak = "no name has the exact value", .bucketsBreak = valueIsLost},
        LegalMoves{.noun = "unknown data",
                   .saltsBreak = "unsafe if the data must be exact",
                   .bucketsBreak = "unsafe unless the data is a log"}};
    return inOrderOfData.at(static_cast<std::size_t>(data));
}

} // namespace hotlab
