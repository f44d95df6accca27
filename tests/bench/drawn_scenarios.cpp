#include "tests/bench/drawn_scenarios.h"

#include "model/base/chance.h"
#include "model/file/scenario_file.h"
#include "model/results/headroom.h"
#include "model/results/scale_search.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

class Dice {
public:
    explicit Dice(unsigned seed) : bits_(mixedBits(seed)) {}

    double between(double least, double most) { return std::lerp(least, most, bits_.uniform()); }
    template <typename T>
    T oneOf(std::initializer_list<T> choices) {
        return *(choices.begin() + bits_() % choices.size());
    }

private:
    SplitMix64 bits_;
};

Scenario overloaded(const nlohmann::json& json, double timesItsLimit) {
    const Scenario scenario = readScenario(json.dump());
    const double headroom = headroomOf(scenario, {.engine = EngineChoice::Fluid}).factor;
    return withTrafficScaled(scenario, timesItsLimit * std::clamp(headroom, 0.01, 1000.0));
}

} // namespace

Scenario drawnScenario(unsigned seed) {
    constexpr std::array kinds{"hash", "cassandra", "dynamodb", "redis", "kafka", "kinesis", "bigtable", "postgres"};
    Dice dice(seed);
    const std::string kind = kinds.at(seed % kinds.size());
    const bool isStream = kind == "kafka" || kind == "kinesis";
    const double durationS = dice.oneOf({60.0, 900.0, dayS});
    nlohmann::json json;
    json["duration_s"] = durationS;
    json["client"]["max_attempts"] = dice.oneOf({1, 3, 5});
    json["cluster"]["kind"] = kind;
    if (kind != "dynamodb")
        json["cluster"]["shards"] = kind == "postgres" ? dice.oneOf({1, 2}) : dice.oneOf({4, 12, 32, 128});
    nlohmann::json& workload = json["workload"];
    workload["reads_per_s"] = isStream ? 0 : dice.between(200, 3000);
    workload["writes_per_s"] = dice.between(100, 1500);
    workload["skew"] = dice.between(0, 1.1);
    const int keys = dice.oneOf({1, 3, 20, 100});
    for (int rank = 1; rank <= keys; ++rank) {
        const double perS = 1000 / std::pow(rank, dice.between(0.2, 1));
        const double readShare = isStream ? 0 : dice.oneOf({0.05, 0.5, 0.95});
        nlohmann::json key{{"key", fmt::format("key:{}-{}", seed, rank)},
                           {"reads_per_s", perS * readShare},
                           {"writes_per_s", perS * (1 - readShare)}};
        key["data"] = isStream ? "log" : dice.oneOf({"counter", "item", "collection"});
        workload["hot_keys"].push_back(key);
    }
    const double spikeS = std::floor(dice.between(10, durationS / 2));
    workload["hot_keys"][0]["profile"] = {{spikeS, dice.oneOf({5, 30})}, {spikeS + 20, 1}};
    if (!isStream && dice.between(0, 1) < 0.4)
        json["mitigations"]["cache"] = {{"ttl_s", dice.oneOf({1, 3, 30})}, {"refill_ms", dice.oneOf({20, 500})}};
    return overloaded(json, dice.between(1.2, 2.5));
}

Scenario drawnRing(unsigned seed) {
    Dice dice(seed);
    const int nodes = dice.oneOf({6, 12, 24, 48, 100, 300});
    nlohmann::json json;
    json["client"]["max_attempts"] = dice.oneOf({1, 3});
    json["cluster"] = {{"kind", "cassandra"},
                       {"shards", nodes},
                       {"shard_ops_per_s", 9000},
                       {"replicas", 3},
                       {"consistency", dice.oneOf({"quorum", "one"})}};
    json["mitigations"]["salt"]["n"] = dice.oneOf({1, 4, 8});
    json["mitigations"]["cache"] = {{"ttl_s", dice.oneOf({1, 2, 5, 30})},
                                    {"refill_ms", dice.oneOf({20, 200})},
                                    {"location", dice.oneOf({"cluster", "tier"})}};
    json["workload"] = {{"reads_per_s", 1500 * nodes},
                        {"writes_per_s", 300 * nodes},
                        {"keys", dice.oneOf({20'000, 2'000'000})},
                        {"skew", dice.between(0.3, 0.9)}};
    const double topPerS = dice.between(5000, 25000);
    const int keys = dice.oneOf({3, 10, 24, 100});
    for (int rank = 1; rank <= keys; ++rank)
        json["workload"]["hot_keys"].push_back({{"key", fmt::format("key:{}-{}", seed, rank)},
                                                {"reads_per_s", topPerS / rank},
                                                {"writes_per_s", topPerS / rank * dice.between(0.03, 0.2)}});
    Scenario scenario = overloaded(json, dice.between(1.2, 2.5));
    scenario.start.durationS = dayS;
    return scenario;
}

} // namespace hotlab
