#include "model/review/key_sets.h"

#include "model/advice/fix_words.h"

#include <algorithm>
#include <map>

namespace hotlab {

Treatment KeySet::treatmentIn(const Settings& settings) const {
    const Source first = sourceAt(settings, sources.front());
    const Mitigations& all = first.mitigations();
    Treatment treatment;
    for (const std::size_t number : sources)
        std::ranges::move(saltedKeyNames(sourceAt(settings, number)), std::back_inserter(treatment.salted));
    treatment.mitigations = {treatment.isSalted() ? all.salt : Salt(), all.bucket.sizeS > 0 ? all.bucket : Bucket(),
                             first.isCached() ? all.cache : Cache(), first.isMerged() ? all.flush : Flush()};
    treatment.mitigations.cache.timesEmptied = 0;
    return treatment;
}

std::vector<KeySet> keySetsOf(const Settings& settings) {
    std::map<std::pair<std::size_t, Data>, std::vector<Source>> alike;
    for (const Source& source : sourcesOf(settings))
        if (source.isHot() || source.allPerS() > 0 || source.isSalted() || source.workload().hotKeys.empty())
            alike[{source.at.family, source.data()}].push_back(source);
    std::vector<KeySet> sets;
    for (const auto& [key, sources] : alike) {
        KeySet& set = sets.emplace_back(KeySet{keysWords(settings, sources), key.second, {}});
        std::ranges::transform(sources, std::back_inserter(set.sources), &Source::number);
    }
    return sets;
}

} // namespace hotlab
