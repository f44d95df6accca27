#include "model/scenario/settings_rows.h"

namespace hotlab::setting_rows {

void addWorkload(Rows rows) {
    constexpr Amount itemSize{Unit::Bytes, {1, 1e9}, {10, 409600, true}};
    constexpr Amount unitsFactor{Unit::None, {0.001, 1000}};
    const std::vector<Choice> dataChoices{{"counter", "Counter"}, {"log", "Log"},     {"collection", "Collection"},
                                          {"item", "One item"},   {"exact", "Exact"}, {"unknown", "Unknown"}};
    std::vector<Choice> ownDataChoices = dataChoices;
    ownDataChoices.push_back({"workload", "As the rest"});

    rows.add<&Settings::name>("/name", "Name").help("The scenario's title.").timing(Timing::Fixed);
    rows.add<&Settings::seed>("/seed", "Seed", {Unit::None, {0, 1e15 - 1}})
        .help("The seed for all that is random, such as the ring's tokens and the noise in the request counts.")
        .timing(Timing::Fixed);
    rows.add<&Settings::durationS>("/duration_s", "Duration", seconds(10, 30 * 86400))
        .help("How much time the run covers.")
        .timing(Timing::Fixed);
    rows.add<&Workload::keyPrefix>("/workload/key_prefix", "Key prefix")
        .help("The background keys are this and a rank, as in key:1. It is also the name of their family.")
        .timing(Timing::Fixed);
    rows.add<&Workload::readsPerS>("/workload/reads_per_s", "Background reads", requestRate)
        .help("Reads of the background keys, arriving at random.");
    rows.add<&Workload::writesPerS>("/workload/writes_per_s", "Background writes", requestRate)
        .help("Writes to the background keys, arriving at random.");
    rows.add<&Settings::scale>("/workload/scale", "Traffic scale", {Unit::None, {0, 1e6}, {0.1, 100, true}})
        .help("Multiplies every request rate, those set by changes included. Caps and limits stay as they are.");
    rows.add<&Workload::dailyShape>("/workload/daily_shape", "Daily shape")
        .help(
            "How traffic rises and falls around its average each day, unless it has a profile of its own. The peak is "
            "2.2 times the average for office hours, 2 times for an evening peak, and 5 times for a nightly batch.")
        .choices(
            {{"flat", "Flat"}, {"office", "Office hours"}, {"evening", "Evening peak"}, {"batch", "Nightly batch"}})
        .timing(Timing::Fixed);
    rows.add<&Settings::startHour>("/workload/start_hour", "Starting hour", {Unit::None, {0, 24}, {0, 24}})
        .help("The hour of the day at which the run starts. Office hours peak at 10:00, the evening at 20:00, and the "
              "nightly batch at 02:00.")
        .timing(Timing::Fixed);
    rows.add<&Workload::keys>("/workload/keys", "Background keys", countUpTo(limits::keys, 1e9))
        .help("How many keys share the background traffic.");
    rows.add<&Workload::skew>("/workload/skew", "Skew", zipfExponent)
        .help("How unevenly the background keys are used, as a Zipf exponent. At 0, all are equally busy.");
    rows.add<&HotKey::key>("/workload/hot_keys/*/key", "Key")
        .help("The name of a key with traffic of its own, on top of the background.")
        .timing(Timing::Fixed);
    rows.add<&HotKey::readsPerS>("/workload/hot_keys/*/reads_per_s", "Reads", requestRate).help("Reads of this key.");
    rows.add<&HotKey::writesPerS>("/workload/hot_keys/*/writes_per_s", "Writes", requestRate)
        .help("Writes to this key.");
    rows.add<&HotKey::salted>("/workload/hot_keys/*/salted", "Salted").help("Whether the salts apply to this key.");
    rows.add<&HotKey::itemBytes>("/workload/hot_keys/*/item_bytes", "Item size", itemSize)
        .help("The size of this key's items, if it differs from the other keys.")
        .zeroMeans("As the rest");
    rows.add<&HotKey::writeUnitsFactor>("/workload/hot_keys/*/write_units_factor", "Write units factor", unitsFactor)
        .help("The factor on this key's write units, if it differs from the other keys'.")
        .zeroMeans("As the rest")
        .onlyFor({Kind::DynamoDb});
    rows.add<&HotKey::readUnitsFactor>("/workload/hot_keys/*/read_units_factor", "Read units factor", unitsFactor)
        .help("The factor on this key's read units, if it differs from the other keys'.")
        .zeroMeans("As the rest")
        .onlyFor({Kind::DynamoDb});
    rows.add<&HotKey::transactionFactor>("/workload/hot_keys/*/transaction_factor", "Transaction factor",
                                         {Unit::None, {1, 2}})
        .help("What transactions multiply this key's write units by, if it differs from the other keys: 1 if none of "
              "its writes is in a transaction, and 2 if all are.")
        .zeroMeans("As the rest")
        .onlyFor({Kind::DynamoDb});
    rows.add<&HotKey::data>("/workload/hot_keys/*/data", "Data")
        .help("What this key holds, if it differs from the other keys.")
        .choices(ownDataChoices)
        .timing(Timing::Fixed);
    rows.add<&HotKey::itemsPerRead>("/workload/hot_keys/*/items_per_read", "Items in a read", countUpTo(1e6, 1000))
        .help("The items that a read of this key returns, if that differs from the other keys.")
        .zeroMeans("As the rest")
        .timing(Timing::Step);
    rows.add<&HotKey::costOps>("/workload/hot_keys/*/cost_ops", "Cost of a request",
                               {Unit::None, {0.001, 1e6}, {0.1, 1000, true}})
        .help("How many ordinary operations one request to this key is worth.")
        .onlyFor(queueKinds);
    rows.add<&HotKey::timestamp>("/workload/hot_keys/*/timestamp", "Key is a timestamp")
        .help("The key ends in the current time, so its name keeps changing. Reads fetch the current name.");
    rows.add<&HotKey::deleteShare>("/workload/hot_keys/*/delete_share", "Deletes", anyShare)
        .help("The share of this key's writes that are deletes. Each leaves a tombstone. Not for counters.")
        .onlyFor({Kind::Cassandra});
    rows.add<&HotKey::dedicatedShards>("/workload/hot_keys/*/dedicated_shards", "Dedicated shards",
                                       countUpTo(limits::shards, 64))
        .help("Extra shards that only this key uses. Its salts are placed on them in turn.")
        .zeroMeans("None")
        .onlyFor({Kind::Hash, Kind::Redis, Kind::Kafka, Kind::Bigtable, Kind::Postgres});
    rows.add<&HotKey::reservedConnections>("/workload/hot_keys/*/reserved_connections", "Reserved connections",
                                           countUpTo(limits::connections, 100))
        .help("Sets aside this many of each pool's connections for this key. The key uses only those, and the other "
              "keys use only the rest.")
        .zeroMeans("None")
        .onlyFor({Kind::Postgres})
        .timing(Timing::Step);
    rows.add<&HotKey::capPerS>("/workload/hot_keys/*/cap_per_s", "Rate cap",
                               {Unit::PerSecond, positiveRate, {1, 1e6, true}})
        .help("The application refuses reads and writes of this key above this rate, and does not retry them.")
        .zeroMeans("Off")
        .timing(Timing::Step);
    rows.add<&HotKey::blocked>("/workload/hot_keys/*/blocked", "Blocked")
        .help("The application refuses every request for this key.");
    rows.add<&Workload::itemBytes>("/workload/item_bytes", "Item size", itemSize)
        .help(
            "The size of one item. It sets DynamoDB's units, the bytes that are moved, and how fast partitions grow.");
    rows.add<&Workload::writeUnitsFactor>("/workload/write_units_factor", "Write units factor", unitsFactor)
        .help("For items of varying size: the average units of a write, divided by those for the item size. Import "
              "sets it from a log's sizes.")
        .onlyFor({Kind::DynamoDb});
    rows.add<&Workload::readUnitsFactor>("/workload/read_units_factor", "Read units factor", unitsFactor)
        .help("For reads of varying size: their average units, divided by those for the item size and the items per "
              "read. Import sets it from a log's sizes.")
        .onlyFor({Kind::DynamoDb});
    rows.add<&Workload::data>("/workload/data", "Data")
        .help("What a key holds. A counter is one item whose increments can be merged. A log adds an item with a "
              "rising sort key on each write. A collection has many items, evenly used. One item is replaced by each "
              "write, so it cannot be split. Exact data is one item whose every read and write must reach the store, "
              "such as a lock, a balance or a stock count: it is never cached or merged. Unknown data is never merged, "
              "and the advisor treats it as exact.")
        .choices(dataChoices)
        .timing(Timing::Fixed);
    rows.add<&Workload::itemsPerRead>("/workload/items_per_read", "Items in a read", countUpTo(1e6, 1000))
        .help("How many items one read of a log or collection returns from each salt, unless the salts divide a read. "
              "Their total size sets the bytes transferred, and the units that DynamoDB charges.");
    rows.add<&Workload::transactionShare>("/workload/transaction_share", "Writes in transactions", anyShare)
        .help("The share of writes that are made in transactions, which cost twice the units.")
        .onlyFor({Kind::DynamoDb});
    rows.add<&Workload::timestampS>("/workload/timestamp_s", "Timestamp step", seconds(0.001, 30 * 86400))
        .help("How often a key that is a timestamp, or an index keyed on time, takes a new value.")
        .timing(Timing::Step);
}

} // namespace hotlab::setting_rows
