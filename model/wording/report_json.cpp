#include "model/wording/report_json.h"

#include "model/wording/headroom_words.h"
#include "model/wording/verdict_words.h"

#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

nlohmann::ordered_json requestsToJson(const Requests& requests) {
    return {{"per_s", requests.perS},
            {"failed_share", requests.failedShare},
            {"p50_ms", requests.p50Ms},
            {"p99_ms", requests.p99Ms}};
}

nlohmann::ordered_json hotKeyToJson(const HotKeyReport& key) {
    return {{"key", key.key},
            {"reads", requestsToJson(key.reads)},
            {"writes", requestsToJson(key.writes)},
            {"shards_reached", key.shardsReached},
            {"fan_out", key.fanOut},
            {"store_reads_per_s", key.storeReadsPerS},
            {"store_writes_per_s", key.storeWritesPerS},
            {"refused_per_s", key.refusedPerS},
            {"largest_name_mb", key.largestNameMb},
            {"tombstones", key.tombstones}};
}

nlohmann::ordered_json tableToJson(const UnitsReport& table) {
    return {{"read_units_per_s", table.readUnitsPerS},
            {"write_units_per_s", table.writeUnitsPerS},
            {"index_write_units_per_s", table.indexWriteUnitsPerS},
            {"index_read_units_per_s", table.indexReadUnitsPerS},
            {"usd_per_month", table.bill.usd},
            {"on_demand_usd_per_month", table.bill.onDemandUsd},
            {"provisioned_usd_per_month", table.bill.provisionedUsd},
            {"table_load", table.tableLoad},
            {"index_load", table.indexLoad},
            {"read_calls_per_s", table.readCallsPerS},
            {"burst_bank_share", table.burstBankShare},
            {"throttled_per_s", table.throttledPerS}};
}

} // namespace

nlohmann::ordered_json nullIfNever(double value) {
    return value == never ? nlohmann::ordered_json() : nlohmann::ordered_json(value);
}

nlohmann::ordered_json headroomToJson(const Headroom& headroom) {
    using Json = nlohmann::ordered_json;
    const std::string limit = limitName(headroom);
    return {{"headroom", nullIfNever(headroom.factor)}, {"first_limit", limit.empty() ? Json() : Json(limit)}};
}

nlohmann::ordered_json reportToJson(const Report& report) {
    auto hotKeys = nlohmann::ordered_json::array();
    for (const HotKeyReport& key : report.hotKeys)
        hotKeys.push_back(hotKeyToJson(key));
    auto families = nlohmann::ordered_json::array();
    for (const FamilyReport& family : report.families)
        families.push_back({{"key_prefix", family.keyPrefix},
                            {"reads", requestsToJson(family.reads)},
                            {"writes", requestsToJson(family.writes)}});
    auto shards = nlohmann::ordered_json::array();
    for (const ShardReport& shard : report.shards)
        shards.push_back({{"load", shard.load}, {"peak_load", shard.peakLoad}, {"failed_share", shard.failedShare}});
    auto causes = nlohmann::ordered_json::array();
    for (const Cause& cause : report.verdict.causes)
        causes.push_back({{"kind", nameOf(cause.kind)}, {"text", causeText(cause, report)}});
    return {
        {"engine", nameOf(report.engine)},
        {"span", {{"from_s", report.span.fromS}, {"to_s", report.span.toS}}},
        {"reads", requestsToJson(report.reads)},
        {"writes", requestsToJson(report.writes)},
        {"background",
         {{"reads", requestsToJson(report.background.reads)}, {"writes", requestsToJson(report.background.writes)}}},
        {"hot_keys", std::move(hotKeys)},
        {"families", std::move(families)},
        {"store",
         {{"reads_per_s", report.store.readsPerS},
          {"writes_per_s", report.store.writesPerS},
          {"fan_out", report.store.fanOut},
          {"widest_fan_out", report.store.widestFanOut},
          {"backlog", report.store.backlog},
          {"lag_s", report.store.lagS},
          {"catch_up_s", nullIfNever(report.store.catchUpS)},
          {"retry_amplification", report.store.retryAmplification},
          {"moved_share", report.store.movedShare},
          {"repeated_writes", report.store.repeatedWrites},
          {"expired_writes", report.store.expiredWrites},
          {"keeps_order", report.store.keepsOrder}}},
        {"cache",
         {{"hit_share", report.cache.hitShare},
          {"stale_share", report.cache.staleShare},
          {"staleness_s", report.cache.stalenessS}}},
        {"flush", {{"unflushed_writes", report.flush.unflushedWrites}, {"lost_writes", report.flush.lostWrites}}},
        {"shards", std::move(shards)},
        {"load",
         {{"max", report.load.max},
          {"mean", report.load.mean},
          {"peak", report.load.peak},
          {"hottest_shard", report.load.hottestShard}}},
        {"worst",
         {{"failed_share", report.worst.failedShare}, {"load", report.worst.load}, {"lag_s", report.worst.lagS}}},
        {"dynamodb", tableToJson(report.units)},
        {"verdict",
         {{"kind", nameOf(report.verdict.kind)}, {"text", verdictText(report)}, {"causes", std::move(causes)}}}};
}

} // namespace hotlab
