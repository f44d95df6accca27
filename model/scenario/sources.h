#pragma once

#include "model/base/operation.h"
#include "model/scenario/legal_moves.h"

namespace hotlab {

/// Which entry of each list of the settings is meant.
struct ListIndexes {
    std::size_t family = 0;
    std::size_t hotKey = 0; // among its family's
    std::size_t index = 0;

    bool operator==(const ListIndexes&) const = default;
};

/// A source of traffic: one hot key, or one family's background. It points into the settings, which must outlive it.
struct Source {
    std::size_t number = 0; // the hot keys of all families in order, then the backgrounds
    ListIndexes at;
    const Family* family = nullptr;
    const HotKey* hotKey = nullptr;

    bool isHot() const { return hotKey != nullptr; }
    const Workload& workload() const { return family->workload; }
    const Mitigations& mitigations() const { return family->mitigations; }
    /// The hot key or, for a background, a key with no settings of its own.
    const HotKey& key() const;
    /// The hot key's, or that of the busiest background key.
    std::string name() const;
    /// Whether that key is.
    bool isSalted() const { return isHot() ? hotKey->salted : mitigations().salt.topKeys > 0; }

    PerOp<double> perS() const;
    double allPerS() const { return perS()[Read] + perS()[Write]; }
    const Profile& profile() const { return isHot() ? hotKey->profile : workload().profile; }
    Data data() const { return key().data == OwnData::AsWorkload ? workload().data : static_cast<Data>(key().data); }
    const LegalMoves& legalMoves() const { return legalMovesOf(data()); }
    int itemBytes() const { return key().itemBytes > 0 ? key().itemBytes : workload().itemBytes; }
    double writeUnitsFactor() const {
        return key().writeUnitsFactor > 0 ? key().writeUnitsFactor : workload().writeUnitsFactor;
    }
    double readUnitsFactor() const {
        return key().readUnitsFactor > 0 ? key().readUnitsFactor : workload().readUnitsFactor;
    }
    double transactionFactor() const {
        return key().transactionFactor > 0 ? key().transactionFactor : 1 + workload().transactionShare;
    }
    int itemsPerRead() const;
    bool isCached() const { return mitigations().cache.ttlS > 0 && data() != Data::Exact; }
    /// Whether the app servers merge its writes.
    bool isMerged() const { return mitigations().flush.intervalS > 0 && isMergeable(); }
    bool isMergeable() const {
        const Merging flush = legalMoves().flush;
        return flush == Merging::Increments || (flush == Merging::Overwrites && mitigations().flush.overwrites);
    }
    /// The oldest that an answer can be.
    double stalenessS() const;
};

std::size_t hotKeyCount(const Settings& settings);
std::vector<Source> sourcesOf(const Settings& settings);
std::vector<Source> hotKeysOf(const Settings& settings);
/// A family's hot keys, then its background.
std::vector<Source> sourcesOf(const Settings& settings, std::size_t family);
Source sourceAt(const Settings& settings, std::size_t number);
/// That hot key or, if its family has no such key, the family's background.
Source sourceAt(const Settings& settings, ListIndexes at);
Source backgroundOf(const Settings& settings, std::size_t family);

/// The source must be one of these settings.
void setRates(Settings& settings, const Source& source, PerOp<double> perS);

/// "likes:*".
std::string familyName(const Settings& settings, std::size_t family);

/// Whether a cache has no entries after this change to its settings.
bool startsEmpty(const Cache& was, const Cache& is);

/// Whether buckets or timestamps keep giving some key new names.
bool namesKeepChanging(const Settings& settings);

/// Any key, by its name.
struct NamedKey {
    /// A key that nothing asks for counts as of the family whose prefix it has, or else of the first.
    Source source;
    int rank = 0; // among the background keys; 0 for any other

    bool isSalted() const {
        return source.isHot() ? source.isSalted() : rank > 0 && rank <= source.mitigations().salt.topKeys;
    }
};

NamedKey keyNamed(const Settings& settings, const std::string& key);
/// The rank of a background key such as `key:7`; 0 for any other name.
int backgroundRankOf(const Workload& workload, const std::string& key);

} // namespace hotlab
