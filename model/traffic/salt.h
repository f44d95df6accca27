#pragma once

#include "model/traffic/bucket.h"

namespace hotlab {

constexpr int unsalted = -1;

/// One key's salts at one time.
struct Salts {
    int written = 1;           // with 1, writes go to the unsalted name
    int everUsed = 1;          // the most that a read may still find data under
    int today = 0;             // the one salt that is written, where the day of the week picks it
    bool keepsOldName = false; // salt 0 is the unsalted name
    bool areCopies = false;

    int namesForAWrite() const { return areCopies ? written : 1; }

    /// The names that a full read asks: each salt ever used, and the unsalted name while it is written.
    int asked() const { return everUsed > 1 && written == 1 && !keepsOldName ? everUsed + 1 : everUsed; }
    /// The salt in the i-th name that is asked. The written ones come first.
    int saltAt(int i) const {
        if (keepsOldName)
            return i == 0 ? unsalted : i;
        return written == 1 ? i - 1 : i;
    }
    bool operator==(const Salts&) const = default;
};

/// The share of the writes' legs for each of the written names.
std::vector<double> writeShares(const Salt& salt, const Salts& salts);
/// The share of reads that ask one salt only.
double pointReadShare(const Salt& salt, const Salts& salts);

/// Whether one key's writes stay in order under several salts.
inline bool keepsOrder(const Salt& salt) {
    return salt.choice == SaltChoice::Weekday || salt.choice == SaltChoice::Copies;
}

/// A copy has all the items.
inline bool dividesReads(const Salt& salt) {
    return salt.dividesReads && salt.choice != SaltChoice::Copies;
}

/// Remembers the largest N, since lowering it moves no data. With buckets, the old salts age out of the read window.
class SaltHistory {
public:
    Salts at(const Mitigations& mitigations, bool salted, double timeS);

private:
    int written_ = 1;
    int most_ = 1;
    double loweredAtS_ = 0;
};

} // namespace hotlab
