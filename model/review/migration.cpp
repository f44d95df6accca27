#include "model/review/migration.h"

#include "model/scenario/edits.h"

namespace hotlab {

Migration::Migration(const Review& review) {
    const Run& run = *review.before.run;
    const Scenario& before = run.scenario;
    const double worstS = review.incidents.empty() ? before.start.durationS : review.incidents.front().span.fromS;
    from = governingSettings(before, worstS);
    from = atMeanRates(withNothingLost(from, stocksAt(before, from, worstS)), totalsOf(run, run.whole()).tally);
    // A fix holds from the start. A scenario's own mitigations are taken as they end up.
    if (review.fix) {
        to = withAssignments(from, review.fix->set);
        return;
    }
    to = from;
    const Settings last = governingSettings(review.proposed().scenario(), before.start.durationS);
    for (std::size_t family = 0; family < to.families.size(); ++family)
        to.families[family].mitigations = last.families[family].mitigations;
}

} // namespace hotlab
