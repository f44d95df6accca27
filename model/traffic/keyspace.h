#pragma once

#include "model/capacity/capacity.h"
#include "model/traffic/growth.h"
#include "model/traffic/router.h"

namespace hotlab {

/// Every group of keys with its current names and routes. Hashes again only the groups whose names have changed.
class Keyspace {
public:
    /// The arguments must stay in place until the next call.
    void configure(const Settings& settings, std::shared_ptr<Places> places, const Capacity& capacity, double timeS);
    /// Brings names and routes up to a time.
    void rename(double timeS);
    /// False from a `configure` to the next `rename`, while there are no names or routes to read.
    bool isNamed() const { return namedUntilS_ > 0; }
    /// Brings the prices that depend on a name's contents up to a time.
    void reprice(double timeS);
    void recordWrites(std::size_t hotKey, double writes, double fromS, double toS);

    std::span<const KeyGroup> groups() const { return groups_; }
    /// The groups that have had traffic, or may have.
    std::span<const std::size_t> inUse() const { return inUse_; }
    const Routes& routesOf(std::size_t group) const { return states_[group].routes; }
    const Naming& namingOf(std::size_t group) const { return *states_[group].naming; }
    /// Rises whenever any route changes.
    std::uint64_t version() const { return version_; }
    std::uint64_t backgroundVersion() const { return backgroundVersion_; }
    /// The hot keys are the first groups, and always in use.
    std::size_t hotKeyCount() const { return settings_->workload.hotKeys.size(); }
    /// How many names have been hashed, about.
    double namesHashed() const { return namesHashed_; }
    /// Whether prices move with time alone.
    bool isGrowing() const { return growing_; }
    /// The most under one of a hot key's names.
    NameContents fullestNameOf(std::size_t hotKey, double timeS) const;

    /// Of each place, whether any route leads there.
    std::vector<bool> placesInUse() const;
    void forEachHashedName(std::size_t group, const GroupLoads& loads, const NameVisitor& visit) const;

private:
    /// The settings that names and their places depend on, apart from each group's Naming.
    struct Basis {
        std::shared_ptr<Places> places;
        double timestampS = 0;
        double bucketS = 0;
        Salt salt;
        bool cacheInCluster = false;
        bool operator==(const Basis&) const = default;
    };
    struct State {
        std::optional<Naming> naming;
        Routes routes;
        SaltHistory saltHistory;
        Growth growth;
        PerOp<double> work{};
        double routedPrice = 0;
    };

    void setWork(State& state, NamePrice price);
    void reprice(std::size_t hotKey, double timeS);
    void restartNewNames(const Basis& basis, double timeS);

    const Settings* settings_ = nullptr;
    Basis basis_;
    std::pair<int, double> keysAndSkew_;
    std::optional<Router> router_;
    std::vector<KeyGroup> groups_;
    std::vector<State> states_;
    std::vector<std::size_t> inUse_;
    bool backgroundSeen_ = false;
    bool growing_ = false;
    double namedUntilS_ = 0;
    std::uint64_t version_ = 0;
    std::uint64_t backgroundVersion_ = 0;
    double namesHashed_ = 0;
};

} // namespace hotlab
