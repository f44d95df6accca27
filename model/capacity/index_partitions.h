#pragma once

#include "model/capacity/heat_timers.h"
#include "model/capacity/table_limit.h"

namespace hotlab {

/// A DynamoDB global index: a second set of partitions that every write to the table also writes. Assumed: an entry
/// costs the units of its item, and once any partition's buffer is full, all of the table's writes are held back.
class IndexPartitions {
public:
    /// The write units a second that the index can take during a step, and the limit that sets them.
    struct Room {
        double unitsPerS = never;
        Throttle reason = Throttle::KeyRange;
    };

    void configure(const Settings& settings, int shardsWanted);
    Room roomAt(double timeS, double stepS);
    /// `wanted` is what the table would have written but for the index.
    void write(double unitsPerS, double wantedPerS, double stepS, ClusterFigures& figures);
    void skip(double unitsPerS, double lengthS);
    double steadyForS() const;

private:
    void place();
    void splitHeld();
    Allowance buffer() const;

    const Settings* settings_ = nullptr;
    GlobalIndex placedFor_;
    std::int64_t placedAt_ = -1;
    PlacementPtr placement_;
    std::vector<std::string> names_; // empty where there are so many that they even out
    std::vector<double> shares_;
    std::vector<UnitBank> buffers_;
    UnitBank bank_;
    HeatTimers timers_;
    double unitsPerS_ = 0;
};

} // namespace hotlab
