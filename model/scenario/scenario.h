#pragma once

#include "model/scenario/known_rings.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace hotlab {

// The initial values here are the file format's defaults. Labels, ranges and help are in the settings table, which
// lists each enum's choices in the order of its enumerators.

enum class Kind : std::uint8_t { Hash, Cassandra, DynamoDb, Redis, Kafka, Bigtable, Postgres, Kinesis };
enum class Data : std::uint8_t { Counter, Log, Collection, Item, Exact, Unknown };
enum class OwnData : std::uint8_t { Counter, Log, Collection, Item, Exact, Unknown, AsWorkload };
enum class DailyShape : std::uint8_t { Flat, Office, Evening, Batch };
enum class Tokens : std::uint8_t { Balanced, Random };
enum class Consistency : std::uint8_t { One, Quorum, All };
enum class Partitioner : std::uint8_t { Murmur2, Crc32 };
enum class Overload : std::uint8_t { Auto, Shed, ServeLate };
enum class Assignor : std::uint8_t { Range, RoundRobin, Listed };
enum class Billing : std::uint8_t { OnDemand, Provisioned };
enum class IndexKey : std::uint8_t { None, Status, Time };
enum class Backoff : std::uint8_t { Jittered, Doubling, Fixed };
enum class Sdk : std::uint8_t { Custom, Standard, Java2, Boto3Legacy, Boto3Standard, CppLegacy };
enum class BucketRead : std::uint8_t { Window, Latest };
enum class SaltPosition : std::uint8_t { Suffix, Prefix };
enum class SaltChoice : std::uint8_t { Random, RoundRobin, Attribute, Weights, Weekday, Copies };
enum class CacheLocation : std::uint8_t { Tier, App, Cluster };
enum class Refill : std::uint8_t { Naive, SingleFlight, Early };

/// Whether a key holds one item, however often it is written.
constexpr bool isOneItem(Data data) {
    return data != Data::Log && data != Data::Collection;
}

/// From this time until the next step's, the rates are so many times their averages.
struct ProfileStep {
    double fromS = 0;
    double reads = 1;
    double writes = 1;
    bool operator==(const ProfileStep&) const = default;
};

/// Traffic over time, in the order of time. Before the first step the multipliers are 1, and the last step holds.
/// Shared, since every edit copies its scenario, and compared by content. Null where there is none.
struct Profile : std::shared_ptr<const std::vector<ProfileStep>> {
    bool operator==(const Profile& other) const;
};

struct HotKey {
    std::string key;
    double readsPerS = 0;
    double writesPerS = 0;
    bool salted = true;
    int itemBytes = 0; // 0: the workload's
    OwnData data = OwnData::AsWorkload;
    double costOps = 1;
    bool timestamp = false;
    double deleteShare = 0;
    int dedicatedShards = 0;
    double capPerS = 0;
    bool blocked = false;
    int itemsPerRead = 0; // 0: the workload's
    int reservedConnections = 0;
    Profile profile = {};
    double writeUnitsFactor = 0;  // 0: the workload's
    double readUnitsFactor = 0;   // 0: the workload's
    double transactionFactor = 0; // 1 plus the share of its writes that are in transactions; 0: as the workload

    bool operator==(const HotKey&) const = default;
};

struct Workload {
    std::string keyPrefix = "key:"; // of the background keys
    double readsPerS = 0;
    double writesPerS = 0;
    int keys = 100000;
    double skew = 0.99;
    std::vector<HotKey> hotKeys;
    int itemBytes = 500;
    Data data = Data::Counter;
    double timestampS = 3600;
    int itemsPerRead = 1;
    double transactionShare = 0;

    Profile profile = {}; // the background's
    DailyShape dailyShape = DailyShape::Flat;
    double writeUnitsFactor = 1;
    double readUnitsFactor = 1;

    bool operator==(const Workload&) const = default;
};

struct Tombstones {
    double expireAfterS = 0;
    double graceS = 864000;
    double compactionS = 0;
    int perOp = 1000;
    int warnAbove = 1000;
    int failAbove = 100000;
    bool operator==(const Tombstones&) const = default;
};

struct GlobalIndex {
    IndexKey key = IndexKey::None;
    int values = 1;
    int saltN = 1;
    int partitions = 0;
    double wcu = 0;
    double bufferS = 10;
    double rcu = 0;
    int entryBytes = 0; // 0: the item's
    double writesPerWrite = 1;
    double skew = 0;
    double readsPerS = 0;
    double warmReadUnits = 0;
    double warmWriteUnits = 0;
    double maxReadUnits = 0;
    double maxWriteUnits = 0;
    bool operator==(const GlobalIndex&) const = default;
};

struct AutoScaling {
    double targetShare = 0;
    double delayS = 180;
    double maxUnits = 40000;

    bool operator==(const AutoScaling&) const = default;
};

struct Prices {
    std::string date = "2026-10, us-east-1";
    double millionWritesUsd = 0.625;
    double millionReadsUsd = 0.125;
    double wcuHourUsd = 0.00065;
    double rcuHourUsd = 0.00013;
    bool operator==(const Prices&) const = default;
};

