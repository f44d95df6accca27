#include "model/import/tally/key_lifetimes.h"

#include <algorithm>
#include <limits>

namespace hotlab {
namespace {

/// In steps of the grid.
struct Lifetime {
    std::uint32_t first = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t end = 0;

    void add(std::size_t step) {
        first = std::min(first, static_cast<std::uint32_t>(step));
        end = std::max(end, static_cast<std::uint32_t>(step + 1));
    }
    std::uint32_t steps() const { return end > 0 ? end - first : 0; }
};

} // namespace

std::vector<KeyLife> livesOfKeys(const SampleLog& log, const TimeGrid& grid,
                                 std::span<const std::uint16_t> groupOfKey) {
    std::vector<Lifetime> keys(groupOfKey.size());
    std::vector<Lifetime> groups(std::ranges::max(groupOfKey) + std::size_t{1});
    std::vector<KeyLife> lives(keys.size());
    log.forEach([&](const KeySample& sample) {
        if (sample.side != Side::Reads && grid.holds(sample))
            lives[sample.key].writes += sample.amount;
        if (sample.key > failuresKey && sample.amount > 0 && sample.hasTime() && grid.holds(sample)) {
            const std::size_t step = grid.stepOf(sample);
            keys[sample.key].add(step);
            groups[groupOfKey[sample.key]].add(step);
        }
    });
    for (std::size_t key = 0; key < keys.size(); ++key)
        lives[key].isShort = keys[key].steps() > 0 && 3 * keys[key].steps() <= groups[groupOfKey[key]].steps();
    return lives;
}

} // namespace hotlab
