#include "model/advice/salt_levers.h"

#include "model/advice/fix_words.h"
#include "model/traffic/key_groups.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// Keys above this load are salted first; the lighter ones only if that is not enough.
constexpr double heavyLoad = 0.6;

/// Which of a family's keys get salts.
struct SaltedKeys {
    std::vector<bool> hot;
    int topKeys = 0;

    bool isEmpty() const { return topKeys == 0 && std::ranges::count(hot, true) == 0; }
    bool operator==(const SaltedKeys&) const = default;
};

/// What a family's salts are like, apart from their number.
struct SaltPlan {
    std::size_t family = 0;
    SaltedKeys keys;
    Salt salt;
    /// Beside a longer flush than the scenario's own, only these.
    SaltedKeys unmerged = keys;
    double ownFlushS = 0;
    bool hasMembers = false;

    const SaltedKeys& keysIn(const Settings& settings) const {
        return settings.families[family].mitigations.flush.intervalS > ownFlushS ? unmerged : keys;
    }

    void apply(Settings& settings, double n) const {
        auto& [workload, mitigations] = settings.families[family];
        const SaltedKeys& salted = keysIn(settings);
        if (salted.isEmpty())
            return;
        mitigations.salt = salt;
        mitigations.salt.n = static_cast<int>(n);
        mitigations.salt.topKeys = salted.topKeys;
        for (std::size_t i = 0; i < salted.hot.size(); ++i)
            workload.hotKeys[i].salted = salted.hot[i];
        if (!splitsAtSalts(settings))
            return;
        std::vector<std::string>& cuts = settings.cluster.presplitKeys;
        for (int prefix = 0; prefix < mitigations.salt.n; ++prefix)
            if (std::string cut = std::to_string(prefix) + salt.separator; std::ranges::count(cuts, cut) == 0)
                cuts.push_back(std::move(cut));
    }

    bool splitsAtSalts(const Settings& settings) const {
        return settings.cluster.newTable && salt.position == SaltPosition::Prefix &&
               fieldAt("/cluster/new_table").setting->appliesTo(settings);
    }

    std::string words(const Settings& settings) const {
        if (keysIn(settings).isEmpty())
            return {};
        const Family& its = settings.families[family];
        const std::string names = listOf(saltedKeyNames(its));
        const std::string where = fmt::format("{}{}", salt.position == SaltPosition::Prefix ? " as a prefix" : "",
                                              splitsAtSalts(settings) ? ", pre-split at each" : "");
        if (salt.choice == SaltChoice::Copies)
            return fmt::format("keep {} copies of {}{}{}", its.mitigations.salt.n, names,
                               where.empty() ? "" : ", numbered", where);
        return fmt::format("salt {} with N = {}{}{}", names, its.mitigations.salt.n,
                           salt.choice != SaltChoice::Attribute
                               ? ""
                               : (hasMembers ? " by a hash of each member" : " by a hash of an attribute"),
                           where);
    }
};

class SaltFinder {
public:
    SaltFinder(const Trials& trials, std::span<const Probe> probes, std::size_t family, OtherRemedies others,
               const Bounds& bounds)
        : trials_(&trials), family_(family), others_(others), bounds_(bounds),
          sources_(sourcesOf(trials.settings(), family)), backgroundLoads_(backgroundWriteLoads(probes, family)) {}

    std::vector<Lever> find() {
        const bool isSalted = trials_->highest().families[family_].mitigations.salt.n > 1;
        const bool hasCopies = isSalted && ownSalt().choice == SaltChoice::Copies;
        // A family has one choice of salt, and copies that became salts would each keep a different version.
        if (!bounds_.keepOrder && !hasCopies)
            for (const Existing existing : {Existing::Kept, Existing::Dropped})
                for (const double load : {heavyLoad, lightLoad})
                    addSalts(load, existing);
        if (!bounds_.keepOrder && (!isSalted || hasCopies) && bounds_.stalenessS != 0)
            addCopies();
        if (isSalted)
            levers_.push_back(
                {.remedy = Remedy::Salt,
                 .rungs = {1},
                 .pull = [family = family_](Settings& settings,
                                            double) { settings.families[family].mitigations.salt.n = 1; },
                 .words = [family = family_](
                              const Settings& settings) { return "stop salting" + forFamily(settings, family); }});
        return std::move(levers_);
    }

private:
    /// What becomes of the salts that the scenario has. Those that are dropped leave their data behind.
    enum class Existing : std::uint8_t { Kept, Dropped };

    const Salt& ownSalt() const { return sources_.front().mitigations().salt; }

