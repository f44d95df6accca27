#include "model/advice/price_rows.h"

#include "model/base/quantity.h"

namespace hotlab {

std::vector<PriceRow> priceRowsOf(const Price& price) {
    const bool stale = price.stalenessS > 0;
    const bool atRisk = price.writesAtRisk > 0;
    return {{"fan_out", "Keys for one read", formatCount(price.fanOut), price.fanOut > 1.05},
            {"staleness", "Staleness", stale ? formatDuration(price.stalenessS) : "none", stale},
            {"at_risk", "Writes at risk", atRisk ? formatCount(price.writesAtRisk) : "none", atRisk},
            {"order", "Order of writes", price.losesOrder ? "lost" : "kept", price.losesOrder},
            price.isBilledByUnit ? PriceRow{"dollars", "Dollars a month", formatDollars(price.usdPerMonth)}
                                 : PriceRow{"shards", "Servers in all", formatCount(price.shards)}};
}

} // namespace hotlab
