#include "model/review/review.h"

#include "model/review/incidents.h"
#include "model/scenario/setting.h"

#include <algorithm>
#include <utility>

namespace hotlab {
namespace {

constexpr std::size_t mostIncidents = 5;
constexpr std::size_t mostCloseUps = 2;

Design designOf(const std::shared_ptr<const Run>& run) {
    const Span whole{0, run->scenario.start.durationS};
    return {run, reportOn(*run, whole), priceOf(*run, whole), {}, {}, {}};
}

Scenario withoutMitigations(const Scenario& scenario) {
    Fix off;
    for (const Field& field : fieldsOf(scenario.start))
        if (field.setting->pointer.starts_with("/mitigations/"))
            off.set.push_back({field.pointer(), field.get(Settings())});
    return withFix(scenario, off);
}

/// The same run, with the same figures, in so many frames.
std::shared_ptr<const Run> inFrames(const std::shared_ptr<const Run>& run, int frames, const Checkpoint& checkpoint) {
    if (frames <= std::ssize(run->frames))
        return run;
    return simulate(run->scenario,
                    {.frames = frames,
                     .checkpoint = checkpoint,
                     .engine = run->engine == Engine::Fluid ? EngineChoice::Fluid : EngineChoice::Events});
}

void lookAtIncidents(Review& review, const Checkpoint& checkpoint) {
    const auto worstIn = [&review](const Run& run) {
        std::vector<Span> incidents = review.before.report.verdict.isWell() ? std::vector<Span>() : incidentsIn(run);
        review.lesserIncidents = incidents.size() - std::min(incidents.size(), mostIncidents);
        incidents.resize(incidents.size() - review.lesserIncidents);
        return incidents;
    };
    const auto note = [&review](Design& design, const Run& fine) {
        design.series = seriesOf(fine);
        for (const Span incident : review.incidents)
            design.incidents.push_back(reportOn(fine, incident));
    };
    const int frames = framesToShow(worstIn(*review.before.run), *review.before.run);
    std::shared_ptr<const Run> fine = inFrames(review.before.run, frames, checkpoint);
    review.incidents = worstIn(*fine);
    for (const Span incident : review.incidents)
        if (review.closeUps.size() < mostCloseUps && needsACloseUp(incident, *fine))
            review.closeUps.push_back(surroundingsOf(incident, *fine));
    std::ranges::sort(review.closeUps, {}, &Span::fromS);
    note(review.before, *fine);
    fine.reset();
    if (review.after)
        note(*review.after, *inFrames(review.after->run, frames, checkpoint));
}

} // namespace

Review reviewOf(const Scenario& scenario, const Bounds& bounds, const Advice& advice, std::size_t fix,
                const Checkpoint& checkpoint, EngineChoice engine) {
    const auto runOf = [&](const Scenario& its) { return simulate(its, {.checkpoint = checkpoint, .engine = engine}); };
    Review review;
    review.summary = advice.summary;
    review.bounds = bounds;
    Scenario asLong = scenario;
    if (fix < advice.fixes.size()) {
        const Fix& chosen = review.fix.emplace(advice.fixes[fix]);
        review.after = {chosen.run, chosen.report, chosen.price, chosen.headroom, {}, {}};
        review.change = chosen.title + ". " + chosen.reasons;
        asLong.start.durationS = chosen.run->scenario.start.durationS;
        for (const Fix& other : advice.fixes)
            if (&other != &advice.fixes[fix])
                review.otherFixes.push_back(other.text());
    }
    review.before = designOf(advice.run && advice.run->scenario == asLong ? advice.run : runOf(asLong));
    review.before.headroom = headroomOf(*review.before.run, checkpoint);
    if (const Scenario bare = withoutMitigations(scenario);
        !review.after && review.before.report.verdict.isWell() && bare != scenario) {
        if (Design without = designOf(runOf(bare)); !without.report.verdict.isWell()) {
            without.headroom = headroomOf(*without.run, checkpoint);
            review.after = std::exchange(review.before, std::move(without));
            review.change = "The scenario's own mitigations, compared here with the same scenario without them.";
        }
    }
    lookAtIncidents(review, checkpoint);
    return review;
}

} // namespace hotlab
