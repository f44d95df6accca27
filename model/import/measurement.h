#pragma once

#include "model/import/amount.h"
#include "model/import/column_choices.h"
#include "model/scenario/scenario.h"

#include <functional>

namespace hotlab {

struct MeasuredKey {
    std::string key;
    Curve curve;
    std::optional<Data> data = {}; // where its operations tell
    double topItemShare = 0;       // of its traffic, where its items are listed
};

/// The keys that get no name of their own.
struct OtherKeys {
    Curve curve;
    double keys = 0;
    double busiest = 0; // the total of the busiest one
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
};

/// All that a file says, in a size that does not depend on the file's.
struct Measurement {
    std::string format;
    std::string source; // the file's name, which its reader does not know

    Measure measure = Measure::Counts;
    Certainty ratesOrCounts = Certainty::Known;
    double samples = 1; // of each series
    std::optional<double> periodS;
    std::string whyNoPeriod;
    double startS = 0;             // the first time, as the file counts it
    double stepS = 0;              // the shortest spike that keeps its height; 0 where there is no curve
    std::vector<double> pieces{1}; // each one's share of the period

    std::vector<MeasuredKey> busiest; // the highest peak first; empty for a whole table's traffic
    OtherKeys others;
    Curve throttled; // requests of the whole table; empty where none were

    std::optional<Kind> kind;
    std::optional<Data> data;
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
};

/// Gives the next piece of UTF-8, cut anywhere, and nothing at the end. It may throw to stop the reading.
using TextSource = std::function<std::string()>;

/// Tells the format from the text and reads it in one pass. Throws InputError, which names the line.
Measurement readMeasurement(TextSource source, const ColumnChoices& choices = {});
/// Reads only the first rows. Nothing if the text is no table.
std::optional<TableColumns> readColumns(TextSource source, const ColumnChoices& choices = {});
/// Reads the output of `describe-table`, `cluster nodes`, `nodetool ring` or `kafka-consumer-groups`.
ClusterFacts readCluster(TextSource source);

} // namespace hotlab
