#include "model/import/tally/ranking.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/tally/key_names.h"
#include "model/scenario/sources.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <fmt/format.h>
#include <numeric>
#include <set>

// What a tally does with names that are, or look like, another key's with a salt or a bucket.

namespace hotlab {
namespace {

/// Windows of time are made long enough that all salts together have at most this many.
constexpr std::size_t maxSaltWindows = 2'000'000;

/// The counts are those of one window after another. The result's shares, at the key's peak, give the highest rate that
/// any one salt had.
std::vector<double> countsAtThePeak(const std::vector<double>& counts, std::size_t salts) {
    std::vector<double> inAll(salts);
    double peak = 0;
    for (std::size_t at = 0; at < counts.size(); at += salts) {
        const auto window = std::span(counts).subspan(at, salts);
        std::ranges::transform(inAll, window, inAll.begin(), std::plus<>());
        peak = std::max(peak, std::reduce(window.begin(), window.end()));
    }
    const double all = std::reduce(inAll.begin(), inAll.end());
    const auto most = std::ranges::max_element(counts);
    const double expected = all > 0 ? std::ranges::max(inAll) / all * peak : 0;
    // Five standard deviations, since there are many windows.
    if (salts == 1 || std::abs(*most - expected) <= 0.05 * expected + 5 * std::sqrt(expected + 1))
        return inAll;
    std::vector<double> atThePeak(salts, (peak - *most) / static_cast<double>(salts - 1));
    atThePeak[static_cast<std::size_t>(most - counts.begin()) % salts] = *most;
    return atThePeak;
}

/// A stored name of a key that a plan salts or buckets.
struct FollowedName {
    std::size_t key = 0; // among those that are followed
    int salt = -1;       // if it has one
    bool hasBucket = false;
    double firstS = never; // of its writes
    double lastS = -never;

    void add(const KeySample& sample, StoredAs& stored) {
        stored.hasBuckets = stored.hasBuckets || hasBucket;
        if (sample.side == Side::Reads)
            return;
        stored.writesBareName = stored.writesBareName || salt < 0;
        stored.writesSaltZero = stored.writesSaltZero || salt == 0;
        firstS = std::min(firstS, sample.timeS);
        lastS = std::max(lastS, sample.timeS);
    }

