#include "model/import/traffic/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/systems/planner.h"
#include "model/traffic/naming.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>
#include <utility>

// For a log that was taken after a plan's rollout. The scenario must put on each shard what the log shows there, and
// not what the plan hoped for.

namespace hotlab {
namespace {

/// One key's reads or writes over a family's salts.
struct SaltSpread {
    std::vector<double> shares;
    double requests = 0;

    SaltSpread(std::vector<double> counts, int salts)
        : shares(std::move(counts)), requests(std::reduce(shares.begin(), shares.end())) {
        shares.resize(static_cast<std::size_t>(salts));
        for (double& share : shares)
            share /= std::max(requests, 1e-9);
    }

    double even() const { return 1 / static_cast<double>(shares.size()); }
    double top() const { return std::ranges::max(shares); }
    int topSalt() const { return static_cast<int>(std::ranges::max_element(shares) - shares.begin()); }
    /// Whether a difference from an even share is over 2% of it, plus four standard deviations of chance.
    bool matters(double difference) const {
        return difference * requests > 0.02 * even() * requests + 4 * std::sqrt(even() * requests);
    }
    bool isUneven() const { return matters(top() - even()); }
    /// One salt that is left out hardly raises the others.
    bool favoursOrMissesOne() const { return isUneven() || matters(even() - std::ranges::min(shares)); }
    bool isLike(const SaltSpread& other) const {
        return requests == 0 || std::ranges::equal(shares, other.shares, [&](double a, double b) {
                   return std::abs(a - b) <= 0.02 * b + 4 * std::sqrt(b / requests);
               });
    }
};

std::string saltedNameOf(const KeyTraffic& key, const Salt& salt, int value) {
    std::string name;
    storedName(name, key.key.key, {}, 0, salt, value == 0 && salt.keepsOldName ? unsalted : value);
    return name;
}

class FamilyRollout {
public:
    FamilyRollout(MeasuredTraffic& traffic, std::size_t number, ImportNotes& notes)
        : traffic_(&traffic), number_(number), mitigations_(&traffic.families[number].family.mitigations),
          notes_(&notes) {
        for (KeyTraffic& key : traffic.keys)
            if (key.family == number)
                (key.stored.bySalt[Write].empty() ? bare_ : salted_).push_back(&key);
    }

    /// A log of the store holds what the cache and the flush have left, under the names that are really in use.
    void dropWhatTheStoreDoesNotShow() {
        mitigations_->cache.ttlS = mitigations_->flush.intervalS = 0;
        mitigations_->salt.topKeys = 0;
        for (KeyTraffic* key : bare_)
            if (mitigations_->salt.n > 1 && std::exchange(key->key.salted, false))
                notes_->push_back(
                    fmt::format("The plan salts {}, but the log has only its bare name, so it is not salted here.",
                                cited(key->key.key)));
    }

    /// A bucket that never ends, or that lasts too long, lets its name grow.
    void measureBuckets() {
        double& sizeS = mitigations_->bucket.sizeS;
        std::vector<KeyTraffic*> planned = bare_;
        planned.insert(planned.end(), salted_.begin(), salted_.end());
        std::erase_if(planned, [&](const KeyTraffic* key) { return !(key->staysHot || key->stored.hasBuckets); });
        if (sizeS == 0 || planned.empty())
            return;
        const KeyTraffic& worst = *std::ranges::max(planned, {}, [](const KeyTraffic* key) {
            return key->stored.hasBuckets ? key->stored.longestBucketS : never;
        });
        const StoredAs& stored = worst.stored;
        constexpr double lateWrites = 1.5;
        if (stored.hasBuckets && stored.longestBucketS <= lateWrites * sizeS)
            return;
        const std::string start = fmt::format("The plan has buckets of {}, but", formatDuration(sizeS));
        sizeS = stored.hasBuckets && !stored.bucketLastsAllLog ? std::ceil(stored.longestBucketS) : 0;
        notes_->push_back(sizeS > 0 ? fmt::format("{} one of {} is written for {}, so that is their size here.", start,
                                                  cited(worst.key.key), formatDuration(sizeS))
                                    : fmt::format("{} {} keeps one name throughout the log, so they are off here.",
                                                  start, cited(worst.key.key)));
    }

