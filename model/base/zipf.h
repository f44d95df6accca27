#pragma once

#include <array>
#include <cmath>
#include <string>

namespace hotlab {

std::string backgroundKey(std::string_view prefix, int rank);
/// Overwrites a string that is empty or another key with this prefix, which is quicker for many keys.
void writeBackgroundKey(std::string& key, std::string_view prefix, int rank);

/// The next rank's share over this one's. Past the first ranks it is a ratio that is right to (skew / rank)^3.
inline double nextOverThis(int rank, double skew) {
    return rank < 1000 ? std::pow(rank / (rank + 1.0), skew) : (2.0 * rank + 1 - skew) / (2.0 * rank + 1 + skew);
}

/// Shares of traffic over the ranks 1 to `keys`, proportional to rank^-skew. Takes the same time for any count.
class Zipf {
public:
    Zipf(int keys, double skew);

    double shareOf(int rank) const;
    /// Of the ranks from `first` to `last`, both included.
    double shareOf(int first, int last) const;
    /// The rank at which the running share passes this one.
    int rankAt(double share) const;

private:
    static constexpr int summedRanks = 128;
    double weightOf(int first, int last) const;

    int keys_;
    double skew_;
    std::array<double, summedRanks + 1> running_{};
    double total_;
};

} // namespace hotlab
