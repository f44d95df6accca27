#include "model/file/scenario_file.h"
#include "model/scenario/setting.h"
#include "model/wording/report_json.h"
#include "tests/support/suites.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>

namespace hotlab::test {

/// Changes each setting in the middle of a run, under both engines.
class LiveSettingsTest : public QObject {
    Q_OBJECT

    struct Row {
        std::string setting;
        std::string to;
        std::string figure;                      // that the setting moves
        std::vector<std::string> overrides = {}; // of the common scenario, with the setting's first value if need be
    };

    /// Well under every limit, with one key at 40% of its shard.
    static constexpr std::string_view common = R"({"duration_s": 60,
        "workload": {"reads_per_s": 300, "writes_per_s": 200, "keys": 1000,
                     "hot_keys": [{"key": "k", "reads_per_s": 200, "writes_per_s": 200}]},
        "cluster": {"shards": 8, "shard_ops_per_s": 1000, "timeout_ms": 200, "split_after_s": 0}})";

    static std::vector<std::string> with(std::vector<std::string> some, const std::vector<std::string>& more) {
        some.insert(some.end(), more.begin(), more.end());
        return some;
    }

    static std::vector<Row> rows() {
        const std::string key = "/workload/hot_keys/0/";
        const std::string failing = "/hot_keys/0/writes/failed_share";
        const std::vector<std::string> hot{key + "writes_per_s=1800"};
        const std::vector<std::string> salted{"/mitigations/salt/n=4", key + "reads_per_s=0", key + "writes_per_s=700"};
        const std::vector<std::string> cached{"/mitigations/cache/ttl_s=0.5", "/mitigations/cache/refill_ms=100"};
        const std::vector<std::string> ring{"/cluster/kind=cassandra", "/cluster/replicas=3"};
        const auto littered = with(ring, {"/workload/data=log", key + "delete_share=0.5", key + "reads_per_s=50",
                                          "/cluster/tombstones/grace_s=5"});
        const std::vector<std::string> table{"/cluster/kind=dynamodb"};
        const auto hotTable = with(table, hot);
        const auto retrying = with(hotTable, {"/client/max_attempts=4"});
        const auto provisioned =
            with(table, {"/cluster/billing=provisioned", "/cluster/burst_s=0", "/cluster/partitions=4"});
        const auto indexed = with(table, {"/cluster/index/key=status", "/cluster/index/partitions=16"});
        const std::vector<std::string> large{"/cluster/kind=dynamodb", "/workload/item_bytes=8000", "/workload/skew=0",
                                             key + "writes_per_s=0"};
        const std::vector<std::string> server{"/cluster/kind=postgres", "/cluster/shards=1",
                                              "/cluster/transaction_ms=1", "/cluster/query_ms=20"};
        const std::vector<std::string> topic{"/cluster/kind=kafka", "/workload/skew=0"};
        const auto queried = with(indexed, {"/cluster/index/reads_per_s=500"});
        const auto spreadIndex = with(table, {"/cluster/index/key=status", "/cluster/index/values=100000"});
        const auto scaling = with(provisioned, {"/cluster/wcu=200", "/cluster/auto_scaling/target_share=0.5",
                                                "/cluster/auto_scaling/delay_s=0", "/duration_s=600"});
        const auto logged = with(table, {"/workload/data=log"});
        const std::string mean = "/load/mean";
        const std::string tombstones = "/hot_keys/0/tombstones";
        const std::string amplification = "/store/retry_amplification";
        const std::string hits = "/cache/hit_share";
        return {
            {"/workload/reads_per_s", "900", "/reads/per_s"},
            {"/workload/writes_per_s", "900", "/writes/per_s"},
            {"/workload/scale", "2", "/load/max"},
            {"/workload/keys", "1", "/load/max", {key + "reads_per_s=0", key + "writes_per_s=0"}},
            {"/workload/skew", "3", hits, with(cached, {"/workload/skew=0"})},
            {key + "reads_per_s", "600", "/load/max"},
            {key + "writes_per_s", "600", "/load/max"},
            {key + "salted", "true", "/hot_keys/0/fan_out", with(salted, {key + "salted=false"})},
            {key + "item_bytes", "4000", "/dynamodb/write_units_per_s", table},
            {key + "write_units_factor", "1.5", "/dynamodb/write_units_per_s", table},
            {"/workload/write_units_factor", "1.5", "/dynamodb/write_units_per_s", table},
            {key + "transaction_factor", "1.5", "/dynamodb/write_units_per_s", table},
            {key + "read_units_factor", "1.5", "/dynamodb/read_units_per_s", table},
            {"/workload/read_units_factor", "1.5", "/dynamodb/read_units_per_s", table},
            {key + "cost_ops", "2", "/load/max"},
            {key + "timestamp", "true", "/hot_keys/0/shards_reached", {"/workload/timestamp_s=0.2"}},
            {key + "delete_share", "1", tombstones, littered},
            {key + "dedicated_shards", "1", "/background/writes/failed_share", hot},
            {key + "cap_per_s", "100", failing},
            {key + "blocked", "true", failing},
            {"/workload/item_bytes", "4000", "/dynamodb/write_units_per_s", table},
            {"/workload/timestamp_s", "0.2", "/hot_keys/0/shards_reached", {key + "timestamp=true"}},
            {"/cluster/base_latency_ms", "20", "/writes/p50_ms"},
            {"/cluster/shards", "16", mean},
            {"/cluster/shard_ops_per_s", "2000", mean},
            {"/cluster/timeout_ms", "800", "/hot_keys/0/writes/p50_ms", hot},
            {"/cluster/replicas",
             "4",
             "/hot_keys/0/reads/failed_share",
             {"/mitigations/salt/n=16", "/cluster/shards=2", key + "reads_per_s=250"}},
            {"/cluster/slow_above_mb", "2", mean, {"/workload/data=log", key + "reads_per_s=0"}},
            {"/cluster/consistency", "all", "/store/reads_per_s", ring},
            {"/cluster/tombstones/expire_after_s", "1", tombstones, littered},
            {"/cluster/tombstones/grace_s", "15", tombstones, littered},
            {"/cluster/tombstones/compaction_s", "10", tombstones, littered},
            {"/cluster/tombstones/per_op", "50", "/load/max", littered},
            {"/cluster/tombstones/warn_above", "100", "/verdict/text", littered},
            {"/cluster/tombstones/fail_above", "100", "/hot_keys/0/reads/failed_share", littered},
            {"/cluster/partitioner", "crc32", "/load/hottest_shard", {"/cluster/kind=kafka"}},
            {"/cluster/split_after_s", "3", failing, with(hotTable, {"/workload/data=collection"})},
            {"/cluster/billing", "provisioned", "/dynamodb/usd_per_month", table},
            {"/cluster/rcu", "100", "/reads/failed_share", provisioned},
            {"/cluster/wcu", "200", failing, provisioned},
            {"/cluster/quota_units", "200", failing, table},
            {"/cluster/max_on_demand_units", "200", failing, table},
            {"/cluster/warm_read_units", "48000", mean, table},
            {"/cluster/warm_write_units", "16000", mean, table},
            {"/cluster/grow_after_s", "5", mean, with(large, {"/workload/writes_per_s=400"})},
            {"/cluster/adaptive", "false", failing, with(provisioned, {"/cluster/wcu=600"})},
            {"/cluster/burst_s", "300", failing, with(provisioned, {"/cluster/wcu=200"})},
            {"/cluster/strong_reads", "true", "/dynamodb/read_units_per_s", table},
            {"/cluster/index/key", "status", "/dynamodb/index_load", table},
            {"/cluster/index/values", "100", "/dynamodb/index_load", indexed},
            {"/cluster/index/salt_n", "100", "/dynamodb/index_load", indexed},
            {"/cluster/index/wcu", "200", failing, with(provisioned, {"/cluster/index/key=status"})},
            {"/cluster/index/buffer_s", "300", failing,
             with(indexed, {"/cluster/index/buffer_s=0", "/workload/writes_per_s=1800", "/workload/skew=0"})},
            {key + "items_per_read", "100", "/dynamodb/read_units_per_s", logged},
            {key + "reserved_connections", "2", "/hot_keys/0/reads/failed_share", server},
            {"/workload/items_per_read", "100", "/dynamodb/read_units_per_s", logged},
            {"/workload/transaction_share", "1", "/dynamodb/write_units_per_s", table},
            {"/cluster/overload", "serve_late", failing, hot},
            {"/cluster/shard_mb_per_s", "0.4", mean},
            {"/cluster/max_name_mb", "1", "/verdict/kind", {"/workload/data=log"}},
            {"/cluster/consumers", "4", mean, topic},
            {"/cluster/assignor", "round_robin", "/shards/0/load",
             with(topic, {"/cluster/consumers=2", "/cluster/shards=3"})},
            {"/cluster/retention_s", "5", "/store/lag_s", with(topic, hot)},
            {"/cluster/paused", "true", "/verdict/kind", topic},
            {"/cluster/pool", "40", mean, server},
            {"/cluster/transaction_ms", "10", failing, server},
            {"/cluster/query_ms", "10", mean, server},
            {"/cluster/auto_scaling/target_share", "0.8", "/dynamodb/table_load", scaling},
            {"/cluster/auto_scaling/delay_s", "1000", failing, scaling},
            {"/cluster/auto_scaling/max_units", "300", failing, scaling},
            {"/cluster/index/skew", "3", "/dynamodb/index_load", with(indexed, {"/cluster/index/values=100"})},
            {"/cluster/index/entry_bytes", "2000", "/dynamodb/index_load", indexed},
            {"/cluster/index/writes_per_write", "0.5", "/dynamodb/index_load", indexed},
            {"/cluster/index/reads_per_s", "1000", "/dynamodb/index_read_units_per_s", queried},
            {"/cluster/index/rcu", "100", "/reads/failed_share",
             with(provisioned, {"/cluster/index/key=status", "/cluster/index/reads_per_s=500"})},
            {"/cluster/max_read_units", "100", "/reads/failed_share", table},
            {"/cluster/max_write_units", "200", failing, table},
            {"/cluster/index/max_read_units", "100", "/reads/failed_share", queried},
            {"/cluster/index/max_write_units", "200", failing, indexed},
            {"/cluster/index/warm_read_units", "48000", "/dynamodb/index_load", spreadIndex},
            {"/cluster/index/warm_write_units", "16000", "/dynamodb/index_load", spreadIndex},
            {"/mitigations/salt/keeps_old_name", "true", "/hot_keys/0/shards_reached",
             with(salted, {"/cluster/kind=redis", "/mitigations/salt/separator={x}"})},
            {"/mitigations/salt/divides_reads", "true", "/dynamodb/read_units_per_s",
             with(logged, {"/mitigations/salt/n=4", key + "items_per_read=40", key + "reads_per_s=50"})},
            {"/mitigations/flush/overwrites",
             "true",
             "/hot_keys/0/store_writes_per_s",
             {"/workload/data=item", "/mitigations/flush/interval_s=1"}},
            {"/client/sdk", "java_2", amplification, hotTable},
            {"/mitigations/bucket/read",
             "latest",
             "/hot_keys/0/fan_out",
             {"/workload/data=log", "/mitigations/bucket/size_s=5", "/mitigations/bucket/read_window_s=10"}},
            {"/client/app_servers", "5", "/hot_keys/0/store_writes_per_s", {"/mitigations/flush/interval_s=1"}},
            {"/client/max_attempts", "4", amplification, hotTable},
            {"/client/backoff_ms", "200", "/writes/p99_ms", retrying},
            {"/client/backoff", "fixed", "/writes/p99_ms", retrying},
            {"/client/deadline_ms", "20", amplification, retrying},
            {"/client/retry_budget_share", "0.1", amplification, retrying},
            {"/mitigations/salt/n", "4", "/hot_keys/0/fan_out"},
            {"/mitigations/salt/top_keys", "100", "/store/reads_per_s", salted},
            {"/mitigations/salt/separator", "{x}", "/hot_keys/0/shards_reached", with(salted, {"/cluster/kind=redis"})},
            {"/mitigations/salt/position", "suffix", "/hot_keys/0/shards_reached",
             with(salted, {"/cluster/kind=bigtable", "/mitigations/salt/position=prefix"})},
            {"/mitigations/salt/choice", "weekday", "/hot_keys/0/shards_reached", salted},
            {"/mitigations/salt/weights", "[1000]", "/load/max", with(salted, {"/mitigations/salt/choice=weights"})},
            {"/mitigations/salt/point_read_share",
             "0.2",
             "/hot_keys/0/fan_out",
             {"/mitigations/salt/n=4", "/mitigations/salt/choice=attribute"}},
            {"/mitigations/bucket/size_s", "5", "/store/fan_out", {"/mitigations/bucket/read_window_s=10"}},
            {"/mitigations/bucket/read_window_s",
             "10",
             "/store/fan_out",
             {"/mitigations/bucket/size_s=5", "/mitigations/bucket/read_window_s=0"}},
            {"/mitigations/cache/ttl_s", "2", hits},
            {"/mitigations/cache/location", "app", hits, cached},
            {"/mitigations/cache/refill", "single_flight", "/hot_keys/0/store_reads_per_s", cached},
            {"/mitigations/cache/refill_ms", "400", "/hot_keys/0/store_reads_per_s", cached},
            {"/mitigations/cache/jitter_share", "1", hits,
             with(cached, {"/mitigations/cache/location=app", "/mitigations/cache/refill_ms=0"})},
            {"/mitigations/cache/invalidate_on_write", "true", hits, with(cached, {"/mitigations/cache/refill_ms=0"})},
            {"/mitigations/flush/interval_s", "1", "/hot_keys/0/store_writes_per_s"},
        };
    }

    static nlohmann::ordered_json figureOf(const Scenario& scenario, EngineChoice engine, const std::string& pointer) {
        const Span settled{scenario.start.durationS - 20, scenario.start.durationS};
        return reportToJson(reportOn(*simulate(scenario, {.span = settled, .frames = 3, .engine = engine}), settled))
            .at(nlohmann::ordered_json::json_pointer(pointer));
    }

    /// With the digits left out, for a text.
    static bool isNear(const nlohmann::ordered_json& a, const nlohmann::ordered_json& b, double share) {
        const auto words = [](const nlohmann::ordered_json& text) {
            return QString::fromStdString(text).remove(QRegularExpression("[0-9.,]"));
        };
        if (a.is_string())
            return words(a) == words(b);
        return std::abs(a.get<double>() - b.get<double>()) <= share * std::max(a.get<double>(), b.get<double>()) + 1e-3;
    }

