#pragma once

#include "model/advice/unknown_data.h"

namespace hotlab {

struct Advice {
    std::string summary; // the diagnosis: nothing to fix, add capacity, or what binds where nothing works
    std::string remarks; // its sentences that the verdict does not have
                         /// The scenario as it is.
    Judgement judgement;
    Report report;
    std::vector<Fix> fixes; // by kind, and then the gentlest first
    /// What the advisor needs to know to do better, the most pressing first.
    std::vector<DataQuestion> questions;
};

/// Searches for legal fixes with the fluid engine, and has the judge confirm each. The checkpoint is passed a share of
/// the whole search, which never falls.
Advice advise(const Scenario& scenario, const Bounds& bounds = {}, const Checkpoint& checkpoint = {},
              const Standard& standard = {});

} // namespace hotlab
