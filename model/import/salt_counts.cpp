#include "model/import/salt_counts.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <numeric>

namespace hotlab {
namespace {

/// Windows of time are made long enough that all salts together have at most this many.
constexpr std::size_t mostSaltWindows = 2'000'000;

/// The counts are those of one window after another.
std::vector<double> mostUnevenWindow(const std::vector<double>& counts, std::size_t salts) {
    std::vector<double> inAll(salts);
    for (std::size_t at = 0; at < counts.size(); ++at)
        inAll[at % salts] += counts[at];
    const double topShare = std::ranges::max(inAll) / std::max(std::reduce(inAll.begin(), inAll.end()), 1e-9);
    std::span<const double> worst = inAll;
    double mostOver = 0;
    for (std::size_t at = 0; at < counts.size(); at += salts) {
        const auto window = std::span(counts).subspan(at, salts);
        const double expected = topShare * std::reduce(window.begin(), window.end());
        // Five standard deviations, since there are many windows.
        const double over = std::ranges::max(window) - 1.05 * expected - 5 * std::sqrt(expected + 1);
        if (over > mostOver) {
            mostOver = over;
            worst = window;
        }
    }
    return {worst.begin(), worst.end()};
}

} // namespace

std::vector<PerOp<std::vector<double>>> countsBySalt(std::span<const SaltedName> names, std::size_t keys,
                                                     const SampleLog& log, const TimeGrid& grid) {
    std::vector<std::size_t> salts(keys);
    boost::unordered_flat_map<KeyId, SaltedName> byId;
    for (const SaltedName& name : names) {
        salts[name.key] = std::max(salts[name.key], static_cast<std::size_t>(name.salt) + 1);
        byId.emplace(name.name, name);
    }
    const std::size_t steps = grid.shares.size();
    const std::size_t windows =
        std::clamp<std::size_t>(mostSaltWindows / (std::reduce(salts.begin(), salts.end()) + 1), 1, steps);
    std::vector<PerOp<std::vector<double>>> counts(keys);
    for (std::size_t key = 0; key < keys; ++key)
        counts[key].fill(std::vector<double>(windows * salts[key]));
    log.forEach([&](const KeySample& sample) {
        const auto found = byId.find(sample.key);
        if (found == byId.end() || !grid.holds(sample))
            return;
        const auto [name, key, salt] = found->second;
        const std::size_t window = sample.hasTime() ? grid.stepOf(sample) * windows / steps : 0;
        for (const Op op : bothOps)
            if (sample.side != (op == Read ? Side::Writes : Side::Reads))
                counts[key][op][window * salts[key] + static_cast<std::size_t>(salt)] += sample.amount;
    });
    for (std::size_t key = 0; key < keys; ++key)
        for (const Op op : bothOps)
            if (salts[key] > 0)
                counts[key][op] = mostUnevenWindow(counts[key][op], salts[key]);
    return counts;
}

} // namespace hotlab
