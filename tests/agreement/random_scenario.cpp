#include "tests/agreement/random_scenario.h"

#include "model/file/scenario_file.h"
#include "model/scenario/value_json.h"

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

namespace hotlab::agreement {
namespace {

using Json = nlohmann::json;

double twoDigits(double value) {
    if (value <= 0)
        return 0;
    const double scale = std::pow(10, std::max(0.0, 1 - std::floor(std::log10(value))));
    return std::round(value * scale) / scale;
}

class Generator {
public:
    /// Each `variant` of a seed is another scenario of the same kind.
    Generator(unsigned seed, bool steady, unsigned variant = 0) : random_(seed + 1'000'000 * variant), steady_(steady) {
        file_ = {{"seed", seed}, {"duration_s", 40}};
        const std::array kinds{"hash", "cassandra", "dynamodb", "redis", "kafka", "bigtable", "postgres", "kinesis"};
        kind_ = kinds[seed % kinds.size()];
        file_["cluster"]["kind"] = kind_;
        file_["mitigations"] = Json::object();
        file_["workload"]["data"] = oneOf({"counter", "counter", "log", "collection"});
        if (kind_ == "dynamodb")
            addTable();
        else if (kind_ == "postgres")
            addPools();
        else if (kind_ == "kinesis")
            addStream();
        else
            addServers();
        addMitigations();

        addRetries();
        addTraffic();
        if (steady_ || variant > 0)
            return;
        if (chance(0.15))
            file_["duration_s"] = durationS_ = 10 * whole(20, 90);
        if (chance(0.12) && !file_["mitigations"].contains("cache"))
            addLateCache();
        else if (chance(0.45))
            chance(0.4) ? addCommonChange() : addAnyChange(seed);
    }

    void makeHarsh() {
        if (!file_.contains("changes"))
            file_["changes"] = Json::array();
        const bool isSlowed = (kind_ == "postgres" || kind_ == "dynamodb" || kind_ == "kinesis") && chance(0.7);
        const bool hasManyKeys = chance(0.6);
        if (hasManyKeys)
            addManyKeys();
        if (!hasManyKeys || chance(0.5))
            addProfiles();
        if (isSlowed)
            kind_ == "postgres" ? slowTransactions() : enlargeItems();
        else if (kind_ != "kafka" && kind_ != "dynamodb" && shards_ > 1 && chance(0.6))
            loseNodes();
    }

    /// Together they have about the load that the first had alone.
    void addFamilies() {
        const int count = whole(2, 5);
        const auto thin = [count](Json& workload) {
            scaleRates(workload, 1.0 / count);
            for (Json& key : workload["hot_keys"])
                scaleRates(key, 1 / std::sqrt(count));
        };
        thin(file_["workload"]);
        for (int number = 1; number < count; ++number) {
            Json family = anotherFamily(number);
            thin(family["workload"]);
            file_["more_families"].push_back(family);
        }
        if (kind_ == "dynamodb")
            addMoreIndexes();
        const std::vector<Json> changes{{{"/more_families/0/mitigations/salt/n", whole(1, 12)}},
                                        {{"/more_families/0/mitigations/cache/ttl_s", between(0.1, 3)}},
                                        {{"/more_families/0/mitigations/flush/interval_s", between(0.05, 2)}},
                                        {{"/more_families/0/workload/skew", between(0.3, 1.5)}}};
        if (!steady_ && chance(0.3))
            file_["changes"].push_back({{"at_s", changeTimeS()}, {"set", oneOf(changes)}});
    }

    RandomScenario result() { return {file_.dump(), {!steady_ && chance(0.25) ? 0.0 : 10.0, durationS_}}; }

private:
    double uniform() { return boost::random::uniform_01<double>()(random_); }
    bool chance(double share) { return uniform() < share; }
    /// Even on a logarithmic scale.
    double between(double low, double high) { return twoDigits(low * std::pow(high / low, uniform())); }
    int whole(int low, int high) { return static_cast<int>(std::lround(between(low, high))); }
    Json oneOf(const std::vector<Json>& choices) {
        return choices[static_cast<std::size_t>(uniform() * static_cast<double>(choices.size()))];
    }

