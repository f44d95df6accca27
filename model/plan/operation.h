#pragma once

namespace hotlab {

/// What one request to one stored name asks of a shard.
struct Operation {
    double work = 1; // in the units of the shard's own limit
    double bytes = 0;
    double lockS = 0;     // for which it holds its name's lock
    double indexWork = 0; // that a write leaves for the index
    double items = 1;     // that a read returns
    double unitBytes = 0; // where work is charged for each started so many bytes

    /// A read's items are divided among the buckets that it asks, but each bucket costs at least one.
    Operation inOneOf(double buckets) const;
    bool operator==(const Operation&) const = default;
};

} // namespace hotlab
