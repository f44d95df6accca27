#pragma once

#include "model/base/operation.h"
#include "model/import/parse/lines.h"
#include "model/import/parse/operations.h"
#include "model/import/read_spec.h"

namespace hotlab {

/// The sizes of some reads or writes.
struct Sizes {
    double requests = 0; // whose size is known
    double bytes = 0;
    double units = 0; // DynamoDB's, which rounds each request up; a read's are those of a strong one

    /// So many requests, each of this size.
    static Sizes of(double requests, double bytes, Op op);
    void add(const Sizes& other, double weight = 1);
    double meanBytes() const { return requests > 0 ? bytes / requests : 0; }
};

/// In equal windows of the period. Shared, since it is large and a measurement is copied.
using SizesOverTime = std::shared_ptr<const std::vector<Sizes>>;

/// In units as they would be outside a transaction.
struct Transactions {
    double units = 0;
    double ofAll = 0; // 0 where the file has no such transactions

    void add(const Transactions& other) { *this = {units + other.units, ofAll + other.ofAll}; }
    double share() const { return ofAll > 0 ? units / ofAll : 0; }
};

/// What the rows say of some keys, besides their rates.
struct KeyFacts {
    WriteKinds writes = 0;
    PerOp<Sizes> sizes{};
    PerOp<SizesOverTime> sizesOverTime{}; // null where no size has a time
    PerOp<Transactions> transactions{};
    double shortLivedKeys = 0; // each is used for only a small part of the time, as an order's id is
    double lastingWrites = 0;  // of the most written other key

    void add(const KeyFacts& other);
    /// The mean size of the writes or, if none is known, of the reads; 0 if there are none.
    double itemBytes() const { return sizes[sizes[Write].requests > 0 ? Write : Read].meanBytes(); }
};

/// How a plan's key was stored.
struct StoredAs {
    PerOp<std::vector<double>> bySalt{}; // its requests; empty if no name had a salt
    bool writesBareName = false;
    bool writesSaltZero = false;
    bool hasBuckets = false;
    double longestBucketS = 0; // from the first write of one name to its last
    bool bucketLastsAllLog = false;
};

struct MeasuredKey {
    std::string key;
    Curve curve;
    KeyFacts facts = {};
    std::size_t group = 0;
    StoredAs stored = {};
    double topItemShare = 0; // of its traffic, where its items are listed
};

/// The keys with one prefix, or with several rare prefixes that are alike. The figures leave out the busiest keys.
struct PrefixGroup {
    std::optional<std::string> prefix; // empty for the keys that have none; nothing for several
    Curve curve = {};
    double keys = 0;
    double busiest = 0; // the total of the busiest one
    KeyFacts facts = {};
    std::string taggedPrefix = {}; // such as cart:{acme}:, where it holds just the prefix's keys with that hash tag
};

enum class Measure : std::uint8_t {
    Rates,      // requests a second, added up over the samples
    Counts,     // requests in the period
    KeyUnits,   // DynamoDB: 3 x write units + read units consumed in the period
    TableUnits, // DynamoDB: read units and write units consumed in the period
};

/// How far a file settles something that the user may know.
enum class Certainty : std::uint8_t { Known, Assumed, Unknown };

/// What a tool says of a cluster.
struct ClusterFacts {
    Kind kind = Kind::Hash;
    std::vector<Assignment> set;
    std::vector<std::string> notes;
    std::optional<std::string> wholeItemKey = {}; // the attribute that alone names an item, if there is no sort key
};

/// All that some files say, in a size that does not depend on theirs.
struct Measurement {
    std::string format;
    std::string source; // the files' names, without their folders
    Measure measure = Measure::Counts;
    Certainty ratesOrCounts = Certainty::Known;
    std::string whyValuesAreUnknown; // where there is a particular reason
    double samples = 1;              // of each series
    std::optional<double> periodS;
    std::string whyNoPeriod;
    double startS = 0; // the first time, as the file counts it
    bool startIsUtc = false;
    double stepS = 0;              // the shortest spike that keeps its height; 0 where there is no curve
    std::vector<double> pieces{1}; // each one's share of the period

    std::vector<MeasuredKey> busiest; // the highest peak first; empty for a whole table's traffic
    std::vector<PrefixGroup> groups;  // the busiest first, and those of a hash tag last
    bool lacksBusyTags = false;       // some hash tags with much traffic have no groups
    bool hasResults = false;
    Curve failed;                    // requests; empty unless it has results
    bool failedAreUncounted = false; // so the curves hold only what was served

    std::string keyName;       // of the column or label; empty if it is simply the store's key
    KeyParts keyParts;         // of a table
    std::string saltSeparator; // with which no salted name is another key's; empty if it was not looked for
    double distinctKeys = 0;
    double unlistedShare = 0;    // of the traffic, whose key is not given
    bool keyIsMonotonic = false; // its values follow the clock

    std::optional<Kind> kind;
    std::optional<double> consumerLimit; // the records that a consumer which fell behind read in the period
    std::optional<ClusterFacts> cluster;
    bool isOfOneNode = false;
    int partitions = 0; // where the keys may be the numbers of so many partitions
    Certainty keysOrPartitions = Certainty::Known;
    Certainty accessedOrThrottled = Certainty::Known;

    std::int64_t countedRows = 0;
    std::int64_t skippedRows = 0; // rows that are not requests, apart from blank ones and column names
    std::vector<std::string> notes;

    /// The highest amount that a curve would come to, if one of its pieces went on for the whole period.
    double peakOf(const Curve& curve) const;
    bool hasSizes() const;
    /// Into how many hours, days or months the key divides the log; 1 if it has no such part.
    double keyPeriods() const;
};

struct NamedText {
    std::string name;
    TextSource source;
};

/// Reads the texts, in one pass, as one measurement: that of the one key, or one for each candidate. Sets `spec` as
/// soon as the first text is recognised, so it is there even if the reading fails. Throws InputError, which names the
/// file and the line.
std::vector<Measurement> readMeasurements(std::vector<NamedText> texts, const ReadOptions& options, ReadSpec& spec);

/// Reads the output of `describe-table`, `cluster nodes`, `nodetool ring` or `kafka-consumer-groups`.
ClusterFacts readCluster(TextSource source);

/// "a.csv", or "a.csv and 2 more files".
std::string namesOfFiles(std::string_view first, std::size_t files);

} // namespace hotlab