    void addServers() {
        Json& cluster = file_["cluster"];
        shards_ = whole(3, 12);
        readsPerS_ = writesPerS_ = between(300, 1200);
        cluster.update({{"shards", shards_}, {"shard_ops_per_s", readsPerS_}});
        cluster["timeout_ms"] = between(50, 2000);
        cluster["base_latency_ms"] = between(0.3, 5);
        if (kind_ == "kafka") {
            addConsumers();
        } else if (kind_ == "bigtable") {
            cluster["split_after_s"] = !steady_ && chance(0.3) ? whole(8, 25) : 0;
            cluster["new_table"] = chance(0.15);
        } else if (chance(kind_ == "cassandra" ? 0.8 : 0.3)) {
            const int replicas = whole(2, 3);
            cluster["replicas"] = replicas;
            copies_ = kind_ == "cassandra" ? replicas : 1;
        }
        if (kind_ == "cassandra") {
            cluster["vnodes"] = whole(1, 64);
            cluster["tokens"] = oneOf({"balanced", "random"});
            cluster["consistency"] = oneOf({"one", "quorum", "all"});
            if (!steady_ && chance(0.2))
                cluster["tombstones"] = {{"expire_after_s", chance(0.5) ? 0 : between(2, 20)},
                                         {"grace_s", between(2, 60)},
                                         {"compaction_s", between(1, 10)},
                                         {"per_op", whole(500, 5000)},
                                         {"fail_above", whole(3000, 100000)}};
        }
        if (!steady_ && chance(0.15))
            cluster["slow_above_mb"] = between(0.5, 5);
        addServersOptions();
    }

    void addServersOptions() {
        Json& cluster = file_["cluster"];
        if (chance(0.3))
            cluster["overload"] = oneOf({"shed", "serve_late"});
        if (chance(0.2))
            cluster["shard_mb_per_s"] = twoDigits(readsPerS_ * between(400, 4000) / 1e6);
        if (!steady_ && chance(0.1))
            cluster["max_name_mb"] = between(1, 50);
    }

    void addConsumers() {
        Json& cluster = file_["cluster"];
        cluster["partitioner"] = oneOf({"murmur2", "crc32"});
        if (!steady_ && chance(0.3))
            cluster["retention_s"] = between(2, 20);
        if (chance(0.5)) {
            cluster["consumers"] = shards_;
            cluster["shards"] = whole(shards_ + 1, 4 * shards_);
            cluster["assignor"] = oneOf({"range", "round_robin"});
        }
    }

    void addPools() {
        shards_ = whole(1, 5);
        pool_ = whole(5, 20);
        const double transactionMs = twoDigits(pool_ * between(0.7, 2.5));
        const double queryMs = twoDigits(pool_ * between(0.5, 2));
        readsPerS_ = 1000 * pool_ / queryMs;
        writesPerS_ = 1000 * pool_ / transactionMs;
        file_["cluster"].update({{"shards", shards_},
                                 {"pool", pool_},
                                 {"transaction_ms", transactionMs},
                                 {"query_ms", queryMs},
                                 {"timeout_ms", between(100, 2000)}});
        if (chance(0.1))
            file_["cluster"]["shard_mb_per_s"] = twoDigits(readsPerS_ * between(400, 4000) / 1e6);
    }

    void addStream() {
        const int recordBytes = whole(300, 4000);
        shards_ = whole(2, 8);
        readsPerS_ = writesPerS_ = std::min(1000.0, 1e6 / recordBytes);
        file_["workload"]["item_bytes"] = recordBytes;
        file_["cluster"]["shards"] = shards_;
    }

