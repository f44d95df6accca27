#pragma once

#include "model/traffic/growth.h"
#include "model/traffic/key_groups.h"
#include "model/traffic/key_names.h"
#include "model/traffic/standby.h"

namespace hotlab {

/// The stored name of a group that takes the most traffic.
struct BusiestName {
    std::string name;
    int place = 0;         // the layout's
    PerOp<double> share{}; // of the group's reads that reach the store, and of its writes
};

/// Every group of keys with its present names, and with what has piled up under the hot keys'. Both engines use it.
class KeyCatalog {
public:
    explicit KeyCatalog(const Scenario& scenario) : grouping_(scenario) {}

    /// The settings must stay in place until the next call. A call to `rename` must follow. Returns whether all
    /// groups need new names, because the way to name them, the layout or the keys' popularity has changed.
    bool configure(const Settings& settings, PlanPtr plan, double timeS);
    /// Brings the names up to a time. Returns the groups whose names, places or keys are new.
    std::vector<std::size_t> rename(double timeS);
    double namedUntilS() const { return namedUntilS_; }
    /// Notes the writes that the store has taken: those of one Source.
    void recordWrites(std::size_t source, double writes, Span span);

    const Settings& settings() const { return *settings_; }
    const PlanPtr& plan() const { return plan_; }
    const KeyGrouping& grouping() const { return grouping_; }
    /// The hot keys come first, and are always in use.
    std::span<const KeyGroup> groups() const { return groups_; }
    std::size_t hotKeyCount() const { return sources_.size() - settings_->families.size(); }
    std::span<const Source> sources() const { return sources_; }
    const Source& sourceOf(std::size_t group) const { return sources_[groups_[group].source]; }
    const Mitigations& mitigationsOf(std::size_t group) const { return sourceOf(group).mitigations(); }
    /// The groups that have had traffic, or may have.
    std::span<const std::size_t> inUse() const { return inUse_; }
    const Naming& namingOf(std::size_t group) const { return states_[group].naming; }
    const BusiestName& busiestOf(std::size_t group) const { return states_[group].busiest; }
    /// Its name is empty unless the cache is in the cluster.
    const BusiestName& cacheEntryOf(std::size_t group) const { return states_[group].cacheEntry; }

    const Standby& standbyOf(std::size_t group) const { return states_[group].standby; }

    /// Whether what piles up under this group's names can make requests cost more.
    bool isPriced(std::size_t group) const { return isPricedByContents(sourceOf(group), plan_->contents); }
    /// Of one of a hot key's names, given by its bucket and the index of its salt.
    NamePrice priceOfName(std::size_t hotKey, std::int64_t bucket, int salt, double timeS) const;
    /// The most under one name of a hot key, or of a background's top key.
    NameContents fullestNameOf(std::size_t source, double timeS) const;
    /// What one request to one of a group's names asks, before the price of its contents.
    Charge chargeOf(std::size_t group, Op op) const {
        const Charge& whole = plan_->chargeOf(groups_[group].source, op);
        return whole.items == 1 ? whole : whole.inOneOf(namingOf(group).partsOfARead(mitigationsOf(group).salt));
    }

private:
    /// What one family's names depend on, apart from each group's Naming.
    struct Spelling {
        double timestampS = 0;
        double bucketS = 0;
        Salt salt;
        bool cacheInCluster = false;

        bool operator==(const Spelling&) const = default;
    };

    /// What all names and their places depend on.
    struct Basis {
        LayoutPtr layout;
        std::vector<Spelling> families;
        std::vector<Reservation> reserved;

        bool operator==(const Basis&) const = default;
    };

    struct State {
        Naming naming;
        bool isNamed = false;
        BusiestName busiest;
        BusiestName cacheEntry;
        double fullestSalt = 1; // the largest share of the writes that one salt gets
        SaltHistory saltHistory;
        Growth growth;
        Growth allSalts;
        std::optional<double> firstWritesPerS;
        Standby standby;
    };

    Bucket windowOf(std::size_t group, double timeS) const;
    void findBusiest(std::size_t group);

    KeyGrouping grouping_;
    const Settings* settings_ = nullptr;
    PlanPtr plan_;
    Basis basis_;
    std::vector<Source> sources_;
    std::vector<KeyGroup> groups_;
    std::vector<State> states_;
    std::vector<std::size_t> inUse_;
    std::vector<bool> backgroundSeen_; // of each family
    double namedUntilS_ = 0;
};

} // namespace hotlab
