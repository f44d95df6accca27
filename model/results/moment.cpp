#include "model/results/moment.h"

#include "model/base/quantity.h"
#include "model/results/totals.h"
#include "model/scenario/edits.h"
#include "model/scenario/timeline.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr std::size_t namesListed = 12;

bool isAStep(const Change& change) {
    return change.rampS == 0 && std::ranges::none_of(change.set, [](const Assignment& assignment) {
               return fieldAt(assignment.pointer).setting->timing == Timing::Event;
           });
}

/// Whether the rest of a change's frame has trouble of its own. A fix is given a moment to end what began before it,
/// and the backlog that it leaves may drain.
bool isTroubleAfter(const Run& run, double changeS, Span frame, const Thresholds& thresholds) {
    constexpr double graceS = 3;
    if (!hasIncident(run, {frame.fromS, changeS}, thresholds))
        return hasIncident(run, {changeS, frame.toS}, thresholds);
    Thresholds draining = thresholds;
    draining[BacklogWait] = never;
    return changeS + graceS < frame.toS && hasIncident(run, {changeS + graceS, frame.toS}, draining);
}

/// A span that held a change would mix two sets of settings, so it starts at the change instead. It stays where it is
/// if moving could hide a short incident.
Span spanAt(const Run& run, double timeS, const Change* latest) {
    const Span upToNow = spanUpTo(run, timeS);
    if (latest == nullptr || latest->atS <= upToNow.fromS + instantS)
        return upToNow;
    const Scenario& scenario = scenarioOf(run);
    const Span frame = run.frameAt(latest->atS + 2 * instantS).span;
    const bool isInsideFrame = latest->atS > frame.fromS + instantS;
    const double fromS = isInsideFrame ? frame.toS : frame.fromS;
    const Span after{fromS, std::min(fromS + upToNow.lengthS(), scenario.start.durationS)};
    const bool isOneStep = std::ranges::all_of(scenario.changes, [&](const Change& change) {
        return change.atS == latest->atS ? isAStep(change) : change.atS <= upToNow.fromS || change.atS >= after.toS;
    });
    const auto skips = [&](const Thresholds& thresholds) {
        return !hasIncident(run, after, thresholds) && isTroubleAfter(run, latest->atS, frame, thresholds);
    };
    const bool skipsTrouble = isInsideFrame && (skips({}) || skips(Thresholds::ofFailures()));
    return isOneStep && !skipsTrouble && after.lengthS() > instantS ? after : upToNow;
}

/// The worst second of a span may be one that only reaches into it, as when the hot shard moves with each bucket. The
/// whole second that holds the playhead is then taken instead, so that the shard that is named is the one that is hot.
Report reportAt(const Run& run, double timeS, const Change* latest, const Checkpoint& checkpoint) {
    Report report = reportOn(run, spanAt(run, timeS, latest), true, checkpoint);
    const ShardReport& worst = *std::ranges::max_element(report.shards, {}, &ShardReport::peakLoad);
    if (report.span.lengthS() > aboutASecondS || worst.peakLoad <= burstyPeak * worst.load)
        return report;
    const double toS = std::min(std::floor(timeS) + 1, scenarioOf(run).start.durationS);
    return reportOn(run, {std::max(toS - 1, 0.0), toS}, true, checkpoint);
}

/// Of the shards whose loads read the same, the one that is busiest at the playhead.
int hottestShardOf(const Run& run, const Moment& moment) {
    const double most = std::ranges::max(moment.loads);
    const std::string written = formatPercent(most);
    const Frame& frame = run.frameAt(moment.drawnAtS);
    std::pair<float, float> busiest(-2, 0);
    int hottest = 0;
    for (int shard = 0; shard < std::ssize(moment.loads); ++shard) {
        if (const double load = moment.loads[shard];
            !(load == most || (load > most / burstyPeak && formatPercent(load) == written)))
            continue;
        const std::pair now(shownLoad(run, frame, shard),
                            shard < std::ssize(frame.shards()) ? frame.shards()[shard].requests : 0);
        if (now > busiest)
            std::tie(busiest, hottest) = std::pair(now, shard);
    }
    return hottest;
}

