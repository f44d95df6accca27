#include "model/results/moment.h"

#include "model/scenario/edits.h"
#include "model/scenario/timeline.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr std::size_t namesListed = 12;

const Change* latestChange(const Scenario& scenario, double timeS) {
    const Change* latest = nullptr;
    for (const Change& change : scenario.changes)
        if (change.atS > 0 && change.atS <= timeS && (!latest || change.atS >= latest->atS))
            latest = &change;
    return latest;
}

/// The frame in which the change falls holds some of both, so it counts for neither.
void addChangeReports(const Run& run, const Change& change, Moment& moment) {
    const Span now = moment.report.span;
    const double durationS = moment.settings.durationS;
    moment.changedAtS = change.atS;
    moment.before = reportOn(run, spanUpTo(run, std::max(0.0, change.atS - durationS / RunOptions().frames)));
    const double afterS = spanUpTo(run, change.atS).toS;
    if (change.atS > now.fromS && afterS < durationS)
        moment.effect = reportOn(run, {afterS, std::min(afterS + now.toS - now.fromS, durationS)});
}

bool areAlike(double load, double other) {
    return load <= burstyPeak * other && other <= burstyPeak * load;
}

/// Where a load is steady, its mean and its worst second are one fact, which gets the page's number everywhere.
void turnToPage(const Run& run, const PageSpan& page, Moment& moment) {
    Report report = reportOn(run, page.span);
    if (page.byMeanLoad && report.load.peak <= burstyPeak * report.load.max) {
        report.load.peak = report.load.max;
        for (ShardReport& shard : report.shards)
            shard.peakLoad = shard.load;
    }
    for (std::size_t shard = 0; shard < std::min(moment.loads.size(), report.shards.size()); ++shard)
        if (const double load = report.shards[shard].peakLoad; areAlike(load, moment.loads[shard]))
            moment.loads[shard] = load;
    moment.report = std::move(report);
}

} // namespace

Subscripts clamped(Subscripts at, const Settings& settings) {
    at.family = std::min(at.family, settings.families.size() - 1);
    at.hotKey = std::min(at.hotKey, std::max<std::size_t>(settings.families[at.family].workload.hotKeys.size(), 1) - 1);
    at.index = std::min(at.index, settings.cluster.indexes.size() - 1);
    return at;
}

Moment momentOf(const Run& run, const Focus& focus) {
    const Scenario& scenario = scenarioOf(run);
    Moment moment;
    moment.timeS = std::clamp(focus.timeS, 0.0, scenario.start.durationS);
    moment.settings = settingsAt(scenario, moment.timeS);
    moment.targets = governingSettings(scenario, moment.timeS);
    moment.report = reportOn(run, spanUpTo(run, moment.timeS));
    moment.effect = moment.report;
    if (const Change* change = latestChange(scenario, moment.timeS))
        addChangeReports(run, *change, moment);
    for (const ShardReport& shard : moment.report.shards)
        moment.loads.push_back(shard.peakLoad);
    if (focus.page && moment.timeS >= focus.page->span.fromS && moment.timeS <= focus.page->span.toS &&
        focus.page->span.toS <= scenario.start.durationS)
        turnToPage(run, *focus.page, moment);
    for (const Frame& frame : run.framesIn({0, moment.timeS}))
        moment.sinceStart.add(frame.tally->cluster, 1);
    moment.bill = billOf(run, {0, scenario.start.durationS});

    moment.at = clamped(focus.at, scenario.start);
    if (moment.source().isHot())
        moment.hotKey = moment.source().number;
    moment.key = moment.source().name();
    moment.map = keyMapAt(run, moment.timeS, moment.key);
    const bool picked = focus.shard && *focus.shard < std::ssize(moment.map.loads) &&
                        moment.map.loads[static_cast<std::size_t>(*focus.shard)] >= 0;
    // The peaks carry no noise, so the list does not hop between shards that are as hot as each other.
    const auto hottest = std::ranges::max_element(moment.loads) - moment.loads.begin();
    moment.shard = picked ? *focus.shard : static_cast<int>(hottest);
    // Between two bursts, a label gives the calm.
    constexpr double noticeableLoad = 0.2;
    for (std::size_t shard = 0; shard < std::min(moment.loads.size(), moment.map.loads.size()); ++shard)
        if (const double now = moment.map.loads[shard];
            now >= 0 && !areAlike(now, moment.loads[shard]) && std::abs(now - moment.loads[shard]) > noticeableLoad)
            moment.loads[shard] = now;
    moment.contents = keysOnShard(run, moment.timeS, moment.shard, namesListed);
    return moment;
}

} // namespace hotlab
