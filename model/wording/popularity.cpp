#include "model/wording/popularity.h"

#include "model/base/quantity.h"
#include "model/base/zipf.h"
#include "model/wording/vocabulary.h"

#include <cmath>
#include <fmt/format.h>

namespace hotlab {

Popularity popularityOf(const Source& background) {
    const Workload& workload = background.workload();
    const Zipf zipf(workload.keys, workload.skew);
    const double allPerS = background.allPerS();

    Popularity popularity;
    constexpr double rankStep = 1.2;
    for (int rank = 1; allPerS > 0;
         rank = static_cast<int>(std::min<double>(std::ceil(rank * rankStep), workload.keys))) {
        popularity.ranks.push_back(rank);
        popularity.perS.push_back(allPerS * zipf.shareOf(rank));
        if (rank == workload.keys)
            break;
    }
    const int top = std::min(workload.keys, 10);
    popularity.topKey = fmt::format("{} gets {}", shortKey(background.name()), formatPercent(zipf.shareOf(1)));
    popularity.summary =
        allPerS > 0 ? fmt::format("At skew {:.3g}, the top {} of {} background keys get {} of their requests.",
                                  workload.skew, top, formatCount(workload.keys), formatPercent(zipf.shareOf(1, top)))
                    : "There is no background traffic, so skew changes nothing.";
    return popularity;
}

Popularity popularityOf(const Moment& moment) {
    const Source background = backgroundOf(moment.settings, moment.at.family);
    const Workload& workload = background.workload();
    const Report& report = moment.report;
    const double allPerS = background.allPerS();
    Popularity popularity = popularityOf(background);
    if (moment.hotKey) {
        const HotKeyReport& key = report.hotKeys[*moment.hotKey];
        popularity.hotKey = {shortKey(key.key) + ", a hot key", key.reads.perS + key.writes.perS};
    }
    const double readShare = allPerS > 0 ? workload.readsPerS / allPerS : 0;
    const double load =
        report.plan->table().loadOf({readShare * report.plan->loadOfARequest(background.number, Read),
                                     (1 - readShare) * report.plan->loadOfARequest(background.number, Write)});
    popularity.limit = {fmt::format("what one {} can take", vocabularyOf(report.system).shard),
                        load > 0 ? 1 / load : 0};
    return popularity;
}

} // namespace hotlab