/// The playhead's time, unless the shard's load comes from a burst elsewhere in the span.
double timeOfLoad(const Run& run, const Moment& moment) {
    const auto loadIn = [&](const Frame& frame) { return shownLoad(run, frame, moment.shard); };
    const Frame& worst = *std::ranges::max_element(run.framesIn(moment.report.span), {}, loadIn);
    const bool isNow = loadIn(worst) <= burstyPeak * loadIn(run.frameAt(moment.drawnAtS));
    return isNow ? moment.drawnAtS : (worst.span.fromS + worst.span.toS) / 2;
}

} // namespace

double timeShowing(const Scenario& scenario, const Incident& incident) {
    // A moment is of the second before it, unless a change comes between.
    double timeS = std::min(incident.worstAtS + 1, incident.span.toS);
    for (const Change& change : scenario.changes)
        if (change.atS > incident.worstAtS + instantS && change.atS <= timeS)
            timeS = std::max(incident.worstAtS, change.atS - 0.01);
    return timeS;
}

ListIndexes clamped(ListIndexes at, const Settings& settings) {
    at.family = std::min(at.family, settings.families.size() - 1);
    at.hotKey = std::min(at.hotKey, std::max<std::size_t>(settings.families[at.family].workload.hotKeys.size(), 1) - 1);
    at.index = std::min(at.index, settings.cluster.indexes.size() - 1);
    return at;
}

Moment momentOf(const Run& run, const Focus& focus, const Checkpoint& checkpoint) {
    const Scenario& scenario = scenarioOf(run);
    Moment moment;
    moment.timeS = std::clamp(focus.timeS, 0.0, scenario.start.durationS);
    moment.settings = settingsAt(scenario, moment.timeS);
    moment.targets = governingSettings(scenario, moment.timeS);
    const Change* change = latestChange(scenario, moment.timeS);
    const bool isOnPage = focus.page && moment.timeS >= focus.page->span.fromS &&
                          moment.timeS <= focus.page->span.toS && focus.page->span.toS <= scenario.start.durationS;
    moment.report =
        isOnPage ? reportOn(run, focus.page->span, true, checkpoint) : reportAt(run, moment.timeS, change, checkpoint);
    moment.byMeanLoad = isOnPage && focus.page->byMeanLoad && !isBursty(moment.report);
    moment.drawnAtS =
        moment.report.span.fromS > 0 ? std::max(moment.timeS, moment.report.span.fromS + 4 * instantS) : moment.timeS;
    for (const ShardReport& shard : moment.report.shards)
        moment.loads.push_back(moment.byMeanLoad ? shard.load : shard.peakLoad);
    if (change != nullptr) {
        // The frame in which the change falls holds some of both.
        const double beforeS = std::max(0.0, change->atS - scenario.start.durationS / RunOptions().frames);
        moment.before = reportOn(run, spanUpTo(run, beforeS), true, checkpoint);
        moment.changedAtS = change->atS;
    }
    for (const Frame& frame : run.framesIn({0, moment.timeS}))
        moment.sinceStart.add(frame.tally->cluster, 1);
    moment.bill = billOf(run, {0, scenario.start.durationS});

    moment.at = clamped(focus.at, scenario.start);
    if (moment.source().isHot())
        moment.hotKey = moment.source().number;
    moment.key = moment.source().name();
    moment.map = keyMapAt(run, moment.drawnAtS, moment.key);
    moment.isPicked = focus.shard && *focus.shard < std::ssize(moment.loads) &&
                      *focus.shard < std::ssize(moment.map.loads) &&
                      moment.map.loads[static_cast<std::size_t>(*focus.shard)] >= 0;
    moment.shard = moment.isPicked ? *focus.shard : hottestShardOf(run, moment);
    moment.contents = keysOnShard(run, timeOfLoad(run, moment), moment.shard, namesListed);
    return moment;
}

} // namespace hotlab
