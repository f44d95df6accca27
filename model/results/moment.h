#pragma once

#include "model/results/incidents.h"
#include "model/results/inspect.h"
#include "model/results/report.h"

namespace hotlab {

/// The span that a lesson's page speaks of.
struct PageSpan {
    Span span;
    bool byMeanLoad = false; // the page gives the hottest shard's mean, which labels then do too, unless it is bursty

    bool operator==(const PageSpan& other) const {
        return span.fromS == other.span.fromS && span.toS == other.span.toS && byMeanLoad == other.byMeanLoad;
    }
};

/// A load whose worst second is this many times its mean comes in bursts, and the mean says little of it.
constexpr double burstyPeak = 1.25;

/// Whether that is so of the hottest shard.
inline bool isBursty(const Report& report) {
    return report.load.peak > burstyPeak * report.load.max;
}

/// A span is made of whole frames, so one of a second may be a little longer.
constexpr double aboutASecondS = 1.1;

/// What the user is looking at.
struct Focus {
    double timeS = 0;
    ListIndexes at = {};               // a family with no hot key is followed by its top background key
    std::optional<int> shard = {};     // the hottest, unless one was picked
    std::optional<PageSpan> page = {}; // which the figures cover for as long as the time is within it
    bool operator==(const Focus&) const = default;
};

/// Everything that is said about one time of a run.
struct Moment {
    double timeS = 0;
    double drawnAtS = 0; // whose names and queues the pictures show: the same, or the span's start where that is later
    Settings settings;   // as they are now, part of the way through any ramp
    Settings targets;    // as the controls show them
    /// On the screen's one span: the few frames up to now, as many just after a change that is among those, or a
    /// page's.
    Report report;
    std::optional<Report> before; // on the frames up to the latest change
    double changedAtS = 0;
    bool byMeanLoad = false;   // loads are given as their means over the span, and not in their worst second
    std::vector<double> loads; // of each shard, in that way
    Sums<OfCluster> sinceStart;
    Bill bill; // of the whole run

    ListIndexes at;                    // of the key that is followed
    std::optional<std::size_t> hotKey; // among all families'; none where its family has none
    std::string key;                   // the hot key's name, or the top background key's
    KeyMap map;
    int shard = 0; // the hottest, unless it was picked
    bool isPicked = false;
    ShardContents contents;

    /// Of that key, under the settings as they are now and as the controls show them.
    Source source() const { return sourceAt(settings, at); }
    Source target() const { return sourceAt(targets, at); }
};

/// The nearest entries that these settings have.
ListIndexes clamped(ListIndexes at, const Settings& settings);

Moment momentOf(const Run& run, const Focus& focus, const Checkpoint& checkpoint = {});

/// A time whose moment covers the worst of an incident.
double timeShowing(const Scenario& scenario, const Incident& incident);

} // namespace hotlab