    void addIndex() {
        Json& index = file_["cluster"]["index"];
        index = {{"key", oneOf({"status", "time"})},
                 {"values", whole(1, 20)},
                 {"salt_n", whole(1, 10)},
                 {"buffer_s", between(0.5, 10)},
                 {"wcu", chance(0.5) ? 0 : between(1000, 8000)}};
        if (chance(0.5))
            index.update(
                {{"entry_bytes", whole(500, 8000)}, {"writes_per_write", between(0.2, 2)}, {"skew", between(0.3, 2)}});
        if (chance(0.4))
            index["reads_per_s"] = between(100, 2000);
    }

    /// The ceilings are fixed, so large items keep the number of requests small.
    void addTable() {
        Json& cluster = file_["cluster"];
        const int itemKb = whole(2, 24);
        const bool strong = chance(0.7);
        shards_ = whole(2, 8);
        writesPerS_ = 1000.0 / itemKb;
        readsPerS_ = 3000 / std::ceil(itemKb / 4.0) * (strong ? 1 : 2);
        file_["workload"]["item_bytes"] = itemKb * 1024 - 100;
        cluster.update({{"partitions", shards_}, {"strong_reads", strong}});
        cluster["split_after_s"] = !steady_ && chance(0.3) ? whole(8, 25) : 0;
        if (chance(0.5)) {
            cluster["billing"] = "provisioned";
            cluster["rcu"] = std::round(between(0.3, 1) * 3000 * shards_);
            cluster["wcu"] = std::round(between(0.3, 1) * 1000 * shards_);
            cluster["adaptive"] = chance(0.6);
            cluster["burst_s"] = steady_ ? Json(0) : oneOf({0, 5, 20, 300});
        } else if (chance(0.3)) {
            cluster[chance(0.5) ? "quota_units" : "max_on_demand_units"] = between(1000, 10000);
        } else if (!steady_ && chance(0.3)) {
            cluster["grow_after_s"] = whole(8, 25);
        }
        if (!steady_ && chance(0.1))
            cluster[chance(0.5) ? "warm_write_units" : "warm_read_units"] = between(5000, 30000);
        addTablesOptions();
    }

    void addTablesOptions() {
        if (chance(0.3))
            addIndex();
        if (chance(0.15))
            file_["workload"]["transaction_share"] = between(0.1, 1);
        if (chance(0.15))
            file_["client"]["sdk"] = oneOf({"standard", "java_2", "boto3_legacy", "boto3_standard", "cpp_legacy"});
        if (!steady_ && chance(0.4))
            file_["cluster"]["auto_scaling"] = {{"target_share", between(0.4, 0.9)}, {"delay_s", whole(5, 60)}};
    }

    void addMitigations() {
        addSalt();
        addBuckets();
        addCache();
        if (chance(0.25)) {
            file_["mitigations"]["flush"]["interval_s"] = between(0.01, 2);
            file_["client"]["app_servers"] = whole(2, 50);
        }
    }

    /// Draws a workload and its mitigations as the first family's were drawn.
    Json anotherFamily(int number) {
        const Json first{{"workload", file_["workload"]}, {"mitigations", file_["mitigations"]}};
        const std::string prefix = "family" + std::to_string(number) + ":";
        Json& workload = file_["workload"];
        workload = {{"key_prefix", prefix},
                    {"data", oneOf({"counter", "log", "collection", "item", "item", "exact", "unknown"})}};
        if (first["workload"].contains("item_bytes"))
            workload["item_bytes"] = std::round(first["workload"]["item_bytes"].get<double>() * between(0.4, 1.5));
        Json& mitigations = file_["mitigations"] = Json::object();
        salts_ = 1;
        buckets_ = 1;
        addMitigations();
        if (mitigations.contains("salt")) {
            mitigations["salt"].update({{"keeps_old_name", chance(0.4)}, {"divides_reads", chance(0.5)}});
            if (workload["data"] == "item" && chance(0.7))
                mitigations["salt"]["choice"] = "copies";
        }
        if (workload["data"] == "item" && chance(0.5))
            mitigations["flush"] = {{"interval_s", between(0.01, 2)}, {"overwrites", true}};
        addTraffic();
        for (Json& key : workload["hot_keys"]) {
            key["key"] = prefix + key["key"].get<std::string>();
            key.erase("reserved_connections");
        }
        Json family{{"workload", workload}, {"mitigations", mitigations}};
        file_.update(first);
        return family;
    }

