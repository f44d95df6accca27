#pragma once

#include "model/scenario/scenario.h"

#include <functional>
#include <optional>

namespace hotlab {

/// What was measured of one key, or of several together.
struct Amount {
    double reads = 0;
    double writes = 0;
    double mixed = 0; // reads and writes that the file does not tell apart

    double total() const { return reads + writes + mixed; }
    Amount& operator+=(const Amount& other) {
        reads += other.reads;
        writes += other.writes;
        mixed += other.mixed;
        return *this;
    }
};

struct MeasuredKey {
    std::string key;
    Amount amount;
};

/// The keys that get no name of their own.
struct OtherKeys {
    Amount amount;
    double keys = 0;
    double busiest = 0; // the total of the busiest one
};

enum class Measure : std::uint8_t {
    Rates,       // requests a second
    Counts,      // requests in the period
    DynamoUnits, // 3 x write units + read units consumed in the period
};

/// All that a file says, in a size that does not depend on the file's.
struct Measurement {
    std::string format;
    Measure measure = Measure::Counts;
    std::optional<Kind> kind;
    std::optional<Data> data;
    std::vector<MeasuredKey> busiest; // never empty; the busiest first
    OtherKeys others;
    std::optional<double> periodS;
    std::string whyNoPeriod;
    std::int64_t countedRows = 0;
    std::int64_t skippedRows = 0; // rows that are not requests, apart from blank ones and column names
    std::vector<std::string> notes;
};

/// Gives the next piece of UTF-8, cut anywhere, and nothing at the end. It may throw to stop the reading.
using TextSource = std::function<std::string()>;

/// Tells the format from the text and reads it in one pass. Throws InputError, which names the line.
Measurement readMeasurement(TextSource source);

} // namespace hotlab
