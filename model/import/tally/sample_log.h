#pragma once

#include "model/base/time.h"
#include "model/import/tally/amount.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <memory>
#include <span>

namespace hotlab {

using KeyId = std::uint32_t;
/// Stands for traffic whose keys are not given.
constexpr KeyId unlistedKey = 0;
/// Stands for the requests that failed, of any key.
constexpr KeyId failuresKey = 1;

/// Ways to read an ambiguous number or date. Only the whole file shows which is right, so a row is logged under each
/// way that fits it. Each way is one bit.
enum Notation : std::uint8_t { DecimalPoint = 1, DecimalComma = 2, MonthFirst = 4, DayFirst = 8 };

/// An amount of one key at one time.
struct KeySample {
    double timeS = -never;
    double amount = 0;
    KeyId key = 0;
    Side side = Side::Mixed;
    std::uint8_t notations : 4 = 0; // the ways of reading the row that give this sample
    bool isTransaction : 1 = false;
    std::uint16_t sizeCode = 0; // of each request, to within 0.1%; 0 if it is not known

    bool hasTime() const { return timeS != -never; }
    double bytes() const { return std::exp2((sizeCode - 1) / 1000.0); }
    static std::uint16_t codeOf(double bytes) {
        return bytes < 1 ? 0 : static_cast<std::uint16_t>(std::min(1000 * std::log2(bytes) + 1, 65535.0));
    }
};

/// Keeps samples to go through again, once their span and their busiest keys are known. All but the latest are in a
/// temporary file, so memory grows with the keys and not with the rows.
class SampleLog {
public:
    /// Throws std::runtime_error if the file cannot be written.
    void add(const KeySample& sample);
    /// From now on, only the samples that hold under both of these notations are visited.
    void choose(Notation mark, Notation order) { chosen_ = mark | order; }
    /// From now on, the samples of key k are visited as those of `keys[k]`.
    void renumber(std::vector<KeyId> keys) { renumbered_ = std::move(keys); }

    std::size_t keys() const { return latest_.size(); }

    template <typename Visit>
    void forEach(Visit visit) const {
        forEachBlock([&](std::span<const KeySample> block) {
            for (KeySample sample : block)
                if ((sample.notations & chosen_) == chosen_) {
                    sample.key = renumbered_.empty() ? sample.key : renumbered_[sample.key];
                    visit(sample);
                }
        });
    }

private:
    struct CloseFile {
        void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
    };
    void spill();
    void forEachBlock(const std::function<void(std::span<const KeySample>)>& visit) const;

    std::vector<KeySample> recent_;
    std::vector<std::array<std::uint32_t, allSides.size()>>
        latest_; // each key's latest sample in `recent_`, unless spilled since
    std::unique_ptr<std::FILE, CloseFile> file_;
    std::vector<KeyId> renumbered_;
    unsigned chosen_ = DecimalPoint | MonthFirst;
};

} // namespace hotlab
