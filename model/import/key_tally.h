#pragma once

#include "model/import/number_cell.h"
#include "model/import/row_times.h"
#include "model/import/time_grid.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace hotlab {

/// Adds up what each distinct key got, and when. Every reader fills one.
class KeyTally {
public:
    /// Stands for traffic whose keys are not given.
    static constexpr KeyId unlisted = 0;
    /// How many keys are taken to share the traffic evenly if the file names none.
    static constexpr double keysOfAWholeTable = 100'000;

    explicit KeyTally(Sampling sampling, double timeUnitS = 0) : sampling_(sampling), times_(timeUnitS) {}

    /// The key is any bytes. A new key gets the next number.
    KeyId idOf(std::string_view key);
    KeyId keys() const { return static_cast<KeyId>(written_.size()); }
    /// Sets the time of the amounts that are added next. Without a time, an amount is spread over the whole period.
    void setTime(std::string_view text, std::int64_t line) { time_ = times_.read(text, line); }
    void clearTime() { time_ = {}; }
    void add(KeyId key, Side side, const NumberCell& amount);
    void add(KeyId key, Side side, double amount) { add(key, side, NumberCell{amount, amount}); }
    /// Notes what an operation says about the key's data.
    void noteWrite(KeyId key, std::optional<Data> data);

    /// Ends the adding, and settles the times. The measurement must have its measure. Throws InputError.
    void close(Measurement& measurement, Notation mark = DecimalPoint);
    double totalOf(KeyId key) const { return totals_[key]; }
    void leaveOut(KeyId key) { totals_[key] = 0; }
    /// Takes a key's traffic as that of unlisted keys.
    void unlist(KeyId key);
    /// After `close`, fills in the busiest keys and the others. No unlisted key is taken to be busier than the last
    /// listed one, and there are at least `unlistedKeys`. Throws InputError if there was no traffic.
    void rankInto(Measurement& measurement, double unlistedKeys = 0) const;

private:
    std::vector<Curve> curvesOf(std::span<const KeyId> named) const;
    void describeOthers(std::span<const KeyId> named, double unlistedKeys, Measurement& measurement) const;

    Sampling sampling_;
    RowTimes times_;
    Timestamp time_;
    boost::unordered_flat_map<std::string, KeyId> ids_;
    std::string lookedUp_;                 // reused, so that a look-up allocates nothing
    std::vector<std::uint8_t> written_{0}; // of each key, a bit for each kind of data that its writes suggest
    SampleLog log_;
    TimeGrid grid_;
    std::vector<double> totals_; // negative for a key that has been unlisted
};

} // namespace hotlab
