#include "model/import/tools/metric_labels.h"

#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/operations.h"

#include <algorithm>

namespace hotlab {
namespace {

using MetricCounts = MetricLabel::Counts;

struct KnownMetric {
    std::string_view parts; // a plain label holds any of them
    MetricCounts counts;
    Side side = Side::Mixed;
    bool isOfAStream = false;
};

/// From "DynamoDB Metrics and dimensions", and the Kinesis guide's page on CloudWatch. The first that fits holds.
constexpr std::array<KnownMetric, 13> knownMetrics{{
    {"onlineindex", MetricCounts::Nothing},
    {"consumedread", MetricCounts::Units, Side::Reads},
    {"consumedwrite", MetricCounts::Units, Side::Writes},
    {"readthrottleevents", MetricCounts::Throttles, Side::Reads},
    {"writethrottleevents", MetricCounts::Throttles, Side::Writes},
    {"readkeyrange readprovisionedthroughputthrottle readmaxondemand readaccountlimit",
     MetricCounts::ThrottlesOfOneCause, Side::Reads},
    {"writekeyrange writeprovisionedthroughputthrottle writemaxondemand writeaccountlimit",
     MetricCounts::ThrottlesOfOneCause, Side::Writes},
    {"throttledrequests", MetricCounts::ThrottledRequests},
    {"incomingrecords", MetricCounts::Records, Side::Writes, true},
    {"incomingbytes", MetricCounts::Bytes, Side::Writes, true},
    {"writeprovisionedthroughputexceeded", MetricCounts::Throttles, Side::Writes, true},
    {"putrecord getrecords outgoing iteratorage readprovisionedthroughputexceeded", MetricCounts::Nothing, Side::Mixed,
     true},
    {"provisionedreadcapacity provisionedwritecapacity latency returneditemcount returnedbytes systemerrors usererrors",
     MetricCounts::Nothing},
}};

const KnownMetric* knownMetricIn(std::string_view text) {
    const std::string plain = plainHeading(text);
    const auto found =
        std::ranges::find_if(knownMetrics, [&](const KnownMetric& known) { return holdsAnyOf(plain, known.parts); });
    return found == knownMetrics.end() ? nullptr : &*found;
}

} // namespace

MetricLabel::MetricLabel(const std::string& label) {
    const KnownMetric* known = knownMetricIn(label);
    if (known != nullptr)
        std::tie(counts, side, isOfAStream) = std::tuple{known->counts, known->side, known->isOfAStream};
    for (const std::string_view word : wordsOf(label)) {
        const std::string plain = plainHeading(word);
        const std::optional<OperationMeaning> operation =
            counts == Counts::ThrottledRequests ? meaningOfOperation(word) : std::nullopt;
        if (word.starts_with("shardId-"))
            shard = word;
        else if (knownMetricIn(word) != nullptr)
            metric = plain;
        else if (isAmong(plain, "average avg maximum max minimum min samplecount p50 p90 p95 p99"))
            statistic = word;
        else if (operation)
            std::tie(side, metric) = std::pair{operation->side.value_or(Side::Mixed), metric + plain};
        else if (!plain.empty() && plain != "sum" && !std::ranges::all_of(plain, isDigit))
            owners.emplace(word);
    }
    // A label that someone has written, such as "Consumed reads", names no dimension.
    if (known != nullptr && metric.empty()) {
        metric = plainHeading(label);
        owners.clear();
    }
}

} // namespace hotlab
