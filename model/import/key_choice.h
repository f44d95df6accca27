#pragma once

#include "model/import/imported_scenario.h"
#include "model/results/headroom.h"
#include "model/results/series.h"

#include <nlohmann/json_fwd.hpp>

namespace hotlab {

/// What it takes to find the rows with one value of a column.
struct QueryCost {
    std::string column;
    double fanOut = 1; // the keys that it asks or, if it needs an index and has none, the shards
    bool needsIndex = false;
    bool indexPasses = true; // whether a table with that column as its key would, as the index is one
};

/// A candidate partition key, judged on the log's traffic.
struct JudgedKey {
    std::string key;
    Imported imported;
    bool passes = false;
    std::string verdict = {}; // its first incident, or the limit that is nearest
    Headroom headroom = {};
    double distinct = 0;
    std::string busiest = {};
    double busiestShare = 0; // of all requests
    double missingShare = 0; // the requests that have no value for it
    bool rises = false;
    std::vector<QueryCost> queries = {};
    std::size_t shards = 0; // that a scan asks
};

struct KeyQuestion {
    std::vector<std::string> candidates;
    std::vector<std::string> queries;

    /// The candidates, then the queries that are none of them: what must be read, as `ReadOptions::candidates`. Throws
    /// InputError if there are none, or too many.
    std::vector<std::string> keysToRead() const;
};

/// The best first: those that pass, then those that nearly every request has, then by their headroom. There is a
/// measurement for each of `keysToRead`, and `import` turns one into a scenario. Throws InputError.
std::vector<JudgedKey> judgeKeys(const KeyQuestion& question, std::span<const Measurement> measurements,
                                 const std::function<Imported(const Measurement&)>& import, const Standard& standard,
                                 const Checkpoint& checkpoint = {});

/// Over the same time for every candidate, however far each was judged.
Heat heatOverTheLog(const JudgedKey& key, const Checkpoint& checkpoint = {});

/// How many keys there are, and what share of the requests the busiest gets.
std::string spreadSentence(const JudgedKey& key);
/// "A query by tenant_id asks 24 keys."
std::string querySentence(const QueryCost& query, const JudgedKey& key);

/// Empty unless a key passes on a log in which many requests failed. The best key comes first.
std::string measuredFailuresWarning(std::span<const JudgedKey> keys);

/// What `hotlab keys` prints.
std::string keysText(std::span<const JudgedKey> keys);
nlohmann::ordered_json keysJson(std::span<const JudgedKey> keys);

} // namespace hotlab
