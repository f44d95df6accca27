#pragma once

#include <cstddef>

namespace hotlab::limits {

constexpr double ratePerS = 1e9;
constexpr int keys = 1'000'000'000;
constexpr double longestS = 366 * 86400.0;
constexpr double shortestS = 0.001;
constexpr int shards = 4096;
constexpr int replicas = 16;
constexpr int connections = 10000;
constexpr int keysWithReservedConnections = 16;
constexpr int salts = 65536;
constexpr double saltedNames = 1e6;
constexpr double keysInOneRead = 1e6;
constexpr std::size_t hotKeys = 1000; // in all families together
constexpr std::size_t families = 16;
constexpr std::size_t globalIndexes = 32; // AWS's quota of 20 can be raised
constexpr int localIndexes = 5;
constexpr std::size_t changes = 10000;
constexpr std::size_t profileSteps = 10000;
constexpr double multiplier = 1e6;
constexpr std::size_t textBytes = 2048;
constexpr std::size_t listEntries = 4096;
constexpr std::size_t scenarioBytes = 8'000'000;
constexpr std::size_t nesting = 32;
constexpr int dynamoItemBytes = 400 * 1024;
constexpr std::size_t importBytes = 1'000'000'000;
constexpr std::size_t importLineBytes = 16'000'000;
constexpr std::size_t importedKeys = 100;
constexpr std::size_t importedPieces = 360;
constexpr std::size_t candidateKeys = 16;

} // namespace hotlab::limits
