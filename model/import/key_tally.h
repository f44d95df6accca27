#pragma once

#include "model/import/measurement.h"

#include <string_view>
#include <unordered_map>

namespace hotlab {

/// Throws InputError if the key has bytes that could not be decoded: they would rename it, and so move it to another
/// shard.
void expectDecoded(std::string_view key, std::int64_t line);

/// Adds up what each distinct key got.
class KeyTally {
public:
    /// The key is any bytes. Returns whether it is new.
    bool add(std::string_view key, const Amount& amount);
    const Amount& sum() const { return sum_; }
    /// Fills in the busiest keys, under names that a scenario allows, and the others. Throws InputError if no key had
    /// traffic.
    void rankInto(Measurement& measurement) const;

private:
    std::unordered_map<std::string, Amount> amounts_;
    std::string lookedUp_; // kept for its room
    Amount sum_;
};

} // namespace hotlab
