#include "model/systems/servers.h"

#include <fmt/format.h>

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
    plan.tiers.push_back({.place = quickly<md5Ranges>,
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

void usualStream(Settings& settings) {
    setTraffic(settings, "A Kinesis stream", {0, 1200}, "tenant:acme", {0, 250});
    settings.families.front().workload.data = Data::Log;
    settings.cluster.shards = 4;
    settings.client.maxAttempts = 3; // the SDKs' standard mode
}

} // namespace

System kinesis() {
    return {.words = {.failing = "throttled", .hash = "MD5", .requests = "records", .servers = "shards"},
            .compile = compileStream,
            .usual = usualStream,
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
            .alarm = "Alarm on CloudWatch's WriteProvisionedThroughputExceeded above 0, with shard-level metrics on to "
                     "see which shard it is."};
}

} // namespace hotlab::systems