    /// Returns the keys that stand for what a salt gets beyond its share.
    std::vector<KeyTraffic> weighSalts(const Placement& placement, std::set<std::string>& taken) {
        if (salted_.empty())
            return {};
        Salt& salt = mitigations_->salt;
        for (KeyTraffic* key : salted_) {
            key->key.salted = key->staysHot = true;
            if (const auto used = static_cast<int>(key->stored.bySalt[Write].size()); used > salt.n) {
                notes_->push_back(fmt::format("The log has {}, but the plan's salts end at {}. Reads that follow the "
                                              "plan miss what is written there. N is {} here.",
                                              cited(saltedNameOf(*key, salt, used - 1)), salt.n - 1, used));
                salt.n = used;
            }
        }
        for (const KeyTraffic* key : salted_)
            noteWrongData(*key);
        const bool areWeighed = takeWeights();
        std::vector<KeyTraffic> excesses;
        for (KeyTraffic* key : salted_) {
            for (const Op op : {Write, Read}) {
                const SaltSpread spread(key->stored.bySalt[op], salt.n);
                if (!spread.isUneven() || traffic_->meanOf(key->rates)[op] == 0)
                    continue;
                notes_->push_back(
                    fmt::format("Salt {} of {} gets up to {} of the {}, where each of {} even salts would get {}.",
                                spread.topSalt(), cited(key->key.key), formatPercent(spread.top()),
                                op == Read ? "reads" : "writes", salt.n, formatPercent(spread.even())));
                if (op == Read || !areWeighed)
                    excesses.push_back(takeExcess(*key, op, spread, placement, taken));
            }
        }
        return excesses;
    }

    /// The log has a row for each name that a request goes to.
    void undoFanOut(std::vector<KeyTraffic>& excesses) {
        const Salt& salt = mitigations_->salt;
        const Bucket& bucket = mitigations_->bucket;
        const double buckets =
            bucket.sizeS > 0 && bucket.read == BucketRead::Window ? 1 + bucket.readWindowS / bucket.sizeS : 1;
        const Salts salts{salt.n, salt.n, 0, salt.keepsOldName, salt.choice == SaltChoice::Copies};
        const PerOp<double> names{Naming{{}, {}, salts}.namesForARead(salt),
                                  static_cast<double>(salts.namesForAWrite())};
        for (KeyTraffic* key : salted_)
            multiplyRates(key->rates, {1 / names[Read] / buckets, 1 / names[Write]});
        for (KeyTraffic* key : bare_)
            multiplyRates(key->rates, {1 / buckets, 1});
        for (KeyTraffic& key : excesses)
            multiplyRates(key.rates, {1 / buckets, 1});
        multiplyRates(traffic_->families[number_].background, {1 / buckets, 1});
    }

private:
    /// `check` judges only the load.
    void noteWrongData(const KeyTraffic& key) const {
        const Salt& salt = mitigations_->salt;
        const auto warn = [&](std::string_view why) {
            notes_->push_back(
                fmt::format("The data of {} may be wrong, which check does not judge: {}.", cited(key.key.key), why));
        };
        if (salt.keepsOldName ? key.stored.writesSaltZero : key.stored.writesBareName)
            warn(salt.keepsOldName ? "salt 0 is written, where the plan's reads ask the bare name"
                                   : "its bare name is still written, which the plan's reads do not ask");
        if (salt.choice == SaltChoice::Copies && SaltSpread(key.stored.bySalt[Write], salt.n).favoursOrMissesOne())
            warn("its writes do not reach every copy");
        if (salt.choice != SaltChoice::Copies && salt.choice != SaltChoice::Attribute &&
            SaltSpread(key.stored.bySalt[Read], salt.n).favoursOrMissesOne())
            warn("its reads do not fetch every salt");
    }