    /// Over 1 where a name outgrows its limit. For a log, salts only put that off, unless its entries expire and
    /// buckets cannot be had.
    double sizeShareOf(const Source& source) const {
        const ContentRules& rules = trials_->totals().atEnd->plan->contents;
        const bool expires = rules.tombstones && rules.tombstones->expireAfterS > 0;
        return source.legalMoves().buckets && (others_.buckets || !expires)
                   ? 0
                   : trials_->totals().fullestNames[source.number].megabytes / rules.mostMb;
    }

    /// How badly a hot key needs salts, as a load: they spread its writes and its size, but not its reads.
    double needOf(const Source& source) const {
        const double salts = source.isSalted() ? ownSalt().n : 1;
        return std::max(trials_->peaks().hotKeys[source.number].load[Write],
                        sizeShareOf(source) * salts > 1 ? never : 0);
    }

    int backgroundKeysAbove(double load) const {
        constexpr double mostOutgrown = 1000;
        const Source& background = sources_.back();
        const double share = sizeShareOf(background);
        const double outgrown =
            share > 1 ? std::min<double>(std::pow(share, 1 / background.workload().skew), background.workload().keys)
                      : 0;
        return std::max(
            static_cast<int>(std::ranges::count_if(backgroundLoads_, [load](double its) { return its > load; })),
            outgrown <= mostOutgrown ? static_cast<int>(outgrown) : 0);
    }

    /// A salt that the scenario has keeps its names. A new one assumes nothing about what a read knows.
    SaltPlan planFor(const SaltedKeys& keys, bool areCopies) const {
        SaltPlan plan{family_, keys, ownSalt()};
        Salt& salt = plan.salt;
        const auto anySalted = [&](auto test) {
            return std::ranges::any_of(sources_, [&](const Source& source) {
                return (source.isHot() ? keys.hot[source.at.hotKey] : keys.topKeys > 0) && test(source);
            });
        };
        plan.hasMembers = anySalted([](const Source& source) { return source.data() == Data::Collection; });
        if (areCopies)
            salt.choice = SaltChoice::Copies;
        else if (salt.choice != SaltChoice::Attribute && salt.choice != SaltChoice::RoundRobin)
            salt.choice = SaltChoice::Random;
        if (anySalted([&](const Source& source) { return !source.legalMoves().allows(salt.choice); }))
            std::tie(salt.choice, salt.pointReadShare) = std::pair{SaltChoice::Attribute, 0.0};
        if (salt.choice == SaltChoice::Attribute &&
            anySalted([](const Source& source) { return source.data() == Data::Counter; }))
            salt.pointReadShare = 0;
        if (!trials_->totals().atEnd->layout().placement().scatters("key"))
            salt.position = SaltPosition::Prefix;
        // No data has to move then. A stream's old records are consumed, and a timestamp leaves its old names anyway.
        if (trials_->scenario().start.families[family_].mitigations.salt.n == 1 &&
            !systemOf(trials_->settings().cluster.kind).isAStream)
            salt.keepsOldName |= anySalted([](const Source& source) { return !source.key().timestamp; });
        return plan;
    }

    static Lever leverOf(const SaltPlan& plan, double fewestSalts, double mostSalts, Op cools) {
        return {.remedy = Remedy::Salt,
                .rungs = wholeRungs(fewestSalts, mostSalts, 0),
                .pull = [plan](Settings& settings, double n) { plan.apply(settings, n); },
                .words = [plan](const Settings& settings) { return plan.words(settings); },
                .overshoots = true,
                .cools = cools};
    }

    /// The keys that would fit a shard by themselves, the lightest first.
    std::vector<Assignment> savingsFor(const SaltedKeys& keys) const {
        std::vector<std::pair<double, Assignment>> optional;
        for (const Source& source : sources_)
            if (source.isHot() && keys.hot[source.at.hotKey])
                optional.emplace_back(
                    needOf(source),
                    Assignment{fieldAt("/workload/hot_keys/0/salted").movedTo(source.at).pointer(), false});
        const int needed = backgroundKeysAbove(healthyLoad);
        for (int rank = keys.topKeys; rank > needed; --rank)
            optional.emplace_back(
                backgroundLoads_[rank - 1],
                Assignment{fieldAt("/mitigations/salt/top_keys").movedTo({family_}).pointer(), rank - 1.0});
        std::ranges::stable_sort(optional, {}, [](const auto& entry) { return entry.first; });
        std::vector<Assignment> savings;
        for (const auto& [load, saving] : optional)
            if (load <= healthyLoad &&
                savings.size() + 1 < static_cast<std::size_t>(keys.topKeys + std::ranges::count(keys.hot, true)))
                savings.push_back(saving);
        return savings;
    }

