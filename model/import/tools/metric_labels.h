#pragma once

#include "model/import/tally/amount.h"

#include <optional>
#include <set>
#include <string>

namespace hotlab {

/// What a CloudWatch label says. By default it is the metric's name, with whatever differs between the queries: the
/// values of dimensions, the statistic and the period.
struct MetricLabel {
    enum class Counts : std::uint8_t {
        Unknown,
        Nothing, // that is traffic, as with a backfill or a latency
        Units,
        Records,
        Bytes,
        // Three ways to count the same refusals. Only the first that is there is used.
        Throttles,
        ThrottlesOfOneCause,
        ThrottledRequests,
    };

    explicit MetricLabel(const std::string& label);

    Counts counts = Counts::Unknown;
    Side side = Side::Mixed;
    bool isOfAStream = false;
    std::string metric;
    std::string statistic;        // unless it is Sum
    std::string shard;            // shardId-000000000003
    std::set<std::string> owners; // the names of a table, an index or a stream
};

} // namespace hotlab
