#include "model/systems/servers.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab::systems {
namespace {

constexpr double shardRecordsPerS = 1000;
constexpr double shardBytesPerS = 1e6;
constexpr int largestRecordBytes = 10 << 20;

/// Consumers have throughput of their own, so only writes count. Assumed: a shard has one second of slack.
void compileStream(const Settings& settings, Plan& plan) {
    const auto limit = [](double perS, Dimension dimension, std::string_view unit) {
        return Resource{.rule = Discipline::TokenBucket,
                        .only = Write,
                        .perS = perS,
                        .burstS = 1,
                        .dimension = dimension,
                        .unit = unit,
                        .refusal = "ProvisionedThroughputExceededException"};
    };
    plan.tiers.push_back({.place = placeWith<md5Ranges>,
                          .shards = settings.cluster.shards,
                          .resources = {limit(shardRecordsPerS, Dimension::Work, "records"),
                                        limit(shardBytesPerS, Dimension::Bytes, "bytes")}});
    for (PerOp<Operation>& operations : plan.operations)
        operations[Read].own().work = operations[Write].own().work = 1;
}

void checkRecords(const Settings& settings, int /*shardsBefore*/) {
    checkItemSizes(settings, largestRecordBytes,
                   fmt::format("a Kinesis record is at most {} bytes (10 MiB)", largestRecordBytes));
}

std::vector<std::string> reshardingSteps(const Settings& from, const Settings& to) {
    constexpr std::size_t callsInADay = 10;
    std::vector<int> counts;
    for (int shards = from.cluster.shards; shards != to.cluster.shards; counts.push_back(shards))
        shards = std::clamp(to.cluster.shards, (shards + 1) / 2, 2 * shards);
    if (counts.empty())
        return {};
    return {fmt::format(
        "Call UpdateShardCount, on a provisioned stream, to go from {} to {} shards{}.{} Where order matters, "
        "consumers must finish each old shard before they read its children.",
        from.cluster.shards, fmt::join(counts, ", then "),
        counts.size() > 1 ? ": one call at most doubles the count, and the stream must be ACTIVE again before the next"
                          : "",
        counts.size() > callsInADay ? " A stream gets 10 calls in 24 hours, so this takes two days." : "")};
}

void fillStreamTemplate(Settings& settings) {
    setTraffic(settings, "A Kinesis stream", {0, 1200}, "tenant:acme", {0, 250});
    settings.families.front().workload.data = Data::Log;
    settings.cluster.shards = 4;
    settings.client.maxAttempts = 3; // the SDKs' standard mode
}

} // namespace

System kinesis() {
    return {.words = {.failing = "throttled", .hash = "MD5", .requests = "records", .servers = "shards"},
            .compile = compileStream,
            .fillTemplate = fillStreamTemplate,
            .check = checkRecords,
            .levers = [](const Settings& settings,
                         const Trouble& trouble) { return std::vector{moreShards(settings, trouble)}; },
            .isAStream = true,
            .assumptions =
                [](const Settings&) {
                    return std::vector<std::string>{
                        "The shards' hash ranges are equal. A shard can save up one second of unused capacity for a "
                        "burst. Reads do not count against its limits."};
                },
            .handOff =
                {.steps = reshardingSteps,
                 .salts = "PutRecords succeeds even if some of its records were throttled. Look at FailedRecordCount, "
                          "and send those again.",
                 .alarm =
                     "Alarm on CloudWatch's WriteProvisionedThroughputExceeded above 0, with shard-level metrics on to "
                     "see which shard it is."}};
}

} // namespace hotlab::systems
