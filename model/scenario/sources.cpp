#include "model/scenario/sources.h"

#include "model/base/zipf.h"

#include <algorithm>
#include <charconv>
#include <memory>

namespace hotlab {
namespace {

std::size_t hotKeysBefore(const Settings& settings, std::size_t family) {
    std::size_t count = 0;
    for (std::size_t earlier = 0; earlier < family; ++earlier)
        count += settings.families[earlier].workload.hotKeys.size();
    return count;
}

void addHotKeys(std::vector<Source>& sources, const Settings& settings, std::size_t family) {
    const Family& its = settings.families[family];
    const std::size_t first = hotKeysBefore(settings, family);
    for (std::size_t key = 0; key < its.workload.hotKeys.size(); ++key)
        sources.push_back({first + key, {family, key}, &its, &its.workload.hotKeys[key]});
}

} // namespace

const HotKey& Source::key() const {
    static const HotKey plain;
    return isHot() ? *hotKey : plain;
}

std::string Source::name() const {
    return isHot() ? hotKey->key : backgroundKey(workload().keyPrefix, 1);
}

PerOp<double> Source::perS() const {
    return isHot() ? PerOp<double>{hotKey->readsPerS, hotKey->writesPerS}
                   : PerOp<double>{workload().readsPerS, workload().writesPerS};
}

int Source::itemsPerRead() const {
    if (isOneItem(data()))
        return 1;
    return key().itemsPerRead > 0 ? key().itemsPerRead : workload().itemsPerRead;
}

double Source::stalenessS() const {
    const Cache& cache = mitigations().cache;
    const bool buffers = isMerged() && perS()[Write] > 0 && !key().blocked;
    return (isCached() && !cache.invalidateOnWrite ? cache.ttlS : 0) + (buffers ? mitigations().flush.intervalS : 0);
}

std::size_t hotKeyCount(const Settings& settings) {
    return hotKeysBefore(settings, settings.families.size());
}

std::vector<Source> hotKeysOf(const Settings& settings) {
    std::vector<Source> sources;
    sources.reserve(hotKeyCount(settings) + settings.families.size());
    for (std::size_t family = 0; family < settings.families.size(); ++family)
        addHotKeys(sources, settings, family);
    return sources;
}

std::vector<Source> sourcesOf(const Settings& settings) {
    std::vector<Source> sources = hotKeysOf(settings);
    for (std::size_t family = 0; family < settings.families.size(); ++family)
        sources.push_back(backgroundOf(settings, family));
    return sources;
}

std::vector<Source> sourcesOf(const Settings& settings, std::size_t family) {
    std::vector<Source> sources;
    addHotKeys(sources, settings, family);
    sources.push_back(backgroundOf(settings, family));
    return sources;
}

Source backgroundOf(const Settings& settings, std::size_t family) {
    return {hotKeyCount(settings) + family, {family}, &settings.families.at(family)};
}

Source sourceAt(const Settings& settings, ListIndexes at) {
    const Family& family = settings.families.at(at.family);
    if (at.hotKey >= family.workload.hotKeys.size())
        return backgroundOf(settings, at.family);
    return {hotKeysBefore(settings, at.family) + at.hotKey,
            {at.family, at.hotKey},
            &family,
            &family.workload.hotKeys[at.hotKey]};
}

Source sourceAt(const Settings& settings, std::size_t number) {
    for (std::size_t family = 0; family < settings.families.size(); ++family) {
        const std::size_t keys = settings.families[family].workload.hotKeys.size();
        if (number < keys)
            return sourceAt(settings, ListIndexes{family, number});
        number -= keys;
    }
    return backgroundOf(settings, number);
}

void setRates(Settings& settings, const Source& source, PerOp<double> perS) {
    const auto set = [perS](auto& traffic) {
        std::tie(traffic.readsPerS, traffic.writesPerS) = std::pair{perS[Read], perS[Write]};
    };
    Workload& workload = settings.families[source.at.family].workload;
    source.isHot() ? set(workload.hotKeys[source.at.hotKey]) : set(workload);
}

std::string familyName(const Settings& settings, std::size_t family) {
    return settings.families.at(family).workload.keyPrefix + '*';
}

bool startsEmpty(const Cache& was, const Cache& is) {
    return was.ttlS == 0 || is.ttlS == 0 || is.location != was.location || is.timesEmptied > was.timesEmptied;
}

bool namesKeepChanging(const Settings& settings) {
    return std::ranges::any_of(sourcesOf(settings), [](const Source& source) {
        return source.key().timestamp || source.mitigations().bucket.sizeS > 0;
    });
}

int backgroundRankOf(const Workload& workload, const std::string& key) {
    int rank = 0;
    if (key.starts_with(workload.keyPrefix))
        std::from_chars(&key[workload.keyPrefix.size()], std::to_address(key.end()), rank);
    return rank >= 1 && rank <= workload.keys && key == backgroundKey(workload.keyPrefix, rank) ? rank : 0;
}

NamedKey keyNamed(const Settings& settings, const std::string& key) {
    NamedKey found{backgroundOf(settings, 0)};
    std::size_t longestPrefix = 0;
    for (const Source& source : sourcesOf(settings)) {
        const int rank = source.isHot() ? 0 : backgroundRankOf(source.workload(), key);
        if (source.isHot() ? source.hotKey->key == key : rank > 0)
            return {source, rank};
        if (const std::string& prefix = source.workload().keyPrefix;
            !source.isHot() && key.starts_with(prefix) && prefix.size() > longestPrefix) {
            found = {source};
            longestPrefix = prefix.size();
        }
    }
    return found;
}

} // namespace hotlab
