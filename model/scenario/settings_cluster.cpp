#include "model/scenario/settings_rows.h"

namespace hotlab::setting_rows {
namespace {

void addRing(Rows rows) {
    rows.add<&Cluster::vnodes>("/cluster/vnodes", "Vnodes", countUpTo(256, 256))
        .help("Virtual nodes: how many tokens each node holds on the ring.")
        .timing(Timing::Fixed);
    rows.add<&Cluster::tokens>("/cluster/tokens", "Tokens")
        .help("How tokens are chosen. Balanced tokens give the nodes nearly equal shares of the ring, as Cassandra has "
              "done since 4.0.")
        .choices({{"balanced", "Balanced"}, {"random", "Random"}})
        .timing(Timing::Fixed);
    rows.add<&Cluster::ringTokens>("/cluster/ring_tokens", "Real tokens")
        .help("Your ring's tokens, which replace the model's. Each entry is a node's number, counted from 0, and some "
              "of its tokens, as in 0: -7301 2044. Any further node gets random tokens.")
        .timing(Timing::Fixed);
    rows.add<&Cluster::slotRanges>("/cluster/slots", "Real slots")
        .help("Your cluster's slots. Each entry is a shard's number, counted from 0, and some of its slots, as in 0: "
              "0-99 101. If the number of shards differs from this list, the slots are evened out.")
        .onlyFor({Kind::Redis})
        .timing(Timing::Fixed);
    rows.add<&Cluster::consistency>("/cluster/consistency", "Consistency")
        .help("How many copies a read touches, and how many must acknowledge a write.")
        .choices({{"one", "One"}, {"quorum", "Quorum"}, {"all", "All"}});
    rows.add<&Tombstones::expireAfterS>("/cluster/tombstones/expire_after_s", "Items expire after",
                                        seconds(1, 30 * 86400))
        .help("The time to live of a hot key's items. An expired item stays as a tombstone until the grace time, "
              "counted from its write, has passed.")
        .zeroMeans("Never")
        .timing(Timing::Step);
    rows.add<&Tombstones::graceS>("/cluster/tombstones/grace_s", "Tombstone grace time", seconds(1, 30 * 86400))
        .help("gc_grace_seconds: how long a tombstone must be kept.")
        .zeroMeans("None");
    rows.add<&Tombstones::compactionS>("/cluster/tombstones/compaction_s", "Compaction delay", seconds(1, 30 * 86400))
        .help("How long compaction takes to remove a tombstone after its grace time has ended.")
        .zeroMeans("None")
        .assumed();
    rows.add<&Tombstones::perOp>("/cluster/tombstones/per_op", "Tombstones for one operation",
                                 {Unit::None, {1, 1e9}, {10, 1e5, true}})
        .help("Scanning this many tombstones costs a read one more operation.")
        .assumed();
    rows.add<&Tombstones::warnAbove>("/cluster/tombstones/warn_above", "Tombstone warning",
                                     {Unit::None, {1, 1e9}, {100, 1e6, true}})
        .help("tombstone_warn_threshold: a read that scans more tombstones than this logs a warning.");
    rows.add<&Tombstones::failAbove>("/cluster/tombstones/fail_above", "Tombstone limit",
                                     {Unit::None, {1, 1e9}, {100, 1e6, true}})
        .help("tombstone_failure_threshold: a read that scans more tombstones than this fails.");
}

void addTopic(Rows rows) {
    rows.add<&Cluster::partitioner>("/cluster/partitioner", "Partitioner")
        .help("The hash by which the producer picks a partition. The Java client and librdkafka use different ones.")
        .choices({{"murmur2", "murmur2 (Java)"}, {"crc32", "CRC32 (librdkafka)"}});
    rows.add<&Cluster::consumers>("/cluster/consumers", "Consumers", countUpTo(limits::shards, 256))
        .help("How many consumers the group has. A consumer's capacity is shared among its partitions. With more "
              "consumers than partitions, the extra ones are idle.")
        .zeroMeans("One each")
        .timing(Timing::Step);
    rows.add<&Cluster::assignor>("/cluster/assignor", "Assignor")
        .help("How partitions are assigned to consumers. Range gives each consumer a block of neighbouring partitions. "
              "Round robin hands partitions out in turn. Neither looks at load.")
        .choices({{"range", "Range"}, {"round_robin", "Round robin"}, {"listed", "As listed"}});
    rows.add<&Cluster::assignment>("/cluster/assignment", "Listed consumers", {Unit::None, {0, limits::shards}})
        .help("Each partition's consumer, counted from 0, for when the assignor is As listed. If the list does not "
              "match the numbers of partitions and consumers, Range is used instead.")
        .timing(Timing::Fixed);
    rows.add<&Cluster::retentionS>("/cluster/retention_s", "Retention", seconds(10, 30 * 86400))
        .help("How long a record is kept. An older record is lost unread, and its consumer skips to the oldest record "
              "that is left.");
    rows.add<&Cluster::paused>("/cluster/paused", "Consumers paused")
        .help("The consumers read nothing, as during a deployment or an outage. Records still arrive, and the lag "
              "grows.");
}

void addPool(Rows rows) {
    constexpr Amount connectionTime{Unit::Milliseconds, {0.001, 1e7}, {0.1, 1000, true}};
    rows.add<&Cluster::pool>("/cluster/pool", "Connection pool", countUpTo(limits::connections, 500))
        .help("How many connections each server's pool has.");
    rows.add<&Cluster::transactionMs>("/cluster/transaction_ms", "Transaction time", connectionTime)
        .help("How long a write holds its connection. A write to a counter also holds its row's lock, and keeps its "
              "connection while it waits for the lock.");
    rows.add<&Cluster::queryMs>("/cluster/query_ms", "Query time", connectionTime)
        .help("How long a read holds its connection. A read never waits for a lock.");
}

void addTablets(Rows rows) {
    rows.add<&Cluster::newTable>("/cluster/new_table", "New table")
        .help("The table starts as one tablet, unless it is pre-split. It spreads to other servers only as tablets "
              "split.")
        .timing(Timing::Fixed);
    rows.add<&Cluster::presplitKeys>("/cluster/presplit_keys", "Pre-split at")
        .help("The row keys at which the table is already split into tablets when the run starts.")
        .timing(Timing::Fixed);
    rows.add<&Cluster::splitAfterS>("/cluster/split_after_s", "Split after", seconds(10, 7200))
        .help("How long a partition or node must stay at its limit before its key range is split.")
        .zeroMeans("Never")
        .onlyFor({Kind::DynamoDb, Kind::Bigtable})
        .timing(Timing::Step)
        .assumed();
}

} // namespace

void addCluster(Rows rows) {
    rows.add<&Cluster::kind>("/cluster/kind", "Kind")
        .help("The system to model. It decides how keys are placed, and how much a shard can serve.")
        .choices({{"hash", "Hash shards"},
                  {"cassandra", "Cassandra"},
                  {"dynamodb", "DynamoDB"},
                  {"redis", "Redis Cluster"},
                  {"kafka", "Kafka"},
                  {"bigtable", "Bigtable"},
                  {"postgres", "Postgres"},
                  {"kinesis", "Kinesis"}})
        .timing(Timing::Fixed);
    rows.add<&Cluster::baseLatencyMs>("/cluster/base_latency_ms", "Base latency",
                                      {Unit::Milliseconds, {0, limits::longestS * 1e3}, {0.1, 1000, true}})
        .help("The time that every request takes outside the shard, such as on the network.");
    rows.add<&Cluster::shards>("/cluster/shards", "Shards", countUpTo(limits::shards, 1024))
        .help("The number of servers, nodes or partitions. If it is lowered during a run, the newest leave first.")
        .onlyFor(queueKinds.with(Kind::Postgres).with(Kind::Kinesis));
    rows.add<&Cluster::shardOpsPerS>("/cluster/shard_ops_per_s", "Shard capacity",
                                     {Unit::PerSecond, positiveRate, {10, 1e6, true}})
        .help("How many operations a second one shard can serve. For Kafka, this is one consumer's rate.")
        .onlyFor(queueKinds);
    rows.add<&Cluster::timeoutMs>("/cluster/timeout_ms", "Timeout", milliseconds(1, 60000))
        .help("How long a request waits before it fails. For Postgres, this limits the wait for a connection.")
        .onlyFor(serverKinds.with(Kind::Postgres));
    rows.add<&Cluster::overload>("/cluster/overload", "In overload")
        .help(
            "What a server does with a request that will time out. Shed: it drops the request, at no cost. Serve late: "
            "it still does the work after the client has given up. By default Redis serves late, and the others shed.")
        .choices({{"auto", "System default"}, {"shed", "Shed"}, {"serve_late", "Serve late"}})
        .onlyFor(serverKinds);
    rows.add<&Cluster::shardMbPerS>("/cluster/shard_mb_per_s", "Shard bandwidth", megabytes(10000))
        .help("How many megabytes a second one server can transfer. This limit applies as well as its capacity.")
        .zeroMeans("No limit")
        .onlyFor(queueKinds.with(Kind::Postgres))
        .timing(Timing::Step);
    rows.add<&Cluster::replicas>("/cluster/replicas", "Copies",
                                 {Unit::None, {1, limits::replicas}, {1, limits::replicas}})
        .help("Copies of each key, the primary included. Every copy takes every write; reads are shared.")
        .onlyFor({Kind::Hash, Kind::Cassandra, Kind::Redis});
    rows.add<&Cluster::maxNameMb>("/cluster/max_name_mb", "Too large above", megabytes(100000))
        .help("A log or collection is reported as too large when one stored name holds more than this. Auto is 100 MB "
              "on Cassandra, and no limit elsewhere.")
        .zeroMeans("Auto")
        .onlyFor(serverKinds.with(Kind::Postgres).with(Kind::DynamoDb))
        .timing(Timing::Step);
    rows.add<&Cluster::slowAboveMb>("/cluster/slow_above_mb", "Slow above", megabytes(10000))
        .help("Past this size, a request to a hot key's log or collection costs in proportion to the size.")
        .zeroMeans("Off")
        .onlyFor(serverKinds)
        .timing(Timing::Step)
        .assumed();
    addRing(rows.onlyFor({Kind::Cassandra}));
    addTopic(rows.onlyFor({Kind::Kafka}));
    addPool(rows.onlyFor({Kind::Postgres}));
    addTablets(rows.onlyFor({Kind::Bigtable}));
}

} // namespace hotlab::setting_rows
