#include "model/import/tally/key_tally.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/tally/plan_names.h"
#include "model/import/tally/stored_use.h"
#include "model/scenario/sources.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

// What a tally does with names that are, or look like, another key's with a salt or a bucket.

namespace hotlab {

std::map<KeyId, StoredAs> KeyTally::foldNames(const Settings& plan, std::vector<std::string>& notes) {
    const PlanNames planNames(plan);
    struct Fold {
        KeyId name;
        std::string key;
        int salt;
        bool hasBucket;
        bool isPastN;
    };
    std::vector<Fold> folds;
    for (const auto& [name, id] : ids_)
        if (const std::optional<FoldedName> folded = totals_[id] > 0 ? planNames.fold(name) : std::nullopt;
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
        const Fold& busiest =
            *std::ranges::max_element(strays, folds.end(), {}, [&](const Fold& fold) { return totals_[fold.name]; });
        notes.push_back(
            fmt::format("Names such as {} are taken for keys of their own, since their numbers are far past "
                        "the plan's salts. If they are salts of {}, its data may be wrong: the plan's reads "
                        "do not ask them.",
                        cited(names()[busiest.name]), cited(busiest.key)));
    }
    folds.erase(strays, folds.end());

    std::map<KeyId, std::size_t> followed; // each one's number among them
    std::vector<NameOfKey> theirNames;
    for (const Fold& fold : folds) {
        const KeyId key = idOf(fold.key);
        mergeInto(key, fold.name);
        if ((planNames.hotKey(fold.key) != nullptr || (fold.salt >= 0 && followed.size() < limits::hotKeys)) &&
            followed.try_emplace(key, followed.size()).second)
            theirNames.push_back({key, followed[key]});
        if (const auto found = followed.find(key); found != followed.end())
            theirNames.push_back({fold.name, found->second, fold.salt, fold.hasBucket});
    }
    const std::vector<StoredAs> uses = storedUseOf(theirNames, followed.size(), log_, grid_);
    std::map<KeyId, StoredAs> stored;
    for (const auto& [key, number] : followed)
        stored[key] = uses[number];
    return stored;
}

std::string KeyTally::freeSaltSeparator() const {
    const auto isTaken = [&](const std::string& separator) {
        const std::array salts{Salt{.separator = separator, .position = SaltPosition::Suffix, .weights = {}},
                               Salt{.separator = separator, .position = SaltPosition::Prefix, .weights = {}}};
        for (const auto& [name, key] : ids_)
            for (const Salt& salt : salts)
                if (const FoldedName folded = withoutSalt(name, salt); folded.salt >= 0 && ids_.contains(folded.key))
                    return true;
        return false;
    };
    std::string separator = Salt().separator;
    while (isTaken(separator))
        separator += Salt().separator;
    return separator;
}

} // namespace hotlab
