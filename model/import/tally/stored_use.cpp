#include "model/import/tally/stored_use.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <numeric>

namespace hotlab {
namespace {

/// Windows of time are made long enough that all salts together have at most this many.
constexpr std::size_t mostSaltWindows = 2'000'000;

/// The counts are those of one window after another. The result's shares, at the key's peak, give the highest rate that
/// any one salt had.
std::vector<double> countsAtThePeak(const std::vector<double>& counts, std::size_t salts) {
    std::vector<double> inAll(salts);
    double peak = 0;
    for (std::size_t at = 0; at < counts.size(); at += salts) {
        const auto window = std::span(counts).subspan(at, salts);
        std::ranges::transform(inAll, window, inAll.begin(), std::plus<>());
        peak = std::max(peak, std::reduce(window.begin(), window.end()));
    }
    const double all = std::reduce(inAll.begin(), inAll.end());
    const auto most = std::ranges::max_element(counts);
    const double expected = all > 0 ? std::ranges::max(inAll) / all * peak : 0;
    // Five standard deviations, since there are many windows.
    if (salts == 1 || std::abs(*most - expected) <= 0.05 * expected + 5 * std::sqrt(expected + 1))
        return inAll;
    std::vector<double> atThePeak(salts, (peak - *most) / static_cast<double>(salts - 1));
    atThePeak[static_cast<std::size_t>(most - counts.begin()) % salts] = *most;
    return atThePeak;
}

/// A name, with the times of its first and its last write.
struct WrittenName {
    NameOfKey of;
    double firstS = never;
    double lastS = -never;

    void add(const KeySample& sample, StoredAs& stored) {
        stored.hasBuckets = stored.hasBuckets || of.hasBucket;
        if (sample.side == Side::Reads)
            return;
        stored.writesBareName = stored.writesBareName || of.salt < 0;
        stored.writesSaltZero = stored.writesSaltZero || of.salt == 0;
        firstS = std::min(firstS, sample.timeS);
        lastS = std::max(lastS, sample.timeS);
    }

    void measureBucket(const TimeGrid& grid, StoredAs& stored) const {
        if (!of.hasBucket || grid.shares.size() == 1 || lastS <= firstS)
            return;
        stored.longestBucketS = std::max(stored.longestBucketS, lastS - firstS);
        stored.bucketLastsAllLog = stored.bucketLastsAllLog || lastS - firstS > 0.95 * (grid.lastS - grid.firstS);
    }
};

} // namespace

std::vector<StoredAs> storedUseOf(std::span<const NameOfKey> names, std::size_t keys, const SampleLog& log,
                                  const TimeGrid& grid) {
    std::vector<std::size_t> salts(keys);
    boost::unordered_flat_map<KeyId, WrittenName> byId;
    for (const NameOfKey& name : names) {
        salts[name.key] = std::max(salts[name.key], static_cast<std::size_t>(name.salt + 1));
        byId.emplace(name.name, WrittenName{name});
    }
    const std::size_t windows =
        std::clamp<std::size_t>(mostSaltWindows / (std::reduce(salts.begin(), salts.end()) + 1), 1, grid.shares.size());
    std::vector<StoredAs> stored(keys);
    for (std::size_t key = 0; key < keys; ++key)
        stored[key].bySalt.fill(std::vector<double>(windows * salts[key]));
    log.forEach([&](const KeySample& sample) {
        const auto found = byId.find(sample.key);
        if (found == byId.end() || !grid.holds(sample) || sample.amount == 0)
            return;
        const NameOfKey& of = found->second.of;
        StoredAs& its = stored[of.key];
        found->second.add(sample, its);
        // What went to a name with no salt counts as salt 0's.
        const std::size_t window = sample.hasTime() ? grid.windowOf(sample, windows) : 0;
        for (const Op op : bothOps)
            if (salts[of.key] > 0 && sample.side != (op == Read ? Side::Writes : Side::Reads))
                its.bySalt[op][window * salts[of.key] + static_cast<std::size_t>(std::max(of.salt, 0))] +=
                    sample.amount;
    });
    for (const auto& [id, written] : byId)
        written.measureBucket(grid, stored[written.of.key]);
    for (std::size_t key = 0; key < keys; ++key)
        for (const Op op : bothOps)
            if (salts[key] > 0)
                stored[key].bySalt[op] = countsAtThePeak(stored[key].bySalt[op], salts[key]);
    return stored;
}

} // namespace hotlab
