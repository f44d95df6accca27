#include "model/wording/fix_effects.h"

#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/systems/system.h"
#include "model/traffic/salt.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace hotlab {
namespace {

void addSaltEffects(const Source& source, std::vector<FixEffect>& effects) {
    const Salt& salt = source.mitigations().salt;
    const std::string key = source.name();
    if (salt.choice == SaltChoice::Copies)
        effects.push_back(
            {{"copies", "Writes for each update", fmt::format("{}×", salt.n), "copies can differ for a moment"},
             fmt::format("each write to {} goes to {} copies, which can differ for a moment", key, salt.n)});
    if (dividesReads(salt) && source.itemsPerRead() > 1) {
        const std::string items = formatCount(std::max(1.0, static_cast<double>(source.itemsPerRead()) / salt.n));
        effects.push_back(
            {{"divided", "Items from each salt", items, "right only for a read of the whole set"},
             fmt::format(
                 "a read of {} gets {} of its items from each salt, which is right only if it fetches the whole set",
                 key, items)});
    }
    if (salt.keepsOldName)
        effects.push_back({{"old_name", "Salt 0", "the old name", "it keeps its data and its place"}, {}});
}

} // namespace

std::string_view whatSaltsBreak(const Source& source, Kind kind) {
    if (source.legalMoves().allows(source.mitigations().salt.choice))
        return {};
    return systemOf(kind).isAStream ? "an old record can be consumed after a newer one"
                                    : source.legalMoves().saltsBreak;
}

// A stream's records are consumed whatever their key is called.
std::string_view whatBucketsBreak(const Source& source, Kind kind) {
    return systemOf(kind).isAStream ? "" : source.legalMoves().bucketsBreak;
}

std::vector<FixEffect> effectsOn(const Source& source, Kind kind) {
    const auto& [salt, bucket, cache, flush] = source.mitigations();
    const bool isSalted = source.isSalted() && salt.n > 1;
    std::vector<FixEffect> effects;
    const auto addBreak = [&](bool applies, const char* id, const char* fix, std::string_view what) {
        if (applies && !what.empty())
            effects.push_back({{id, fmt::format("{} on this data", fix), "unsafe", std::string(what), true},
                               fmt::format("{} on {} can corrupt its data: {}", lowered(fix), source.name(), what)});
    };
    addBreak(isSalted, "salts_break", "Salts", whatSaltsBreak(source, kind));
    addBreak(bucket.sizeS > 0, "buckets_break", "Buckets", whatBucketsBreak(source, kind));
    if (isSalted)
        addSaltEffects(source, effects);
    if (source.isMerged() && source.data() == Data::Item && source.perS()[Write] > 0)
        effects.push_back(
            {{"overwrites", "Values in between", "dropped", "a late flush can undo a newer write"},
             fmt::format(
                 "the values of {} between two flushes are never stored, and a late flush can undo a newer write",
                 source.name())});
    if (source.isCached() && cache.warmUpS > 0 && source.perS()[Read] > 0)
        effects.push_back({{"warm_up", "Cache warm-up", formatDuration(cache.warmUpS), "needs a warm cache beside it"},
                           fmt::format("for {} after the cache starts or is emptied, a warm one must stand beside it",
                                       formatDuration(cache.warmUpS))});
    return effects;
}

namespace {

std::vector<std::string> clausesOf(const Settings& settings, bool onlyHarms) {
    std::vector<std::string> clauses;
    std::set<std::pair<std::size_t, std::string>> said;
    std::vector<Source> sources = sourcesOf(settings);
    std::ranges::stable_sort(sources, {}, [](const Source& source) {
        return std::tuple{source.at.family, !source.isHot(), -source.perS()[Write]};
    });
    for (const Source& source : sources)
        if (source.allPerS() > 0)
            for (FixEffect& effect : effectsOn(source, settings.cluster.kind))
                if (!effect.clause.empty() && (effect.tile.alarming || !onlyHarms) &&
                    said.emplace(source.at.family, effect.tile.id).second)
                    clauses.push_back(std::move(effect.clause));
    return clauses;
}

} // namespace

std::vector<std::string> costClausesOf(const Settings& settings) {
    return clausesOf(settings, false);
}

std::vector<std::string> harmsToData(const Settings& settings) {
    return clausesOf(settings, true);
}

} // namespace hotlab
