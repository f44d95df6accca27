#pragma once

#include "model/results/simulate.h"

namespace hotlab::agreement {

struct RandomScenario {
    std::string json; // only what differs from the defaults
    Span span;
};

/// A scenario that depends on the seed alone: any kind, any mix of mitigations, from idle to well overloaded, with a
/// few hundred thousand requests to its shards. A `steady` one has no change, split, growth or bank.
RandomScenario randomScenario(unsigned seed, bool steady = false);

/// The same, made more like an imported one: with dozens of keys or with profiles, and with large items, slow
/// transactions or lost nodes where its kind has those.
RandomScenario harshScenario(unsigned seed);

/// The same, with two to five families of any kind of data, each with its own mitigations. A DynamoDB table has up to
/// three global indexes, and may have local ones.
RandomScenario familiesScenario(unsigned seed);

} // namespace hotlab::agreement
