#pragma once

#include "model/run/run.h"

namespace hotlab::events {

/// The requests that wait for a server are not kept, so their number comes from the time that they will take.
struct WaitingLine {
    /// Notes requests that were let in, and by how much they lengthened the backlog.
    void admit(double count, double addedS) {
        requests += count;
        takenS += addedS;
    }
    /// Takes so much out of the backlog unserved. Returns how many requests that was.
    double drop(double droppedS) {
        const double count = requests * std::min(1.0, droppedS / takenS);
        admit(-count, -droppedS);
        return count;
    }
    /// At a handover, given the backlog now. Returns its mean since the last.
    double settle(double nowBacklogS, Tally& tally, Stocks& stocks) {
        const double waiting = nowBacklogS > 0 ? requests * std::min(1.0, nowBacklogS / takenS) : 0;
        const double meanS = (backlogS + nowBacklogS) / 2;
        tally.cluster[OfCluster::Served] += requests - waiting;
        stocks.waiting += waiting;

        *this = {nowBacklogS, nowBacklogS, waiting};
        return meanS;
    }

    double backlogS = 0; // at the last handover
    double takenS = 0;   // that, and what has been admitted since
    double requests = 0;
};

} // namespace hotlab::events
