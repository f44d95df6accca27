#pragma once

#include "model/results/inspect.h"
#include "model/results/report.h"

namespace hotlab {

/// What the user is looking at.
struct Focus {
    double timeS = 0;
    std::size_t hotKey = 0;
    std::optional<int> shard = {}; // the hottest, unless one was picked
    bool operator==(const Focus&) const = default;
};

/// Everything that is said about one time of a run.
struct Moment {
    double timeS = 0;
    Settings settings; // as they are now, part of the way through any ramp
    Settings targets;  // as the controls show them
    Report report;     // on the few frames up to now
    /// On the same frames, or on those just after a change if it is among them: what these settings do.
    Report effect;
    std::optional<Report> before; // on the frames up to the latest change
    double changedAtS = 0;
    Sums<OfCluster> sinceStart;
    Bill bill; // of the whole run

    std::optional<std::size_t> hotKey; // none where the scenario has none
    std::string key;                   // the hot key's name, or the top background key's
    KeyMap map;
    int shard = 0;
    ShardContents contents;
};

Moment momentOf(const Run& run, const Focus& focus);

} // namespace hotlab
