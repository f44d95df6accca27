#pragma once

#include "model/base/operation.h"
#include "model/base/zipf.h"
#include "model/placement/layout.h"
#include "model/traffic/key_groups.h"
#include "model/traffic/naming.h"

#include <functional>

namespace hotlab {

/// The load that a group's traffic would put on a shard that held all of it under one name.
struct GroupLoads {
    PerOp<double> stored{};
    PerOp<double> cached{}; // on its cache entries in the cluster
    double locked = 0;      // on that name's lock, which no other name shares

    void add(const GroupLoads& other, double weight) {
        for (const Op op : bothOps) {
            stored[op] += other.stored[op] * weight;
            cached[op] += other.cached[op] * weight;
        }
        locked += other.locked * weight;
    }
};

/// Takes a stored name, one of its places, and its load on each shard there.
using NameVisitor = std::function<void(const std::string&, int, PerOp<double>)>;

/// One key's stored names at one time, and where they land. Its arguments must outlive it.
class KeyNames {
public:
    KeyNames(const Source& source, const Layout& layout, const Naming& naming, const std::string& key)
        : family_(source.family), salt_(&source.mitigations().salt), layout_(&layout), naming_(&naming),
          key_(stampedKey(key, naming, source.workload().timestampS)),
          dedicated_(source.isHot() ? layout.dedicatedTo(source.number) : std::span<const int>()) {}

    /// Moves on to another background key.
    void setRank(int rank) { writeBackgroundKey(key_, family_->workload.keyPrefix, rank); }

    /// The places of the i-th salt in a bucket, valid until the next call. name() is then that name.
    std::span<const PlaceShare> placesOf(std::int64_t bucket, int i) {
        const int salt = naming_->salts.saltAt(i);
        isPlain_ = salt == unsalted && !naming_->buckets.on;
        if (!isPlain_)
            storedName(name_, key_, *naming_, bucket, *salt_, salt);
        return locate(i);
    }
    std::span<const PlaceShare> placesOfCacheEntry() {
        name_ = cacheName(key_);
        isPlain_ = false;
        return locate(0);
    }
    /// Visits each name that takes traffic. `keyShare` is this key's part of the group.
    void forEachLoad(const GroupLoads& loads, double keyShare, bool withOlderBuckets, const NameVisitor& visit);
    const std::string& name() const { return isPlain_ ? key_ : name_; }
    bool isDedicated() const { return !dedicated_.empty(); }
    /// Whether each new bucket or timestamp lands anywhere in the cluster.
    bool scatters() const { return dedicated_.empty() && layout_->placement().scatters(key_); }

private:
    std::span<const PlaceShare> locate(int turn);

    const Family* family_;
    const Salt* salt_;
    const Layout* layout_;
    const Naming* naming_;
    std::string key_;
    std::span<const int> dedicated_;
    std::string name_;
    bool isPlain_ = false; // the name is the key itself
    std::vector<PlaceShare> places_;
};

/// Calls `visit` with the names of each key of a group, and the key's share of the group's traffic.
template <typename Visit>
void forEachKey(const Source& source, const Layout& layout, const KeyGroup& group, const Naming& naming, Visit visit) {
    KeyNames names(source, layout, naming, source.key().key);
    double keyShare = group.firstKeyShare;
    for (int rank = group.firstRank; rank < group.firstRank + group.keys; ++rank) {
        if (!group.hotKey)
            names.setRank(rank);
        visit(names, keyShare);
        keyShare *= nextOverThis(rank, source.workload().skew);
    }
}

} // namespace hotlab
