#pragma once

#include "model/base/time.h"
#include "model/import/amount.h"

#include <cstdio>
#include <functional>
#include <memory>
#include <span>

namespace hotlab {

using KeyId = std::uint32_t;

/// Ways to read an ambiguous number or date. Only the whole file shows which is right, so a row is logged under each
/// way that fits it. Each way is one bit.
enum Notation : std::uint8_t { DecimalPoint = 1, DecimalComma = 2, MonthFirst = 4, DayFirst = 8 };

/// An amount of one key at one time.
struct KeySample {
    double timeS = -never;
    double amount = 0;
    KeyId key = 0;
    Side side = Side::Mixed;
    std::uint8_t notations = 0; // the ways of reading the row that give this sample

    bool hasTime() const { return timeS != -never; }
};

/// Keeps samples to go through again, once their span and their busiest keys are known. All but the latest are in a
/// temporary file, so memory grows with the keys and not with the rows.
class SampleLog {
public:
    /// Throws std::runtime_error if the file cannot be written.
    void add(const KeySample& sample);
    /// From now on, only the samples that hold under both of these notations are visited.
    void choose(Notation mark, Notation order) { chosen_ = mark | order; }
    std::size_t keys() const { return latest_.size(); }

    template <typename Visit>
    void forEach(Visit visit) const {
        forEachBlock([&](std::span<const KeySample> block) {
            for (const KeySample& sample : block)
                if ((sample.notations & chosen_) == chosen_)
                    visit(sample);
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
    unsigned chosen_ = DecimalPoint | MonthFirst;
};

} // namespace hotlab