    /// A family has one list of weights, so they serve only if all its keys are spread alike.
    bool takeWeights() {
        Salt& salt = mitigations_->salt;
        const auto writesOf = [&](const KeyTraffic* key) { return SaltSpread(key->stored.bySalt[Write], salt.n); };
        const SaltSpread most =
            writesOf(std::ranges::max(salted_, {}, [&](const KeyTraffic* key) { return writesOf(key).requests; }));
        if (salt.choice == SaltChoice::Weights || salt.choice == SaltChoice::Weekday)
            salt.choice = SaltChoice::Random;
        if (!most.isUneven() || salt.choice == SaltChoice::Copies || most.shares.size() > limits::listEntries ||
            !std::ranges::all_of(salted_, [&](const KeyTraffic* key) { return writesOf(key).isLike(most); }))
            return false;
        salt.choice = SaltChoice::Weights;
        salt.weights.clear();
        for (const double share : most.shares)
            salt.weights.push_back(std::max(std::round(share * salt.n * 1e4) / 1e4, 1e-6));
        return true;
    }

    /// A name that keeps changing cannot be met on its shard, so there the new key takes all of the salt's traffic.
    KeyTraffic takeExcess(KeyTraffic& key, Op op, const SaltSpread& spread, const Placement& placement,
                          std::set<std::string>& taken) const {
        const bool moves = key.key.timestamp || mitigations_->bucket.sizeS > 0;
        const double excess = moves ? spread.top() : (spread.top() - spread.even()) / (1 - spread.even());
        const std::string name = saltedNameOf(key, mitigations_->salt, spread.topSalt());
        KeyTraffic own = key;
        own.key.key = nameOnShard(placement, name, placement.copiesOf(placement.placeOf(name)).front(), taken,
                                  taken.insert(name).second);
        own.key.salted = false;
        own.key.dedicatedShards = own.key.reservedConnections = 0;
        multiplyRates(own.rates, {op == Read ? excess : 0, op == Write ? excess : 0});
        multiplyRates(key.rates, {op == Read ? 1 - excess : 1, op == Write ? 1 - excess : 1});
        notes_->push_back(fmt::format("The hot key {} stands for that excess.", cited(own.key.key)));
        return own;
    }

    MeasuredTraffic* traffic_;
    std::size_t number_;
    Mitigations* mitigations_;
    ImportNotes* notes_;
    std::vector<KeyTraffic*> salted_;
    std::vector<KeyTraffic*> bare_;
};

} // namespace

void followPlan(MeasuredTraffic& traffic, const Answers& answers, const Settings& settings, ImportNotes& notes) {
    std::set<std::string> taken;
    for (const KeyTraffic& key : traffic.keys)
        taken.insert(key.key.key);
    for (const Source& planned : hotKeysOf(*answers.plan))
        if (planned.isSalted() && planned.mitigations().salt.n > 1 && !taken.contains(planned.name()))
            notes.push_back(fmt::format("The plan salts {}, but no busy name in the log is that key or one of its "
                                        "salts. Check the plan's separator and position.",
                                        cited(planned.name())));
    const bool isOfTheStore = answers.loggedAt != "app";
    const PlanPtr plan = Planner(settings).plan();
    std::vector<KeyTraffic> added;
    for (std::size_t number = 0; number < traffic.families.size(); ++number) {
        FamilyRollout rollout(traffic, number, notes);
        if (isOfTheStore) {
            rollout.dropWhatTheStoreDoesNotShow();
            rollout.measureBuckets();
        }
        std::vector<KeyTraffic> excesses = rollout.weighSalts(plan->layout().placement(), taken);
        if (isOfTheStore)
            rollout.undoFanOut(excesses);
        added.insert(added.end(), excesses.begin(), excesses.end());
    }
    traffic.keys.insert(traffic.keys.end(), added.begin(), added.end());
}

} // namespace hotlab