private slots:
    void everySettingThatCanChangeHasARow() {
        std::set<std::string_view> tested;
        for (const Row& row : rows())
            tested.insert(fieldAt(row.setting).setting->pointer);
        for (const Setting& setting : settingsTable())
            QVERIFY2(tested.contains(setting.pointer) || setting.timing == Timing::Fixed ||
                         setting.timing == Timing::Event,
                     setting.pointer.data());
    }

    void aChangeSettlesWhereAFreshRunDoes_data() {
        QTest::addColumn<std::size_t>("index");
        const std::vector<Row> all = rows();
        for (std::size_t index = 0; index < all.size(); ++index)
            QTest::newRow(all[index].setting.c_str()) << index;
    }
    void aChangeSettlesWhereAFreshRunDoes() {
        QFETCH(std::size_t, index);
        const Row row = rows()[index];
        const Scenario unchanged = readScenario(common, row.overrides);
        const Scenario fresh = readScenario(common, with(row.overrides, {row.setting + "=" + row.to}));
        Scenario changed = unchanged;
        changed.changes.push_back({10.05, 0, {{row.setting, fieldAt(row.setting).get(fresh.start)}}});
        for (const auto& [engine, share] :
             {std::pair{EngineChoice::Fluid, 0.01}, std::pair{EngineChoice::Events, 0.1}}) {
            const auto before = figureOf(unchanged, engine, row.figure);
            const auto wanted = figureOf(fresh, engine, row.figure);
            const auto after = figureOf(changed, engine, row.figure);
            const std::string said =
                fmt::format("engine {}: {} was {}, is {}, and fresh is {}", static_cast<int>(engine), row.figure,
                            before.dump(), after.dump(), wanted.dump());
            QVERIFY2(!isNear(before, after, 0.15) && isNear(after, wanted, share), said.c_str());
        }
    }

    // The two settings that count events have no settled state, only an effect at their time.
    void aCrashAndAnEmptiedCacheTakeEffect() {
        const std::string text =
            R"({"workload": {"reads_per_s": 2000, "keys": 2000, "skew": 0, "hot_keys": [{"key": "k", "writes_per_s": 10000}]},
            "client": {"app_servers": 2000}, "mitigations": {"flush": {"interval_s": 2}, "cache": {"ttl_s": 100}},
            "changes": [{"at_s": 20, "set": {"/client/crashed_servers": 1000}}, {"at_s": 20.03, "set": {"/mitigations/cache/times_emptied": 1}}]})";
        for (const EngineChoice engine : {EngineChoice::Fluid, EngineChoice::Events}) {
            const auto run = simulate(readScenario(text), {.span = Span{20, 21}, .engine = engine});
            const Report report = reportOn(*run, {20, 21});
            // Half of the servers, with half an interval's increments each. None of those writes failed.
            VERIFY_NEAR(report.flush.lostWrites, 5000, 500);
            QCOMPARE(report.writes.failedShare, 0);
            // A key is read once a second, so it is absent with chance e^-t: on average 0.62 over the 0.97 s.
            VERIFY_NEAR(report.cache.hitShare, 1 - (1 - std::exp(-0.97)), 0.04);
        }
    }
};

HOTLAB_SUITE(LiveSettingsTest);

} // namespace hotlab::test

#include "live_settings_test.moc"
