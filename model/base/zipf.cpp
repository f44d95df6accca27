#include "model/base/zipf.h"

#include <algorithm>
#include <charconv>
#include <memory>

namespace hotlab {

std::string backgroundKey(std::string_view prefix, int rank) {
    std::string key;
    writeBackgroundKey(key, prefix, rank);
    return key;
}

void writeBackgroundKey(std::string& key, std::string_view prefix, int rank) {
    std::size_t size = prefix.size() + 1;
    for (int rest = rank; rest >= 10; rest /= 10)
        ++size;
    if (key.size() != size)
        key.assign(prefix).resize(size);
    std::to_chars(&key[prefix.size()], std::to_address(key.end()), rank);
}

Zipf::Zipf(int keys, double skew) : keys_(keys), skew_(skew) {
    for (int rank = 1; rank <= summedRanks; ++rank)
        running_[rank] = running_[rank - 1] + std::pow(rank, -skew);
    total_ = weightOf(1, keys);
}

// Past the first ranks the sum is the integral from first - 1/2 to last + 1/2, right to 1 part in 30,000.
double Zipf::weightOf(int first, int last) const {
    if (last < first)
        return 0;
    const double summed = running_[std::min(last, summedRanks)] - running_[std::min(first - 1, summedRanks)];
    if (last <= summedRanks)
        return summed;
    const double from = std::max(first - 1, summedRanks) + 0.5;
    const double logRatio = std::log((last + 0.5) / from);
    const double power = 1 - skew_;
    return summed + std::pow(from, power) * (power == 0 ? logRatio : std::expm1(power * logRatio) / power);
}

double Zipf::shareOf(int rank) const {
    return std::pow(rank, -skew_) / total_;
}

double Zipf::shareOf(int first, int last) const {
    return weightOf(first, std::min(last, keys_)) / total_;
}

int Zipf::rankAt(double share) const {
    const double weight = share * total_;
    if (weight < running_.back())
        return std::min(keys_, static_cast<int>(std::ranges::upper_bound(running_, weight) - running_.begin()));
    const double from = summedRanks + 0.5;
    const double power = 1 - skew_;
    const double scaled = (weight - running_.back()) / std::pow(from, power);
    const double logRatio = power == 0 ? scaled : std::log1p(std::max(-1.0, power * scaled)) / power;
    return static_cast<int>(std::min<double>(keys_, std::round(from * std::exp(logRatio))));
}

} // namespace hotlab
