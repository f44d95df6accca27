#include "model/wording/fix_costs.h"

#include "model/wording/fix_effects.h"
#include "model/wording/readings.h"
#include "model/wording/vocabulary.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

bool hasAFix(const Source& source) {
    const auto& [salt, bucket, cache, flush] = source.mitigations();
    const HotKey& key = source.key();
    return salt.n > 1 || bucket.sizeS > 0 || cache.ttlS > 0 || flush.intervalS > 0 || key.blocked || key.capPerS > 0 ||
           key.dedicatedShards > 0 || key.reservedConnections > 0;
}

/// Of the key that is followed or, if its reads fetch one name, of the key whose reads fetch the most.
std::string fanOutCost(const Moment& moment) {
    constexpr double noticeable = 1.005;
    const std::vector<HotKeyReport>& keys = moment.report.hotKeys;
    auto key = static_cast<std::size_t>(std::ranges::max_element(keys, {}, &HotKeyReport::fanOut) - keys.begin());
    if (moment.hotKey && keys[*moment.hotKey].fanOut > noticeable)
        key = *moment.hotKey;
    if (key == keys.size() || keys[key].fanOut <= noticeable)
        return moment.report.store.fanOut > noticeable
                   ? fmt::format("A read fetches {} keys on average.", readingOf(moment, "/store/fan_out"))
                   : "";
    const std::string name = shortKey(keys[key].key);
    const std::string fanOut = readingOf(moment, "/hot_keys/0/fan_out", key);
    if (keys[key].storeReadsPerS <= 0)
        return fmt::format("A read of {} would fetch {} keys.", name, fanOut);
    return fmt::format("Each {} of {} fetches {} keys: {} reads a second.",
                       sourceAt(moment.targets, key).isCached() ? "cache miss" : "read", name, fanOut,
                       readingOf(moment, "/hot_keys/0/store_reads_per_s", key));
}

void addKeysCosts(const Moment& moment, std::vector<std::string>& costs) {
    const Vocabulary& words = vocabularyOf(moment.report.system);
    for (const Source& source : hotKeysOf(moment.targets)) {
        const std::string name = shortKey(source.name());
        if (moment.report.hotKeys[source.number].refusedPerS > 0)
            costs.push_back(fmt::format("The app refuses {} requests a second for {}.",
                                        readingOf(moment, "/hot_keys/0/refused_per_s", source.number), name));
        if (const int shards = source.key().dedicatedShards; shards > 0)
            costs.push_back(fmt::format(
                "{} has {} to itself.", name,
                countOf(shards, fmt::format("more {}", words.shard), fmt::format("more {}", words.shards))));
        if (const int reserved = source.key().reservedConnections; reserved > 0)
            costs.push_back(fmt::format("{} gets only {}, which no other key can use.", name,
                                        countOf(reserved, "connection", "connections")));
    }
}

} // namespace

std::vector<std::string> fixCostsOf(const Moment& moment) {
    const Settings& settings = moment.targets;
    const Report& report = moment.report;
    const std::vector<Source> sources = sourcesOf(settings);
    if (std::ranges::none_of(sources, hasAFix))
        return {};

    std::vector<std::string> costs;
    const auto addClause = [&](const std::string& clause) { costs.push_back(capitalized(clause) + "."); };
    const std::vector<std::string> harms = harmsToData(settings);
    std::ranges::for_each(harms, addClause);
    if (std::string fanOut = fanOutCost(moment); !fanOut.empty() && !systemOf(report.system).isAStream)
        costs.push_back(std::move(fanOut));
    if (!report.store.keepsOrder)
        costs.emplace_back("A salted key's writes lose their order.");
    if (report.cache.stalenessS > 0)
        costs.push_back(fmt::format("An answer can be {} old.", readingOf(moment, "/cache/staleness_s")));
    if (report.flush.unflushedWrites > 0)
        costs.push_back(fmt::format("{} writes are only in memory, where a crash loses them.",
                                    readingOf(moment, "/flush/unflushed_writes")));
    for (const std::string& clause : costClausesOf(settings))
        if (std::ranges::count(harms, clause) == 0)
            addClause(clause);
    addKeysCosts(moment, costs);
    if (costs.empty())
        costs.emplace_back("Nothing that shows in this traffic now.");
    return costs;
}

} // namespace hotlab
