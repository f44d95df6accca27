#pragma once

#include "model/engine/operation.h"

#include <cstdint>
#include <vector>

namespace hotlab {

using LawId = std::uint32_t;

struct LawTerm {
    LawId law = 0;
    double weight = 0;
};
using Mixture = std::vector<LawTerm>;

/// Adds to a recent term of the same law, if there is one.
void addTerm(Mixture& mixture, LawId law, double weight);

/// fixed + uniform(0, spread) + exponential(service) + (with chance busy) exponential(queue), and at most `mostS`.
struct ShardTime {
    double fixedS = 0;
    double spreadS = 0;
    double serviceS = 0;
    double busy = 0;
    double queueS = 0;
    double mostS = 0;
};

/// A distribution of latency, as a few parameters or built from earlier laws.
struct Law {
    enum class Form : std::uint8_t {
        InShard,
        Between, // fixedS + uniform(0, spreadS) + uniform(0, serviceS)
        Mix,     // of the parts, by weight
        Slowest, // of `weight` draws from each part
        Quorum,  // `needed` of the parts, each answering with chance `weight`
        Later,   // the part, plus fixedS
    };
    Form form = Form::Between;
    ShardTime time = {};
    Mixture parts = {};
    Op op = Read;
    int needed = 0;
};

/// The laws of one run. Laws within a few percent of each other are one law, so frames hold only their numbers.
class LatencyLaws {
public:
    static constexpr LawId instant = 0;

    LatencyLaws() { add({}); }
    LawId add(Law law);
    /// Gathers equal parts first; a mix of one law is that law.
    LawId addCombined(Law::Form form, Mixture parts);
    const Law& operator[](LawId id) const { return laws_[id]; }

private:
    struct Slot {
        std::uint64_t key = 0; // 0 while it is empty
        LawId law = 0;
    };
    Slot& slotFor(std::uint64_t key);

    std::vector<Law> laws_;
    std::vector<std::uint32_t> partOfLaw_;
    // Open addressing: a table of nodes took a tenth of an overloaded run, and Boost 1.74 has no flat one.
    std::vector<Slot> known_ = std::vector<Slot>(1024);
};

/// Sorts by law, and adds up the terms of each.
void gatherTerms(Mixture& mixture);

} // namespace hotlab
