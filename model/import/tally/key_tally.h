#pragma once

#include "model/import/parse/number_cell.h"
#include "model/import/parse/row_times.h"
#include "model/import/tally/time_grid.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace hotlab {

struct TextHash {
    using is_transparent = void; // NOLINT(readability-identifier-naming)
    std::size_t operator()(std::string_view text) const { return boost::hash<std::string_view>()(text); }
};
using KeyIds = boost::unordered_flat_map<std::string, KeyId, TextHash, std::equal_to<>>;

/// Adds up what each distinct key got, and when. Every reader fills one.
class KeyTally {
public:
    /// How many keys are taken to share the traffic evenly if the file names none.
    static constexpr double keysOfAWholeTable = 100'000;

    /// The key is any bytes. A new key gets the next number.
    KeyId idOf(std::string_view key);
    KeyId keys() const { return static_cast<KeyId>(written_.size()); }

    /// Sets the time of the amounts that are added next. Without a time, an amount is spread over the whole period.
    void setTime(const RowTime& time) { time_ = time; }
    void add(KeyId key, Side side, const NumberCell& amount, RequestFacts each = {});
    void add(KeyId key, Side side, double amount, RequestFacts each = {}) {
        add(key, side, NumberCell{amount, amount}, each);
    }
    void noteWrite(KeyId key, WriteKinds writes) { written_[key] |= writes; }

    /// Ends the adding, and settles the times. The measurement must have its measure. Throws InputError.
    void close(Measurement& measurement, Sampling sampling, const RowTimes& times, Notation mark = DecimalPoint);
    /// In place of that, where another tally of the same rows has been closed.
    void closeLike(const KeyTally& other);

    // For a tally that is closed.
    const KeyIds& ids() const { return ids_; }
    /// By KeyId, valid until a key is added.
    std::vector<std::string_view> names() const;
    const std::vector<double>& totals() const { return totals_; }
    KeyFacts factsOf(KeyId key) const;
    bool hasTransactions(Op op) const { return hasTransactions_[op]; }
    const SampleLog& log() const { return log_; }
    const TimeGrid& grid() const { return grid_; }

    void leaveOut(KeyId key) { totals_[key] = 0; }
    void mergeInto(KeyId target, KeyId key);

    /// After `close`, fills in the busiest keys and the groups of the others, with the names of the answers' plan
    /// folded into their keys. No unlisted key is taken to be busier than the last listed one, and there are at least
    /// `unlistedKeys`. Throws InputError if there was no traffic.
    void rankInto(Measurement& measurement, const Answers& answers, double unlistedKeys = 0);

private:
    void addUp();

    RowTime time_;
    KeyIds ids_;
    std::vector<WriteKinds> written_ = std::vector<WriteKinds>(failuresKey + 1);
    std::vector<PerOp<Sizes>> sizes_; // up to the last key that has any
    /// What `sizes_` lacks if amounts such as 1.200 turn out to be written with a decimal comma.
    boost::unordered_flat_map<KeyId, PerOp<Sizes>> moreSizesIfComma_;
    PerOp<bool> hasTransactions_{};
    SampleLog log_;
    std::pair<Notation, Notation> notations_{DecimalPoint, MonthFirst};
    TimeGrid grid_;
    std::vector<double> totals_;
    std::vector<KeyId> mergedInto_; // empty until a key is merged
};

} // namespace hotlab