    void addMoreIndexes() {
        Json& cluster = file_["cluster"];
        for (int count = whole(2, 3); count > 0; --count) {
            addIndex();
            if (chance(0.25))
                cluster["index"][chance(0.5) ? "max_write_units" : "max_read_units"] = between(500, 5000);
            if (chance(0.25))
                cluster["index"]["warm_write_units"] = between(5000, 20000);
            if (count > 1)
                cluster["more_indexes"].push_back(cluster["index"]);
        }
        if (chance(0.3))
            cluster["local_indexes"] = whole(1, 3);
        if (chance(0.2))
            cluster[chance(0.5) ? "max_write_units" : "max_read_units"] = between(1000, 10000);
    }

    void addSalt() {
        if (!chance(0.45))
            return;
        Json& salt = file_["mitigations"]["salt"];
        salts_ = whole(2, 12);
        salt["n"] = salts_;
        if (chance(0.25))
            salt["top_keys"] = whole(1, 10);
        if (chance(0.3))
            salt["position"] = "prefix";
        if (chance(0.1))
            salt["separator"] = ":shard:";
        if (chance(0.4))
            salt["choice"] = oneOf({"round_robin", "attribute", "weights", "weekday"});
        if (salt.value("choice", "") == "weights")
            salt["weights"] = {between(1, 10), between(0.2, 3)};
        if (salt.value("choice", "") == "attribute")
            salt["point_read_share"] = between(0.3, 1);
    }

    void addBuckets() {
        if (!chance(0.25))
            return;
        // A steady run needs many buckets, or the luck of where a few land would decide its shares.
        const double sizeS = steady_ ? between(0.2, 1) : between(0.5, 20);
        const double windowS = chance(0.2) ? 0 : twoDigits(sizeS * between(0.3, 4));
        buckets_ = 1 + windowS / sizeS;
        file_["mitigations"]["bucket"] = {
            {"size_s", sizeS}, {"read_window_s", windowS}, {"read", oneOf({"window", "window", "latest"})}};
    }

    void addCache() {
        if (!chance(0.4))
            return;
        Json& cache = file_["mitigations"]["cache"];
        cache["ttl_s"] = between(0.05, 5);
        cache["location"] = oneOf({"tier", "tier", "app", "cluster"});
        cache["refill"] = oneOf({"naive", "single_flight", "early"});
        if (chance(0.5))
            cache["refill_ms"] = between(2, 200);
        if (chance(0.2))
            cache["jitter_share"] = between(0.1, 0.8);
        if (chance(0.15))
            cache["invalidate_on_write"] = true;
        file_["client"]["app_servers"] = whole(2, 50);
    }

    void addRetries() {
        if (!chance(0.3))
            return;
        Json& client = file_["client"];
        client["max_attempts"] = whole(2, 5);
        client["backoff_ms"] = between(5, 500);
        client["backoff"] = oneOf({"jittered", "jittered", "doubling", "fixed"});
        if (chance(0.25))
            client["deadline_ms"] = between(100, 3000);
        if (chance(0.15))
            client["retry_budget_share"] = between(0.05, 0.5);
    }

    /// Rates are drawn as loads before caching and merging, so that fan-out does not make every scenario hopeless.
    void addTraffic() {
        Json& workload = file_["workload"];
        const double backgroundLoad = between(0.08, 1.1) * shards_ / copies_;
        const double readShare = uniform();
        workload["reads_per_s"] = twoDigits(backgroundLoad * readShare * readsPerS_ / buckets_);
        workload["writes_per_s"] = twoDigits(backgroundLoad * (1 - readShare) * writesPerS_);
        workload["timestamp_s"] = steady_ ? between(0.2, 1) : between(0.5, 20);
        if (chance(0.15))
            workload["items_per_read"] = whole(2, 6);
        workload["keys"] = whole(100, 1'000'000);
        workload["skew"] = chance(0.2) ? 0 : between(0.4, 1.5);
        for (int index = whole(1, 3); index > 0; --index)
            workload["hot_keys"].push_back(hotKey(index));
    }

