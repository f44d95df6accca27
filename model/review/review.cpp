#include "model/review/review.h"

#include "model/advice/fix_words.h"
#include "model/results/headroom.h"
#include "model/results/simulate.h"
#include "model/scenario/edits.h"
#include "model/scenario/setting.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <utility>

namespace hotlab {
namespace {

constexpr std::size_t mostIncidents = 5;
constexpr std::size_t mostCloseUps = 2;

Design designOf(const Judgement& judgement) {
    const Run& run = *judgement.run;
    return {.run = judgement.run,
            .report = reportOn(run, run.whole()),
            .passes = judgement.passes(),
            .price = priceOf(*judgement.fluidRun(), run.whole())};
}

Scenario withoutMitigations(const Scenario& scenario) {
    std::vector<Assignment> off;
    for (const Field& field : fieldsOf(scenario.start))
        if (field.setting->pointer.starts_with("/mitigations/"))
            off.push_back({field.pointer(), field.movedTo({}).get(Settings())});
    return withAssignments(scenario, off);
}

/// What a picture of an incident shows: the incident, and some calm on each side.
Span surroundingsOf(Span incident, const Run& run) {
    constexpr double fewestFrames = 8;
    const double marginS = std::max(incident.lengthS() / 2, fewestFrames * run.frames.front().lengthS());
    return {std::max(0.0, incident.fromS - marginS), std::min(run.scenario.start.durationS, incident.toS + marginS)};
}

/// The frames that the whole run must have for its incidents to be seen clearly, as far as memory allows.
int framesToShow(std::span<const Span> incidents, const Run& run) {
    constexpr double framesInAnIncident = 60;
    // A frame keeps some 10 KB, and more for each key and each shard. A run may keep 150 MB.
    const Frame& last = run.frames.back();
    const double most =
        150e6 / static_cast<double>(10000 + 600 * last.tally->traffic.size() + 50 * last.shards().size());
    const int usual = RunOptions().frames;
    double frames = usual;
    for (const Span incident : incidents)
        frames = std::max(frames, framesInAnIncident * run.scenario.start.durationS / incident.lengthS());
    // A multiple of the usual frames keeps their edges, and frames under a tenth of a second show nothing new.
    frames = std::min({frames, most, 10 * run.scenario.start.durationS});
    return usual * std::max(1, static_cast<int>(frames / usual));
}

/// The same run in so many frames, and as long as this.
std::shared_ptr<const Run> pictureOf(const std::shared_ptr<const Run>& run, double durationS, int frames,
                                     const Checkpoint& checkpoint) {
    const bool isAsLong = durationS == run->span.toS;
    if (isAsLong && frames <= std::ssize(run->frames))
        return run;
    Scenario scenario = run->scenario;
    scenario.start.durationS = durationS;
    return simulate(scenario,
                    {.frames = frames,
                     .checkpoint = checkpoint,
                     .engine = isAsLong && run->engine == Engine::Events ? EngineChoice::Events : EngineChoice::Fluid});
}

void lookAtIncidents(Review& review, const Standard& standard, const Checkpoint& checkpoint) {
    const Run& before = *review.before.run;
    const double durationS = std::max(before.span.toS, review.proposed().run->span.toS);
    // Those that a picture would not part count as one.
    review.incidents = incidentsIn(before, standard.thresholds(), std::max(1.0, before.span.toS / 50));
    std::ranges::stable_sort(review.incidents, std::greater<>(), [](const Incident& incident) {
        return std::pair{incident.failedShare * incident.span.lengthS(), incident.excess};
    });
    // Tombstones make one stretch an incident both of size and of failures.
    const auto coincide = [](const Incident& one, const Incident& other) {
        return std::abs(one.span.fromS - other.span.fromS) < 1 && one.span.toS == other.span.toS;
    };
    review.incidents.erase(std::unique(review.incidents.begin(), review.incidents.end(), coincide),
                           review.incidents.end());
    review.lesserIncidents = review.incidents.size() - std::min(review.incidents.size(), mostIncidents);
    review.incidents.resize(review.incidents.size() - review.lesserIncidents);
    std::vector<Span> shown;
    for (const Incident& incident : review.incidents)
        if (incident.span.fromS < durationS)
            shown.push_back({incident.span.fromS, std::min(incident.span.toS, durationS)});

    const int frames = framesToShow(shown, before);
    const auto picture = [&](Design& design) {
        const std::shared_ptr<const Run> fine = pictureOf(design.run, durationS, frames, checkpoint);
        design.series = seriesOf(*fine);
        design.pictured = fine;
        for (const Incident& incident : review.incidents) {
            const bool isInPicture = incident.span.toS <= durationS && design.run->failingStretches.empty();
            design.incidents.push_back(reportOn(isInPicture ? *fine : *design.run, incident.span));
        }
        // An incident that is only a short part of the run needs a picture of its own.
        for (const Span span : std::exchange(shown, {}))
            if (const Span closeUp = surroundingsOf(span, *fine);
                review.closeUps.size() < mostCloseUps && closeUp.lengthS() < fine->scenario.start.durationS / 3)
                review.closeUps.push_back(closeUp);
    };
    picture(review.before);
    if (review.after)
        picture(*review.after);
    std::ranges::sort(review.closeUps, {}, &Span::fromS);
}

void findSettings(Review& review) {
    const Run& run = *review.before.run;
    const Scenario& before = run.scenario;
    const double worstS = review.incidents.empty() ? before.start.durationS : review.incidents.front().span.fromS;
    const Settings atWorst = governingSettings(before, worstS);
    review.from =
        atMeanRates(withNothingLost(atWorst, stocksAt(before, atWorst, worstS)), totalsOf(run, run.whole()).tally);
    // A fix holds from the start. A scenario's own mitigations are taken as they end up.
    if (review.fix) {
        review.to = withAssignments(review.from, review.fix->set);
        return;
    }
    review.to = review.from;
    const Settings last = governingSettings(review.proposed().scenario(), before.start.durationS);
    for (std::size_t family = 0; family < last.families.size(); ++family)
        review.to.families[family].mitigations = last.families[family].mitigations;
}

} // namespace

Review reviewOf(const Scenario& scenario, const Bounds& bounds, const Advice& advice, std::size_t fix,
                const Checkpoint& checkpoint, const Standard& standard) {
    Review review;
    review.remarks = advice.remarks;
    for (const DataQuestion& question : advice.questions)
        review.remarks += (review.remarks.empty() ? "" : " ") + question.text();
    review.bounds = bounds;
    review.before = designOf(advice.judgement);
    if (fix < advice.fixes.size()) {
        const Fix& chosen = review.fix.emplace(advice.fixes[fix]);
        review.after = {chosen.judgement.run, chosen.report, chosen.passes, chosen.price};
        for (const Fix& other : advice.fixes)
            if (&other != &advice.fixes[fix])
                review.otherFixes.push_back(
                    fmt::format("{}{}.{}", warningOf(other.kind), other.title,
                                other.priceText.empty() ? "" : " Price: " + other.priceText + "."));
    } else if (const Scenario bare = withoutMitigations(scenario); review.before.passes && bare != scenario) {
        if (const Judgement without = judge(bare, standard, checkpoint); !without.passes())
            review.after = std::exchange(review.before, designOf(without));
    }
    review.margins =
        marginsOf(review.proposed().scenario(), review.fix ? standardFor(review.fix->kind, standard) : standard,
                  review.fix ? review.fix->judgement : advice.judgement, checkpoint);
    lookAtIncidents(review, standard, checkpoint);
    findSettings(review);
    return review;
}

} // namespace hotlab
