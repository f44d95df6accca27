#include "model/review/key_sets.h"

#include "model/advice/fix_words.h"
#include "model/systems/system.h"
#include "model/wording/fix_effects.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

namespace hotlab {
namespace {

Treatment treatmentOf(const std::vector<Source>& keys, const Settings& settings) {
    const Source first = sourceAt(settings, keys.front().number);
    const Mitigations& all = first.mitigations();
    Treatment treatment;
    for (const Source& key : keys)
        std::ranges::move(saltedKeyNames(sourceAt(settings, key.number)), std::back_inserter(treatment.salted));
    treatment.mitigations = {treatment.isSalted() ? all.salt : Salt(), all.bucket.sizeS > 0 ? all.bucket : Bucket(),
                             first.isCached() ? all.cache : Cache(), first.isMerged() ? all.flush : Flush()};
    treatment.mitigations.cache.timesEmptied = 0;
    return treatment;
}

/// Whether every name that was written before is among those that are written now.
bool keepsEveryName(const Treatment& from, const Treatment& to) {
    const Salt& was = from.mitigations.salt;
    const Salt& is = to.mitigations.salt;
    const std::set before(from.salted.begin(), from.salted.end());
    const std::set after(to.salted.begin(), to.salted.end());
    const bool isSpeltAlike =
        was.position == is.position && was.separator == is.separator && was.keepsOldName == is.keepsOldName;
    return std::ranges::includes(after, before) && (before.empty() || (isSpeltAlike && is.n >= was.n)) &&
           (after == before || is.keepsOldName);
}

} // namespace

bool KeySet::readsOldNames() const {
    const Salt& salt = is.mitigations.salt;
    const bool missesByAttribute = data == Data::Log && salt.choice == SaltChoice::Attribute &&
                                   salt.pointReadShare > 0 && salt.n != was.mitigations.salt.n;
    return (data == Data::Counter || data == Data::Log) && !was.hasCopies() && !is.hasCopies() &&
           (!keepsEveryName(was, is) || missesByAttribute);
}

std::vector<KeySet> keySetsOf(const Settings& from, const Settings& to) {
    std::map<std::pair<std::size_t, Data>, std::vector<Source>> alike;
    for (const Source& source : sourcesOf(to))
        if (source.isHot() || source.allPerS() > 0 || source.isSalted() || source.workload().hotKeys.empty())
            alike[{source.at.family, source.data()}].push_back(source);
    const Kind kind = to.cluster.kind;
    std::vector<KeySet> sets;
    for (const auto& [key, sources] : alike) {
        const Treatment is = treatmentOf(sources, to);
        sets.push_back({keysWords(to, sources), key.second, sources, treatmentOf(sources, from), is,
                        systemOf(kind).isAStream, is.isSalted() ? whatSaltsBreak(sources.front(), kind) : "",
                        is.hasBuckets() ? whatBucketsBreak(sources.front(), kind) : ""});
    }
    return sets;
}

} // namespace hotlab
