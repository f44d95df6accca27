#pragma once

#include "model/plan/sharing.h"

#include <deque>
#include <span>
#include <vector>

namespace hotlab {

/// What a log has taken within its retention time. A consumer's backlog is never more than that, since older records
/// are deleted unread. Both engines use it.
class Retention {
public:
    explicit Retention(double startS = 0) : points_{{startS, {}}} {}

    /// Notes the work that has come to each shard since the last call.
    void add(std::span<const double> work, double nowS, double retentionS);
    /// The work that is still in the log, added up at each server's leader.
    std::vector<double> kept(const Leaders& leaders, double retentionS) const;

private:
    struct Point {
        double timeS = 0;
        std::vector<double> totals; // of each shard, since the start
    };

    std::deque<Point> points_;
};

} // namespace hotlab
