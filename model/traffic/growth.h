#pragma once

#include "model/plan/plan.h"
#include "model/traffic/naming.h"

#include <algorithm>

namespace hotlab {

/// What has piled up under one stored name.
struct NameContents {
    double megabytes = 0;
    double tombstones = 0;

    void raiseTo(const NameContents& other) {
        megabytes = std::max(megabytes, other.megabytes);
        tombstones = std::max(tombstones, other.tombstones);
    }
    /// Of the nearer limit. Tombstones harm only reads.
    double shareOf(const ContentRules& rules, bool isRead) const {
        return std::max(megabytes / rules.mostMb,
                        rules.tombstones && isRead ? tombstones / rules.tombstones->failAbove : 0);
    }
};

/// What a request to a name costs, in ordinary requests.
struct NamePrice {
    double read = 1;
    double write = 1;
    bool readsFail = false;
    bool writesFail = false;
};

/// The record of a hot key's successful writes, from which the contents of each of its names follow.
class Growth {
public:
    /// `writes` is for its fullest salt.
    void add(double writes, double fromS, double toS);
    /// The key's names are all new from here on.
    void restart(double timeS) { sinceS_ = saltedSinceS_ = timeS; }
    /// All are new but salt 0, which is the key's own name.
    void addSalts(double timeS) { saltedSinceS_ = timeS; }

    /// How long before `timeS` the last so many writes began. Before the run they came at `earlierPerS`.
    double reachOf(double writes, double timeS, double earlierPerS) const;

    /// At `timeS`, which may be a little after the last record.
    NameContents contentsOf(const Source& source, const ContentRules& contentRules, const Naming& naming,
                            std::int64_t bucket, int salt, double timeS) const;

private:
    double totalAt(double timeS) const;

    struct Point {
        double timeS, total;
    };
    std::vector<Point> points_{{0, 0}};
    double perS_ = 0;
    double sinceS_ = 0;       // of salt 0
    double saltedSinceS_ = 0; // of the others
};

/// Whether what piles up under this key's names can make requests cost more.
bool isPricedByContents(const Source& source, const ContentRules& rules);
NamePrice priceOf(const ContentRules& rules, const NameContents& contents);

} // namespace hotlab