    Json hotKey(int index) {
        // One row fills before its pool does.
        const double load = between(0.1, 2.5) / (file_["workload"]["data"] == "counter" ? std::pow(pool_, 0.7) : 1);
        const double readShare = oneOf({0.0, 1.0, uniform(), uniform()});
        Json key{{"key", "hot" + std::to_string(index) + ":" + std::to_string(whole(10, 9999))},
                 {"reads_per_s", twoDigits(load * readShare * readsPerS_ / buckets_ / std::sqrt(salts_))},
                 {"writes_per_s", twoDigits(load * (1 - readShare) * writesPerS_)}};
        if (chance(0.15))
            key["salted"] = false;
        if (chance(0.1))
            key["cost_ops"] = between(0.5, 3);
        if (chance(0.1))
            key["item_bytes"] = whole(1000, 30000);
        if (chance(0.1))
            key["cap_per_s"] = twoDigits(between(0.2, 1) * writesPerS_);
        if (chance(0.06))
            key["timestamp"] = true;
        if (chance(0.06))
            key["dedicated_shards"] = whole(1, 3);
        if (kind_ == "postgres" && index == 1 && chance(0.3))
            key["reserved_connections"] = whole(1, 4);
        if (file_["cluster"].contains("tombstones"))
            key["delete_share"] = between(0.1, 1);
        return key;
    }

    /// Together they are about as heavy as one more hot key on each shard.
    void addManyKeys() {
        const int count = whole(20, 60);
        for (int index = 0; index < count; ++index) {
            Json key = hotKey(4 + index);
            key.erase("dedicated_shards");
            scaleRates(key, 0.4 * shards_ / copies_ / count);
            file_["workload"]["hot_keys"].push_back(key);
        }
    }

    static void scaleRates(Json& traffic, double factor) {
        for (const char* rate : {"reads_per_s", "writes_per_s"})
            traffic[rate] = twoDigits(traffic[rate].get<double>() * factor);
    }

    void addProfiles() {
        const auto spike = [this] {
            const double fromS = changeTimeS();
            return Json{{0, between(0.2, 1)}, {fromS, between(1, 3)}, {fromS + whole(2, 10), between(0.2, 1)}};
        };
        Json& workload = file_["workload"];
        workload["profile"] = spike();
        for (Json& key : workload["hot_keys"])
            if (chance(0.5))
                key["profile"] = spike();
    }

    /// Each request costs so many times as much, so there are that many fewer, for longer.
    void slowDown(double factor) {
        Json& workload = file_["workload"];
        scaleRates(workload, 1 / factor);
        for (Json& key : workload["hot_keys"]) {
            scaleRates(key, 1 / factor);
            key.erase("item_bytes");
        }
        std::erase_if(file_["changes"].get_ref<Json::array_t&>(), [](const Json& change) {
            return change["set"].begin().key().starts_with("/workload") || change["set"].begin().key().ends_with("_ms");
        });
        file_["duration_s"] = durationS_ *= 5;
    }

    void enlargeItems() {
        const int bytes = whole(100'000, 400'000);
        slowDown(bytes / std::max(1000.0, file_["workload"]["item_bytes"].get<double>()));
        file_["workload"]["item_bytes"] = bytes;
    }

    void slowTransactions() {
        const double factor = between(4, 20);
        slowDown(factor);
        for (const char* time : {"transaction_ms", "query_ms"})
            file_["cluster"][time] = twoDigits(file_["cluster"][time].get<double>() * factor);
    }

