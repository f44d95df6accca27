#pragma once

#include <array>
#include <string>

namespace hotlab {

std::string backgroundKey(int rank);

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
