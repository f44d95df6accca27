#pragma once

#include "tests/reference/heat.h"
#include "tests/reference/shards.h"

#include <unordered_map>

namespace hotlab::reference {

/// One read or write of one stored name.
struct Leg {
    KeyId key = 0;
    Op op = Read;
    std::string name;
    bool isCacheEntry = false; // KEY:cache, which is one item of ordinary cost whatever the key holds
};

/// The cluster: finds a name's shards and asks as many copies as the kind and the consistency say.
class Store {
public:
    explicit Store(World& world);

    /// One attempt, now.
    Outcome attempt(const Leg& leg);
    /// Follows the settings, which have just changed from these.
    void clusterChanged(const Cluster& before);
    /// Time has passed with these shards in place. A shard's load is its mean while it exists.
    void stood(double fromS);
    void endSecond();

private:
    void adopt(PlacementPtr placement);
    /// Dedicated shards come after the others, in the order of their keys.
    int shardsBefore(std::size_t hotKey) const;
    int allShards() const;
    std::optional<int> dedicatedShardOf(const Leg& leg) const;
    int pickPlace(const std::string& name);
    Outcome askRing(const Leg& leg, int place);
    Outcome askShard(const Leg& leg, int shard);
    Outcome askCopy(const Leg& leg, int shard, int copy);
    double costOpsOf(const Leg& leg) const;
    int itemBytesOf(KeyId key) const;
    bool grows(const Leg& leg) const;
    bool splits() const;

    World* world_;
    PlacementPtr placement_;
    Servers servers_;
    Table table_;
    std::vector<Heat> heat_;
    std::unordered_map<std::string, double> sizesMb_;
    std::vector<PlaceShare> places_; // kept for its capacity
};

} // namespace hotlab::reference