struct Cluster {
    Kind kind = Kind::Hash;
    double baseLatencyMs = 1;
    int shards = 16;
    double shardOpsPerS = 5000;
    double timeoutMs = 2000;
    int replicas = 1;
    double slowAboveMb = 0;
    Overload overload = Overload::Auto;
    double shardMbPerS = 0;
    double maxNameMb = 0;
    int vnodes = 16;
    Tokens tokens = Tokens::Balanced;
    std::vector<std::string> ringTokens;
    std::vector<std::string> slotRanges;
    Consistency consistency = Consistency::One;
    Tombstones tombstones;
    Partitioner partitioner = Partitioner::Murmur2;
    int consumers = 0;
    Assignor assignor = Assignor::Range;
    std::vector<double> assignment;
    double retentionS = 604800;
    bool paused = false;

    std::vector<std::string> presplitKeys;
    bool newTable = false;

    int pool = 20;
    double transactionMs = 2;
    double queryMs = 0.5;
    Billing billing = Billing::OnDemand;
    double rcu = 12000;
    double wcu = 4000;
    double quotaUnits = 40000;
    double maxOnDemandUnits = 0;
    double maxReadUnits = 0;
    double maxWriteUnits = 0;
    double warmReadUnits = 0;
    double warmWriteUnits = 0;
    double peakReadUnits = 0;
    double peakWriteUnits = 0;
    double growAfterS = 1800;
    int partitions = 0;
    bool adaptive = true;
    double burstS = 300;
    double splitAfterS = 600;
    bool strongReads = false;
    int localIndexes = 0;
    AutoScaling autoScaling;
    std::vector<GlobalIndex> indexes = std::vector<GlobalIndex>(1);
    Prices prices;
    bool operator==(const Cluster&) const = default;
};

struct Client {
    int appServers = 50;
    int maxAttempts = 1;
    double backoffMs = 50;
    Backoff backoff = Backoff::Jittered;
    double deadlineMs = 0;
    double retryBudgetShare = 0;
    int crashedServers = 0;
    Sdk sdk = Sdk::Custom;
    bool operator==(const Client&) const = default;
};

struct Salt {
    int n = 1;
    int topKeys = 0;
    std::string separator = "#";
    SaltPosition position = SaltPosition::Suffix;
    SaltChoice choice = SaltChoice::Random;
    std::vector<double> weights;
    double pointReadShare = 1;
    bool keepsOldName = false;
    bool dividesReads = false;
    bool operator==(const Salt&) const = default;
};

struct Bucket {
    double sizeS = 0;
    double readWindowS = 60;
    BucketRead read = BucketRead::Window;
    bool operator==(const Bucket&) const = default;
};

struct Cache {
    double ttlS = 0;
    CacheLocation location = CacheLocation::Tier;
    Refill refill = Refill::Naive;
    double refillMs = 0;
    double jitterShare = 0;
    bool invalidateOnWrite = false;
    int timesEmptied = 0;
    double warmUpS = 0;
    bool operator==(const Cache&) const = default;
};

struct Flush {
    double intervalS = 0;
    bool overwrites = false;
    bool operator==(const Flush&) const = default;
};

struct Mitigations {
    Salt salt;
    Bucket bucket;
    Cache cache;
    Flush flush;
    bool operator==(const Mitigations&) const = default;
};

/// Keys that hold the same kind of thing, and share a fix.
struct Family {
    Workload workload;
    Mitigations mitigations;

    bool operator==(const Family&) const = default;
};

/// Everything that holds at one moment of a run.
struct Settings {
    std::string name;
    std::int64_t seed = 1;
    double durationS = 60;
    double scale = 1;
    double startHour = 0;
    std::vector<Family> families = std::vector<Family>(1); // the first is the file's top level
    Cluster cluster;
    Client client;
    KnownRings rings = {};
    bool operator==(const Settings&) const = default;
};

/// A setting's value. Whole numbers are doubles here, and a choice is its name in the file.
using Value = std::variant<bool, double, std::string, std::vector<double>, std::vector<std::string>>;

struct Assignment {
    std::string pointer;
    Value value;
    bool operator==(const Assignment&) const = default;
};

struct Change {
    double atS = 0;
    double rampS = 0;
    std::vector<Assignment> set;
    bool operator==(const Change&) const = default;
};

struct Lesson;

/// Shared, since every edit and every run copies its scenario, and compared by content. Null where there is none.
struct SharedLesson : std::shared_ptr<const Lesson> {
    bool operator==(const SharedLesson& other) const;
};

struct Scenario {
    Settings start;
    std::vector<Change> changes; // in the file's order; of two at the same time, the later one wins
    SharedLesson lesson = {};
    /// The share of all requests that failed in the log that it was imported from. It changes no result.
    Profile measuredFailures = {};
    bool operator==(const Scenario&) const = default;
};

} // namespace hotlab