    /// Whether the longest flush that is allowed would leave the key light enough.
    bool flushSuffices(const Source& source) const {
        const Plan& plan = *trials_->totals().atEnd->plan;
        const double flushesPerS = trials_->settings().client.appServers / others_.longestFlushS;
        return source.isMergeable() && flushesPerS * std::max(plan.loadOfARequest(source.number, Write),
                                                              plan.chargeOf(source.number, Write).lockS) <
                                           heavyLoad;
    }

    void addSalts(double load, Existing existing) {
        constexpr double mostSalts = 8192;
        const int kept =
            existing == Existing::Kept && trials_->scenario().start.families[family_].mitigations.salt.n > 1
                ? ownSalt().n
                : 1;
        SaltedKeys keys;
        SaltedKeys unmerged;
        for (const Source& source : sources_) {
            const bool may = source.legalMoves().spreadsWrites();
            const bool stays = may && kept > 1 && source.isSalted();
            if (source.isHot()) {
                keys.hot.push_back(stays || (may && needOf(source) > load));
                unmerged.hot.push_back(stays || (keys.hot.back() && !flushSuffices(source)));
            } else if (may) {
                const int staying = stays ? ownSalt().topKeys : 0;
                keys.topKeys = std::max(staying, backgroundKeysAbove(load));
                unmerged.topKeys = flushSuffices(source) ? staying : keys.topKeys;
            }
        }
        const int fewestSalts = std::max(2, kept);
        if (keys.isEmpty() || std::ranges::count(tried_, std::pair{keys, fewestSalts}) > 0)
            return;
        tried_.emplace_back(keys, fewestSalts);
        SaltPlan plan = planFor(keys, false);
        plan.unmerged = unmerged;
        plan.ownFlushS = trials_->highest().families[family_].mitigations.flush.intervalS;
        const bool hasPointReads = plan.salt.choice == SaltChoice::Attribute && plan.salt.pointReadShare > 0;
        levers_.push_back(leverOf(
            plan, fewestSalts, hasPointReads ? mostSalts : std::min(mostSalts, bounds_.fanOut.value_or(never)), Write));
        if (kept == 1)
            levers_.back().savings = savingsFor(keys);
    }

    void addCopies() {
        constexpr double mostCopies = 1000;
        SaltedKeys keys;
        for (const Source& source : std::span(sources_).first(sources_.size() - 1)) {
            const PerOp<double>& load = trials_->peaks().hotKeys[source.number].load;
            keys.hot.push_back(source.legalMoves().salts == Salting::AsCopies && load[Read] > load[Write] &&
                               load[Read] + load[Write] > heavyLoad);
        }
        if (!keys.isEmpty())
            levers_.push_back(leverOf(planFor(keys, true), 2, mostCopies, Read));
    }

    const Trials* trials_;
    std::size_t family_;
    OtherRemedies others_;
    Bounds bounds_;
    std::vector<Source> sources_; // the hot keys, then the background
    std::vector<double> backgroundLoads_;
    std::vector<std::pair<SaltedKeys, int>> tried_; // with the fewest salts
    std::vector<Lever> levers_;
};

} // namespace

std::vector<double> backgroundWriteLoads(std::span<const Probe> probes, std::size_t family) {
    constexpr int mostRanks = 100'000;
    std::vector<double> loads;
    for (const Probe& probe : probes) {
        const std::vector<KeyGroup> groups = KeyGrouping(probe.run->scenario).groupsOf(probe.settings());
        const Tally& tally = probe.totals.tally;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            const KeyGroup& group = groups[i];
            const double load = std::max(tally.groups[i].stored[Write], tally.groups[i].locked) / tally.seconds /
                                std::max(1, group.keys);
            if (group.hotKey || group.family != family || load <= lightLoad)
                continue;
            const auto ranks = static_cast<std::size_t>(std::min(mostRanks, group.firstRank + group.keys - 1));
            loads.resize(std::max(loads.size(), ranks));
            for (double& its : std::span(loads).first(ranks))
                its = std::max(its, load);
        }
    }
    return loads;
}

std::vector<Lever> saltLevers(const Trials& trials, std::span<const Probe> probes, std::size_t family,
                              OtherRemedies others, const Bounds& bounds) {
    return SaltFinder(trials, probes, family, others, bounds).find();
}

} // namespace hotlab
