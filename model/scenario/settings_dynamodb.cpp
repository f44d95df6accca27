#include "model/scenario/settings_rows.h"

namespace hotlab::setting_rows {

void addDynamoDb(Rows rows) {
    constexpr Amount capacityUnits{Unit::None, {1, limits::ratePerS}, {100, 1e6, true}};
    constexpr Amount price{Unit::Dollars, {0, 1e6}};

    rows.add<&Cluster::billing>("/cluster/billing", "Billing")
        .help("On demand, you pay for each request. Provisioned, you pay for capacity, used or not.")
        .choices({{"on_demand", "On demand"}, {"provisioned", "Provisioned"}});
    rows.add<&Cluster::rcu>("/cluster/rcu", "Read capacity, RCU", capacityUnits)
        .help("Provisioned read units a second.");
    rows.add<&Cluster::wcu>("/cluster/wcu", "Write capacity, WCU", capacityUnits)
        .help("Provisioned write units a second.");
    rows.add<&Cluster::quotaUnits>("/cluster/quota_units", "Table quota", capacityUnits)
        .help("On demand: the account's limit for one table, in units a second. It applies to reads and to writes "
              "separately.");
    rows.add<&Cluster::maxOnDemandUnits>("/cluster/max_on_demand_units", "On-demand maximum", capacityUnits)
        .help("On demand: the owner's own limit for the table, in units a second. It applies to reads and to writes "
              "separately.")
        .zeroMeans("None")
        .timing(Timing::Step);
    rows.add<&Cluster::maxReadUnits>("/cluster/max_read_units", "Maximum for reads", capacityUnits)
        .help("On demand: the owner's limit for the table's read units a second. The lower of this and the on-demand "
              "maximum holds.")
        .zeroMeans("None")
        .timing(Timing::Step);
    rows.add<&Cluster::maxWriteUnits>("/cluster/max_write_units", "Maximum for writes", capacityUnits)
        .help("On demand: the owner's limit for the table's write units a second. The lower of this and the on-demand "
              "maximum holds.")
        .zeroMeans("None")
        .timing(Timing::Step);
    rows.add<&Cluster::warmReadUnits>("/cluster/warm_read_units", "Pre-warmed reads", capacityUnits)
        .help("Pre-warming: the table gets enough partitions for this many read units a second.")
        .zeroMeans("None");
    rows.add<&Cluster::warmWriteUnits>("/cluster/warm_write_units", "Pre-warmed writes", capacityUnits)
        .help("Pre-warming: the table gets enough partitions for this many write units a second.")
        .zeroMeans("None");
    rows.add<&Cluster::peakReadUnits>("/cluster/peak_read_units", "Previous read peak", capacityUnits)
        .help("On demand: the highest rate of read units before the run. The table starts with room for twice that.")
        .zeroMeans("None")
        .timing(Timing::Fixed);
    rows.add<&Cluster::peakWriteUnits>("/cluster/peak_write_units", "Previous write peak", capacityUnits)
        .help("On demand: the highest rate of write units before the run. The table starts with room for twice that.")
        .zeroMeans("None")
        .timing(Timing::Fixed);
    rows.add<&Cluster::growAfterS>("/cluster/grow_after_s", "Grow after", seconds(60, 7200))
        .help("On demand: this long after a new peak, the table has partitions for twice that peak. AWS says within 30 "
              "minutes.")
        .zeroMeans("Never")
        .timing(Timing::Step)
        .assumed();
    rows.add<&Cluster::partitions>("/cluster/partitions", "Partitions", countUpTo(limits::shards, 1024))
        .help("Partitions at the start. Auto is 4 on demand, or as many as the capacity, the pre-warming or the "
              "previous peak needs.")
        .zeroMeans("Auto")
        .timing(Timing::Fixed)
        .assumed();
    rows.add<&Cluster::adaptive>("/cluster/adaptive", "Adaptive capacity")
        .help("A busy partition borrows capacity that the others do not use. Off is DynamoDB's original design, in "
              "which each partition gets an equal share of the provisioned capacity.");
    rows.add<&Cluster::burstS>("/cluster/burst_s", "Burst bank", seconds(1, 3600))
        .help("How many seconds of unused provisioned capacity are saved up for bursts. The bank starts full.")
        .zeroMeans("Off");
    rows.add<&Cluster::strongReads>("/cluster/strong_reads", "Strong reads")
        .help("A strongly consistent read costs twice the units of an eventually consistent one.");
    rows.add<&Cluster::localIndexes>("/cluster/local_indexes", "Local indexes",
                                     {Unit::None, {0, limits::localIndexes}, {0, limits::localIndexes}})
        .help("Each local secondary index charges a write to its key's own partition once more. With any, a key's "
              "items never split, and they and their index entries may total 10 GB.")
        .timing(Timing::Fixed);
    rows.add<&AutoScaling::targetShare>("/cluster/auto_scaling/target_share", "Auto scaling target",
                                        {Unit::Share, {0.2, 0.9}, {0.2, 0.9}})
        .help("Provisioned: auto scaling adjusts the capacity so that this share of it is used. It starts from the "
              "table's RCU and WCU, and never goes below them.")
        .zeroMeans("Off")
        .timing(Timing::Step);
    rows.add<&AutoScaling::delayS>("/cluster/auto_scaling/delay_s", "Auto scaling delay", seconds(10, 1800))
        .help("The time from auto scaling's alarm until the new capacity takes effect.")
        .zeroMeans("None")
        .assumed();
    rows.add<&AutoScaling::maxUnits>("/cluster/auto_scaling/max_units", "Auto scaling maximum", capacityUnits)
        .help("The most units a second that auto scaling provisions, for reads and for writes separately.");
    rows.add<&GlobalIndex::key>("/cluster/index/key", "Global index key")
        .help("The partition key of a global secondary index: a status, or the time. Writes to the table also go to "
              "the index.")
        .choices({{"none", "No index"}, {"status", "Status"}, {"time", "Time"}});
    rows.add<&GlobalIndex::values>("/cluster/index/values", "Index key values", countUpTo(limits::keys, 1000))
        .help("How many different values the status can have.");
    rows.add<&GlobalIndex::skew>("/cluster/index/skew", "Index key skew", zipfExponent)
        .help("How unevenly a status's values are written and queried: a Zipf exponent. 0 is even.");
    rows.add<&GlobalIndex::entryBytes>("/cluster/index/entry_bytes", "Index entry size",
                                       {Unit::Bytes, {1, limits::dynamoItemBytes}, {10, 409600, true}})
        .help("The size by which writes and queries of the index are charged.")
        .zeroMeans("The item's")
        .timing(Timing::Step);
    rows.add<&GlobalIndex::writesPerWrite>("/cluster/index/writes_per_write", "Index writes for each write",
                                           {Unit::None, {0, 2}, {0, 2}})
        .help("How many index writes one table write causes: under 1 for a sparse index, and 2 if each write changes "
              "the index's key.");
    rows.add<&GlobalIndex::readsPerS>("/cluster/index/reads_per_s", "Index queries", requestRate)
        .help("Queries of the index, which count among the background reads. Each query fetches every salt of the "
              "index.");
    rows.add<&GlobalIndex::saltN>("/cluster/index/salt_n", "Index salts", countUpTo(limits::salts, 256))
        .help("How many salts the index's key is spread over.");
    rows.add<&GlobalIndex::partitions>("/cluster/index/partitions", "Index partitions", countUpTo(limits::shards, 1024))
        .help("The index's partitions at the start.")
        .zeroMeans("As the table")
        .timing(Timing::Fixed)
        .assumed();
    rows.add<&GlobalIndex::rcu>("/cluster/index/rcu", "Index RCU", capacityUnits)
        .help("The index's provisioned read units a second. They are billed even if it is never queried.")
        .zeroMeans("As the table")
        .timing(Timing::Step);
    rows.add<&GlobalIndex::wcu>("/cluster/index/wcu", "Index WCU", capacityUnits)
        .help("The index's provisioned write units a second.")
        .zeroMeans("As the table")
        .timing(Timing::Step);
    rows.add<&GlobalIndex::warmReadUnits>("/cluster/index/warm_read_units", "Index pre-warmed reads", capacityUnits)
        .help("Pre-warming: the index gets enough partitions for this many read units a second.")
        .zeroMeans("None");
    rows.add<&GlobalIndex::warmWriteUnits>("/cluster/index/warm_write_units", "Index pre-warmed writes", capacityUnits)
        .help("Pre-warming: the index gets enough partitions for this many write units a second.")
        .zeroMeans("None");
    rows.add<&GlobalIndex::maxReadUnits>("/cluster/index/max_read_units", "Index maximum for reads", capacityUnits)
        .help("On demand: the owner's limit for the index's read units a second. It takes the place of the on-demand "
              "maximum.")
        .zeroMeans("None")
        .timing(Timing::Step);
    rows.add<&GlobalIndex::maxWriteUnits>("/cluster/index/max_write_units", "Index maximum for writes", capacityUnits)
        .help("On demand: the owner's limit for the index's write units a second. It takes the place of the on-demand "
              "maximum.")
        .zeroMeans("None")
        .timing(Timing::Step);
    rows.add<&GlobalIndex::bufferS>("/cluster/index/buffer_s", "Index buffer", seconds(1, 600))
        .help("How many seconds' worth of writes may wait for the index before the table's writes are throttled.")
        .zeroMeans("None")
        .assumed();
    rows.add<&Prices::date>("/cluster/prices/date", "Prices as of")
        .help("When and where the prices were read.")
        .timing(Timing::Fixed);
    rows.add<&Prices::millionWritesUsd>("/cluster/prices/million_writes_usd", "A million write units", price)
        .help("The on-demand price.")
        .timing(Timing::Fixed);
    rows.add<&Prices::millionReadsUsd>("/cluster/prices/million_reads_usd", "A million read units", price)
        .help("The on-demand price.")
        .timing(Timing::Fixed);
    rows.add<&Prices::wcuHourUsd>("/cluster/prices/wcu_hour_usd", "One WCU for an hour", price)
        .help("The provisioned price.")
        .timing(Timing::Fixed);
    rows.add<&Prices::rcuHourUsd>("/cluster/prices/rcu_hour_usd", "One RCU for an hour", price)
        .help("The provisioned price.")
        .timing(Timing::Fixed);
}

} // namespace hotlab::setting_rows
