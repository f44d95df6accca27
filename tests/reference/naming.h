#pragma once

#include "tests/reference/world.h"

#include <unordered_map>

namespace hotlab::reference {

/// Turns a key into the names under which it is stored: first its bucket, then its salt.
class Naming {
public:
    explicit Naming(World& world) : world_(&world) {}

    std::string plainName(KeyId key) const;
    std::string nameToWrite(KeyId key, int server);
    std::vector<std::string> namesToRead(KeyId key);
    /// Remembers the largest N so far, since reads still ask those salts.
    void settingsChanged();

private:
    bool isSalted(KeyId key) const;
    int pickSalt(KeyId key, int server);
    std::string inBucket(KeyId key, std::int64_t bucket) const;
    std::string withSalt(const std::string& name, int salt) const;
    std::int64_t bucketAt(double timeS) const;

    World* world_;
    int mostSalts_ = 1;
    double loweredS_ = 0;
    std::vector<double> cumulativeWeights_;
    std::unordered_map<std::int64_t, int> lastSalts_; // round robin, by key and app server
};

} // namespace hotlab::reference
