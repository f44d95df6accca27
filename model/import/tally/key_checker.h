#pragma once

#include "model/import/tally/key_tally.h"

#include <map>

namespace hotlab {

/// Whether it may label the sum of a table's other rows.
bool mayBeTotalLabel(std::string_view text);

/// Watches a table's keys for those that are none: a total, the rest lumped together, a partition's number, or an id
/// that a spreadsheet has rounded.
class KeyChecker {
public:
    /// Only rows with amounts can be sums. `heading` is the name of the keys' column or label.
    KeyChecker(KeyTally& tally, bool haveAmounts, std::string_view heading);

    /// Throws InputError for a key that has been damaged.
    KeyId idOf(std::string_view key, LineAt line);
    /// After the tally's `close`. Throws InputError for what is still ambiguous.
    void settle(Measurement& measurement);

private:
    struct Label {
        std::string text;
        LineAt line = {};
        std::int64_t rows = 0;
    };
    void inspect(std::string_view key, KeyId id, LineAt line);
    void settleTotal(KeyId id, const Label& label, double sumOfKeys, Measurement& measurement);

    KeyTally* tally_;
    bool haveAmounts_;
    std::string keyName_; // as Measurement has it
    bool mayBePartitions_;
    int partitions_ = 0;
    std::int64_t numbered_ = 0;
    std::int64_t unnumbered_ = 0;
    std::int64_t longNumbers_ = 0;
    std::int64_t roundedNumbers_ = 0;
    Label firstRounded_;
    std::map<KeyId, Label> totals_;
    std::map<KeyId, Label> rests_;
};

/// Of "3", or of Kinesis's "shardId-000000000003". Nothing past the limit on shards.
std::optional<int> partitionNumberOf(std::string_view key);

} // namespace hotlab