    void measureBucket(const TimeGrid& grid, StoredAs& stored) const {
        if (!hasBucket || grid.shares.size() == 1 || lastS <= firstS)
            return;
        stored.longestBucketS = std::max(stored.longestBucketS, lastS - firstS);
        stored.bucketLastsAllLog = stored.bucketLastsAllLog || lastS - firstS > 0.95 * (grid.lastS - grid.firstS);
    }
};

/// How each key's names were used. Its counts by salt are those in all, unless these would misstate the busiest salt's
/// peak by more than chance explains: a hot salt that moves would otherwise look even. The log must not be
/// renumbered yet.
std::vector<StoredAs> storedUseOf(boost::unordered_flat_map<KeyId, FollowedName> byId, std::size_t keys,
                                  const KeyTally& tally) {
    const TimeGrid& grid = tally.grid();
    std::vector<std::size_t> salts(keys);
    for (const auto& [id, name] : byId)
        salts[name.key] = std::max(salts[name.key], static_cast<std::size_t>(name.salt + 1));
    const std::size_t windows =
        std::clamp<std::size_t>(maxSaltWindows / (std::reduce(salts.begin(), salts.end()) + 1), 1, grid.shares.size());
    std::vector<StoredAs> stored(keys);
    for (std::size_t key = 0; key < keys; ++key)
        stored[key].bySalt.fill(std::vector<double>(windows * salts[key]));
    tally.log().forEach([&](const KeySample& sample) {
        const auto found = byId.find(sample.key);
        if (found == byId.end() || !grid.holds(sample) || sample.amount == 0)
            return;
        FollowedName& name = found->second;
        StoredAs& its = stored[name.key];
        name.add(sample, its);
        // What went to a name with no salt counts as salt 0's.
        const std::size_t window = sample.hasTime() ? grid.windowOf(sample, windows) : 0;
        for (const Op op : bothOps)
            if (salts[name.key] > 0 && sample.side != (op == Read ? Side::Writes : Side::Reads))
                its.bySalt[op][window * salts[name.key] + static_cast<std::size_t>(std::max(name.salt, 0))] +=
                    sample.amount;
    });
    for (const auto& [id, name] : byId)
        name.measureBucket(grid, stored[name.key]);
    for (std::size_t key = 0; key < keys; ++key)
        for (const Op op : bothOps)
            if (salts[key] > 0)
                stored[key].bySalt[op] = countsAtThePeak(stored[key].bySalt[op], salts[key]);
    return stored;
}

} // namespace

std::map<KeyId, StoredAs> foldStoredNames(KeyTally& tally, const Settings& plan, std::vector<std::string>& notes) {
    const PlanNames planNames(plan);
    struct Fold {
        KeyId name;
        std::string key;
        int salt;
        bool hasBucket;
        bool isPastN;
    };
    std::vector<Fold> folds;
    for (const auto& [name, id] : tally.ids())
        if (const std::optional<FoldedName> folded = tally.totals()[id] > 0 ? planNames.fold(name) : std::nullopt;
            folded && !planNames.fold(folded->key))
            folds.push_back({id, std::string(folded->key), folded->salt, folded->hasBucket, folded->isPastN});
    // A number far past the plan's salts and the key's others, such as a year, is part of another key's name.
    std::map<std::string, std::set<int>> pastN;
    for (const Fold& fold : folds)
        if (fold.isPastN)
            pastN[fold.key].insert(fold.salt);
    std::ranges::sort(folds, {}, &Fold::name);
    const auto strays = std::stable_partition(folds.begin(), folds.end(), [&](const Fold& fold) {
        return !fold.isPastN ||
               fold.salt < 4 * (keyNamed(plan, fold.key).source.mitigations().salt.n + std::ssize(pastN[fold.key]));
    });
    if (strays != folds.end()) {
        const Fold& busiest = *std::ranges::max_element(strays, folds.end(), {},
                                                        [&](const Fold& fold) { return tally.totals()[fold.name]; });
        notes.push_back(
            fmt::format("Names such as {} are taken for keys of their own, since their numbers are far past "
                        "the plan's salts. If they are salts of {}, its data may be wrong: the plan's reads "
                        "do not ask them.",
                        cited(tally.names()[busiest.name]), cited(busiest.key)));
    }
    folds.erase(strays, folds.end());

    std::map<KeyId, std::size_t> followed; // each one's number among them
    boost::unordered_flat_map<KeyId, FollowedName> theirNames;
    for (const Fold& fold : folds) {
        const KeyId key = tally.idOf(fold.key);
        tally.mergeInto(key, fold.name);
        if ((planNames.hotKey(fold.key) != nullptr || (fold.salt >= 0 && followed.size() < limits::hotKeys)) &&
            followed.try_emplace(key, followed.size()).second)
            theirNames[key] = {followed[key]};
        if (const auto found = followed.find(key); found != followed.end())
            theirNames[fold.name] = {found->second, fold.salt, fold.hasBucket};
    }
    const std::vector<StoredAs> uses = storedUseOf(std::move(theirNames), followed.size(), tally);
    std::map<KeyId, StoredAs> stored;
    for (const auto& [key, number] : followed)
        stored[key] = uses[number];
    return stored;
}

std::string freeSaltSeparator(const KeyIds& ids) {
    const auto isTaken = [&](const std::string& separator) {
        const std::array salts{Salt{.separator = separator, .position = SaltPosition::Suffix, .weights = {}},
                               Salt{.separator = separator, .position = SaltPosition::Prefix, .weights = {}}};
        for (const auto& [name, key] : ids)
            for (const Salt& salt : salts)
                if (const FoldedName folded = withoutSalt(name, salt); folded.salt >= 0 && ids.contains(folded.key))
                    return true;
        return false;
    };
    std::string separator = Salt().separator;
    while (isTaken(separator))
        separator += Salt().separator;
    return separator;
}

} // namespace hotlab