    void loseNodes() {
        const double atS = changeTimeS();
        file_["changes"].push_back({{"at_s", atS}, {"set", {{"/cluster/shards", chance(0.3) ? 1 : shards_ - 1}}}});
        file_["changes"].push_back({{"at_s", atS + whole(3, 10)}, {"set", {{"/cluster/shards", shards_}}}});
    }

    void addCommonChange() {
        const std::vector<std::pair<const char*, Json>> targets{
            {"/workload/hot_keys/0/writes_per_s", twoDigits(between(0.1, 2.5) * writesPerS_)},
            {"/workload/hot_keys/0/reads_per_s", twoDigits(between(0.1, 2.5) * readsPerS_ / buckets_ / salts_)},
            {"/workload/skew", between(0.3, 1.5)},
            {"/mitigations/salt/n", whole(1, 12)},
            {"/mitigations/cache/ttl_s", between(0.1, 3)},
            {"/mitigations/flush/interval_s", between(0.05, 2)},
            {"/cluster/shards", file_["cluster"].value("shards", shards_) + whole(1, 4)}};
        const auto& [pointer, value] = targets[static_cast<std::size_t>(uniform() * 7)];
        Json change{{"at_s", changeTimeS()}, {"set", {{pointer, value}}}};
        if (chance(0.4))
            change["ramp_s"] = whole(2, 15);
        file_["changes"].push_back(change);
    }

    double changeTimeS() { return std::round(durationS_ * between(0.125, 0.75)); }

    void addLateCache() {
        while (!file_["mitigations"].contains("cache"))
            addCache();
        Json& cache = file_["mitigations"]["cache"];
        file_["changes"].push_back({{"at_s", changeTimeS()}, {"set", {{"/mitigations/cache/ttl_s", cache["ttl_s"]}}}});
        cache.erase("ttl_s");
    }

    /// Takes a few settings, whichever they are, to their values in another scenario.
    void addAnyChange(unsigned seed) {
        const Settings start = readScenario(file_.dump()).start;
        Settings other = readScenario(Generator(seed, false, 1).file_.dump()).start;
        other.client.crashedServers = other.families[0].mitigations.cache.timesEmptied = 1;
        other.families[0].workload.hotKeys[0].blocked = chance(0.3);
        other.cluster.shards = std::max(other.cluster.shards, kind_ == "kafka" ? start.cluster.shards : 1);
        std::vector<Field> fields = fieldsOf(start);
        std::erase_if(fields, [&](const Field& field) {
            return field.setting->timing == Timing::Fixed || !field.existsIn(other) ||
                   field.get(other) == field.get(start);
        });
        for (int changes = whole(1, 4); changes > 0; --changes) {
            const Field& field = fields[static_cast<std::size_t>(uniform() * static_cast<double>(fields.size()))];
            Json change{{"at_s", changeTimeS()}, {"set", {{field.pointer(), valueToJson(field.get(other))}}}};
            if (field.setting->timing == Timing::Ramp && field.setting->isNumber() && chance(0.3))
                change["ramp_s"] = whole(2, 15);
            file_["changes"].push_back(change);
        }
    }

    boost::random::mt19937 random_;
    double durationS_ = 40;
    bool steady_;
    Json file_;
    std::string kind_;
    int shards_ = 1;
    int copies_ = 1;
    int salts_ = 1;
    int pool_ = 1;
    double buckets_ = 1;    // that a read asks
    double readsPerS_ = 0;  // that fill one shard
    double writesPerS_ = 0; // likewise
};

} // namespace

RandomScenario randomScenario(unsigned seed, bool steady) {
    return Generator(seed, steady).result();
}

RandomScenario harshScenario(unsigned seed) {
    Generator generator(seed, false);
    generator.makeHarsh();
    return generator.result();
}

RandomScenario familiesScenario(unsigned seed) {
    Generator generator(seed, false);
    generator.addFamilies();
    return generator.result();
}

} // namespace hotlab::agreement
