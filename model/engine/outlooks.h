#pragma once

#include "model/engine/flows.h"
#include "model/engine/store.h"
#include "model/traffic/keyspace.h"

namespace hotlab {

/// Each group's outlook, from its routes and what the places last answered.
class Outlooks {
public:
    /// Times and companies are worked out only for a cache, since nothing else waits on them.
    void update(const Keyspace& keys, const Store& store, bool forCache);
    const Outlook& of(std::size_t group) const { return outlooks_[group]; }

private:
    std::vector<Outlook> outlooks_;
    std::uint64_t keysVersion_ = 0;
    std::uint64_t storeVersion_ = 0;
    bool forCache_ = false;
};

} // namespace hotlab
