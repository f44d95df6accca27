#include "model/import/key_choice.h"

#include "model/base/all_cores.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/results/simulate.h"
#include "model/systems/system.h"
#include "model/wording/headroom_words.h"
#include "model/wording/judgement_words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

/// An application can list so many values of a column, such as its statuses, and ask the key of each.
constexpr std::size_t maxListedValues = 100;

/// A key with an hour, a day or a month in it grows for only that long.
Standard standardFor(const Measurement& measurement, Standard standard) {
    constexpr std::array lengthsS{3600.0, dayS, 31 * dayS};
    for (const KeyPart& part : measurement.keyParts)
        if (part.of != KeyPart::Of::Column)
            standard.horizonS =
                std::min(standard.horizonS.value_or(never), lengthsS.at(static_cast<std::size_t>(part.of)));
    return standard;
}

/// Import sizes a table for what it takes to have been served, which depends on the key. There is one real table.
void shareOneTable(std::vector<JudgedKey>& keys) {
    const auto peakUnits = [](const JudgedKey& key) {
        const Cluster& cluster = key.imported.scenario.start.cluster;
        return cluster.peakReadUnits + cluster.peakWriteUnits;
    };
    const Cluster largest = std::ranges::max_element(keys, {}, peakUnits)->imported.scenario.start.cluster;
    for (JudgedKey& key : keys) {
        Cluster& cluster = key.imported.scenario.start.cluster;
        std::tie(cluster.peakReadUnits, cluster.peakWriteUnits) =
            std::pair{largest.peakReadUnits, largest.peakWriteUnits};
    }
}

void describeSpread(const Measurement& measurement, JudgedKey& key) {
    double all = 0;
    double most = 0;
    key.distinct = measurement.distinctKeys;
    key.missingShare = measurement.unlistedShare;
    for (const PrefixGroup& group : measurement.groups)
        all += sumOf(group.curve).total();
    for (const MeasuredKey& measured : measurement.busiest) {
        const double total = sumOf(measured.curve).total();
        all += total;
        if (total > most * (1 + 1e-9))
            std::tie(most, key.busiest) = std::pair{total, measured.key};
    }
    key.busiestShare = most / all;
    key.rises = measurement.keyIsMonotonic;
}

/// A query must name the whole key. It can try each hour of the log, and each value of a column that has few. Where
/// keys are sorted, it can also scan those that start with what it knows.
QueryCost costOf(const Measurement& query, const Measurement& candidate, const JudgedKey& key) {
    const auto isKnown = [&](const KeyPart& part) {
        return std::ranges::count(query.keyParts, part.name, &KeyPart::name) > 0;
    };
    const bool isSorted = systemOf(key.imported.scenario.start.cluster.kind).words.hash.empty();
    const KeyParts& parts = candidate.keyParts;
    QueryCost cost{.column = {}, .needsIndex = std::ranges::none_of(parts, isKnown)};
    for (auto part = parts.begin(); part != parts.end() && !(isSorted && std::none_of(part, parts.end(), isKnown));
         ++part)
        if (!isKnown(*part)) {
            cost.fanOut *= static_cast<double>(part->values);
            cost.needsIndex = cost.needsIndex || (part->of == KeyPart::Of::Column && part->values > maxListedValues);
        }
    if (cost.needsIndex)
        cost.fanOut = static_cast<double>(key.shards);
    return cost;
}

} // namespace

std::vector<std::string> KeyQuestion::keysToRead() const {
    std::vector<std::string> keys = candidates;
    for (const std::string& query : queries)
        if (std::ranges::count(keys, query) == 0)
            keys.push_back(query);
    if (candidates.empty() || keys.size() > limits::candidateKeys)
        throw InputError("--candidate",
                         fmt::format("give at least one key to judge, and at most {} candidates and queries together",
                                     limits::candidateKeys));
    return keys;
}

