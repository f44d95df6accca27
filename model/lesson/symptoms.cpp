#include "model/lesson/symptoms.h"

#include "model/run/run.h"

namespace hotlab {

std::shared_ptr<const Run> unlabelledRun(const Run& run) {
    auto bare = std::make_shared<Run>();
    bare->scenario.start.durationS = run.scenario.start.durationS;
    bare->scenario.start.cluster.kind = run.scenario.start.cluster.kind;
    bare->scenario.start.cluster.indexes.resize(run.scenario.start.cluster.indexes.size());
    return bare;
}

Series symptomsIn(const Series& series) {
    Series symptoms;
    symptoms.timeS = series.timeS;
    symptoms.shards = series.shards;
    symptoms.indexPartitions = series.indexPartitions;
    symptoms.indexRows = series.indexRows;
    symptoms.tableLoad = series.tableLoad;
    symptoms.askedPerS = series.askedPerS;
    symptoms.sentPerS = series.sentPerS;
    symptoms.failedShare = series.failedShare;
    symptoms.backlog = series.backlog;
    for (std::size_t frame = 0; frame < series.timeS.size(); ++frame) {
        double askedPerS = 0;
        double failedPerS = 0;
        for (const Op op : {Read, Write}) {
            askedPerS += series.askedPerS[op][frame];
            failedPerS += series.askedPerS[op][frame] * series.failedShare[op][frame];
        }
        symptoms.backgroundFailedShare.push_back(askedPerS > 0 ? failedPerS / askedPerS : 0);
    }
    return symptoms;
}

} // namespace hotlab
