#pragma once

#include "model/import/parse/number_cell.h"
#include "model/import/read_spec.h"

namespace hotlab {

// What the name of a column, or a unit, says. A parameter called `plain` has been through `plainHeading`.

/// "Reads / sec" becomes readspersec.
std::string plainHeading(std::string_view name);

/// Names that mean a key beyond doubt, separated by spaces. Where a table has several, the earliest wins.
constexpr std::string_view keyHeadings =
    "partitionkey key pk hashkey rowkey shardkey keyname cachekey rediskey messagekey hotkey keys";
constexpr std::string_view partitionHeadings = "partition partitionid partitionno partitionnumber shard shardid";
constexpr std::string_view operationHeadings = "op operation optype operationtype rw rperw readwrite readperwrite cmd "
                                               "command method httpmethod requestmethod verb action requesttype "
                                               "eventname access type";

/// Of one request, the surest first. A name that may be a row's total is not among them.
constexpr std::string_view sizeHeadings =
    "itembytes itemsize itemsizebytes itemsizekb valuebytes valuesize recordbytes recordsize messagebytes messagesize "
    "bytes size sizebytes sizekb avgbytes avgsize bodybytessent contentlength";

/// Whether a column of this name is the key, unless another column could be too.
bool isLikelyKeyHeading(std::string_view plain);
/// Whether a column of this name holds ids, which may be keys or only the numbers of rows.
bool isIdHeading(std::string_view plain);

struct TimeHeading {
    std::size_t rank = 0; // the lowest is the surest
    double unitS = 0;     // that 1 stands for; 0 if the name does not say
};
std::optional<TimeHeading> timeHeadingOf(std::string_view plain);

struct AmountHeading {
    ColumnRole role = CountColumn;
    double unitS = 0; // a rate's time; 0 for a count
};
/// Reads a name as [total] [read | write] [requests] [per time].
std::optional<AmountHeading> amountHeadingOf(std::string_view plain);
/// Whether a column that was given no role may say how many requests a row stands for.
bool mayBeRowWeight(std::string_view plain);
bool isKnownHeading(std::string_view plain);

/// The time of a unit such as "req/s" or "per minute", and 0 for one of counts. Nothing if it is no unit of requests.
std::optional<double> requestUnitOf(std::string_view unit);

struct AmountCell {
    NumberCell number;
    double scale = 1;
    double unitS = 0;
};
/// A number, perhaps as a dashboard formats it: 2.41K req/s.
AmountCell amountCellOf(std::string_view text);
/// Whether it is a number, a space and a word that is no unit of requests: 5 MB/s.
bool hasUnknownUnit(std::string_view text);

/// Whether a cell says that there is no number.
bool isMissingAmount(std::string_view text);
/// Whether it holds a number or a time.
bool isFigure(std::string_view text);

} // namespace hotlab