std::vector<JudgedKey> judgeKeys(const KeyQuestion& question, std::span<const Measurement> measurements,
                                 const std::function<Imported(const Measurement&)>& import, const Standard& standard,
                                 const Checkpoint& checkpoint) {
    std::vector<JudgedKey> keys;
    for (const Measurement& measurement : measurements)
        keys.push_back({nameOfKey(measurement.keyParts), import(measurement)});
    shareOneTable(keys);
    onAllCores(keys.size(), limits::candidateKeys, checkpoint, [&](std::size_t number, const Checkpoint& own) {
        JudgedKey& key = keys[number];
        const Standard its = standardFor(measurements[number], standard);
        const Judgement judgement = judge(key.imported.scenario, its, own);
        key.passes = judgement.passes();
        if (number >= question.candidates.size())
            return;
        key.headroom = headroomOf(key.imported.scenario, its, judgement, own);
        key.verdict =
            key.passes ? headroomText(key.headroom) : wordsFor(judgement.incidents.front(), *judgement.run).text;
        key.shards = seriesOf(*judgement.fluidRun(), false).shards.rows;
        describeSpread(measurements[number], key);
    });
    const std::vector<std::string> read = question.keysToRead();
    for (std::size_t number = 0; number < question.candidates.size(); ++number)
        for (const std::string& query : question.queries) {
            const auto index = static_cast<std::size_t>(std::ranges::find(read, query) - read.begin());
            QueryCost& cost =
                keys[number].queries.emplace_back(costOf(measurements[index], measurements[number], keys[number]));
            cost.column = keys[index].key;
            cost.indexPasses = !cost.needsIndex || keys[index].passes;
        }
    keys.resize(question.candidates.size());
    std::ranges::stable_sort(keys, std::greater<>(), [](const JudgedKey& key) {
        return std::tuple{key.passes, key.missingShare < 0.01, key.headroom.factor};
    });
    return keys;
}

Heat heatOverTheLog(const JudgedKey& key, const Checkpoint& checkpoint) {
    return seriesOf(*simulate(key.imported.scenario,
                              {.checkpoint = checkpoint, .engine = EngineChoice::Fluid, .withLatency = false}),
                    false)
        .shards;
}

std::string spreadSentence(const JudgedKey& key) {
    return fmt::format("{}; the busiest, {}, gets {} of the requests.{}{}", countOf(key.distinct, "key", "keys"),
                       cited(key.busiest), formatPercent(key.busiestShare), key.rises ? " It follows the clock." : "",
                       key.missingShare > 0
                           ? " " + formatPercent(key.missingShare) + " of the requests lack it, and are spread evenly."
                           : "");
}

std::string querySentence(const QueryCost& query, const JudgedKey& key) {
    const std::string start = "A query by " + printable(query.column);
    if (!query.needsIndex)
        return fmt::format("{} asks {}{}.", start, countOf(query.fanOut, "key", "keys"),
                           query.fanOut > 1 ? " to cover the log" : "");
    const Vocabulary& words = systemOf(key.imported.scenario.start.cluster.kind).words;
    return fmt::format("{} needs an index, or it scans {}.{}", start, countOf(query.fanOut, words.shard, words.shards),
                       query.indexPasses ? "" : " That index would be overloaded itself, unless its key is salted.");
}

std::string measuredFailuresWarning(std::span<const JudgedKey> keys) {
    return !keys.empty() && keys.front().passes ? measuredFailuresWarning(keys.front().imported.scenario) : "";
}

std::string keysText(std::span<const JudgedKey> keys) {
    std::string text;
    for (const JudgedKey& key : keys) {
        text += fmt::format("{}: {}, headroom {}\n  {}\n  {}\n", printable(key.key), key.passes ? "passes" : "fails",
                            headroomFigure(key.headroom), printable(key.verdict), spreadSentence(key));
        for (const QueryCost& query : key.queries)
            text += "  " + querySentence(query, key) + "\n";
        text += "\n";
    }
    return text;
}

nlohmann::ordered_json keysJson(std::span<const JudgedKey> keys) {
    auto list = nlohmann::ordered_json::array();
    for (const JudgedKey& key : keys) {
        auto queries = nlohmann::ordered_json::array();
        for (const QueryCost& query : key.queries) {
            queries.push_back({{"column", query.column},
                               {"fan_out", std::llround(std::min(query.fanOut, 1e18))},
                               {"needs_index", query.needsIndex}});
            if (query.needsIndex)
                queries.back()["index_passes"] = query.indexPasses;
        }
        list.push_back({{"key", key.key},
                        {"passes", key.passes},
                        {"headroom", key.headroom.factor},
                        {"text", key.verdict},
                        {"distinct", std::llround(key.distinct)},
                        {"busiest", key.busiest},
                        {"busiest_share", key.busiestShare},
                        {"missing_share", key.missingShare},
                        {"rises", key.rises},
                        {"queries", queries}});
    }
    return list;
}

} // namespace hotlab
