#pragma once

#include "model/base/operation.h"
#include "model/results/inspect.h"
#include "model/results/key_rates.h"

namespace hotlab {

/// One stop on a key's way, with the requests that leave it. These are first attempts, whether or not they succeed.
struct PathStop {
    std::string label;
    std::string detail;
    PerOp<double> perS{};
    bool idle = false;            // it changes nothing under these settings
    std::string wholeDetail = {}; // with every digit of a hash that the detail shortens
};

/// One of a key's stored names. Its detail is the arithmetic from the name to its shard.
struct PathName : PathStop {
    PerOp<double> share{};   // of the key's requests that pass the cache and the buffers
    std::vector<int> shards; // the primary first
    bool isOldName = false;  // as salt 0
};

/// The way of one key's requests from the application to the shards.
struct KeyPath {
    std::string key;
    std::string summary;
    KeyRates rates;
    Salts salts;
    std::vector<PathStop> stages;
    std::vector<PathName> names;        // the most written first: at most a few hundred
    std::optional<PathName> cacheEntry; // where the cache is in the cluster
    std::string namesTitle;
    double allNames = 0;                    // listed or not
    std::vector<PerOp<double>> shardShares; // of the same requests, that each shard gets through all the names
};

/// For any key, with its names at a time and its rates over a span. One that nothing asks for has rates of 0, and its
/// places all the same.
KeyPath pathOf(const Run& run, double timeS, Span span, const std::string& key);

/// "Salt: a write picks 1 of 4; 7,000 writes and 3,200 reads a second".
std::string describe(const PathStop& stop);

/// A trickle is not nothing: "<0.001".
std::string formatRate(double perS);

} // namespace hotlab
