#include "model/import/tally/key_names.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/placement/hashes.h"
#include "model/scenario/sources.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <fmt/format.h>

namespace hotlab {
namespace {

std::string_view realPrefixOf(const Workload& workload) {
    const std::string_view prefix = workload.keyPrefix;
    return prefix.substr(0, prefix.find_last_not_of(standInMark) + 1);
}

/// Takes off a last part that is a number or a date, as in `:482` or `:2026-03-14T09`.
bool dropPeriod(std::string_view& name) {
    std::size_t mark = name.find_last_of(":#");
    // The colons of a time of day are part of it.
    if (const std::size_t clock = name.find_last_of("T ");
        clock != std::string_view::npos && clock > 10 && clock < mark && name[clock - 3] == '-' &&
        name.find_first_not_of("0123456789:Z", clock + 1) == std::string_view::npos)
        mark = name.find_last_of(":#", clock);
    if (mark == std::string_view::npos || mark + 1 == name.size() || !isDigit(name[mark + 1]) ||
        name.find_first_not_of("0123456789-T_ :Z", mark + 1) != std::string_view::npos)
        return false;
    name = name.substr(0, mark);
    return true;
}

} // namespace

std::string withBadBytesEscaped(const std::string& key) {
    namespace utf = boost::locale::utf;
    std::string text;
    for (auto at = key.begin(); at != key.end() && text.size() <= limits::textBytes;) {
        auto after = at;
        if (utf::is_valid_codepoint(utf::utf_traits<char>::decode(after, key.end()))) {
            text.append(at, after);
            at = after;
        } else {
            text += fmt::format("\\x{:02x}", static_cast<unsigned char>(*at++));
        }
    }
    return text;
}

bool isAllowedName(const std::string& key) {
    return !key.empty() && key.size() <= limits::textBytes && withBadBytesEscaped(key) == key;
}

FoldedName withoutSalt(std::string_view name, const Salt& salt) {
    const bool isSuffix = salt.position == SaltPosition::Suffix;
    const std::size_t at = isSuffix ? name.rfind(salt.separator) : name.find(salt.separator);
    if (salt.separator.empty() || at == std::string_view::npos)
        return {name};
    const std::string_view before = name.substr(0, at);
    const std::string_view after = name.substr(at + salt.separator.size());
    const std::string_view digits = isSuffix ? after : before;
    int value = -1;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const bool isSalt = end == digits.data() + digits.size() && value >= 0 && value < limits::salts;
    return isSalt ? FoldedName{isSuffix ? before : after, value, false, value >= salt.n} : FoldedName{name};
}

std::string_view prefixOf(std::string_view key) {
    return key.substr(0, key.find_first_of(":#/", 1) + 1);
}

PlanNames::PlanNames(const Settings& plan) : plan_(&plan) {
    for (const Source& source : hotKeysOf(plan))
        hotKeys_.emplace(source.hotKey->key, std::pair{source.at.family, source.hotKey});
}

const HotKey* PlanNames::hotKey(std::string_view key) const {
    const auto found = hotKeys_.find(key);
    return found == hotKeys_.end() ? nullptr : found->second.second;
}

std::optional<std::size_t> PlanNames::familyOf(std::string_view key) const {
    if (const auto found = hotKeys_.find(key); found != hotKeys_.end())
        return found->second.first;
    const std::vector<Family>& families = plan_->families;
    const auto matched = [&](const Family& one) {
        const std::string_view prefix = realPrefixOf(one.workload);
        return key.starts_with(prefix) ? std::ssize(prefix) : -1;
    };
    auto family = std::ranges::max_element(families, {}, matched);
    if (matched(*family) < 0)
        family = std::ranges::find_if(families, [&](const Family& one) {
            return redisHashTag(one.workload.keyPrefix).empty() && // or it is one tenant's alone
                   std::ranges::any_of(one.workload.hotKeys,
                                       [&](const HotKey& hot) { return prefixOf(hot.key) == prefixOf(key); });
        });
    return family == families.end() ? std::nullopt : std::optional(static_cast<std::size_t>(family - families.begin()));
}

// Many a key ends in a number of its own, so what is left must be a key that the plan lists, or have its family's
// prefix.
std::optional<FoldedName> PlanNames::foldIn(std::size_t family, std::string_view name) const {
    const auto& [workload, mitigations] = plan_->families[family];
    const FoldedName saltless = mitigations.salt.n > 1 ? withoutSalt(name, mitigations.salt) : FoldedName{name};
    std::optional<FoldedName> ofBackground;
    for (FoldedName folded : {saltless, FoldedName{name}})
        for (int periods = 0; periods <= 2; ++periods) {
            const int buckets = mitigations.bucket.sizeS > 0 ? 1 : 0;
            const auto hot = hotKeys_.find(folded.key);
            folded.hasBucket = buckets > 0 && periods > 0;
            if (hot != hotKeys_.end() && hot->second.first == family &&
                periods <= buckets + (hot->second.second->timestamp ? 1 : 0) &&
                (folded.salt < 0 || hot->second.second->salted))
                return folded;
            const std::string_view prefix = realPrefixOf(workload);
            if (!ofBackground && periods == buckets && folded.key.size() < name.size() &&
                folded.key.size() > prefix.size() && folded.key.starts_with(prefix) &&
                (folded.salt < 0 || (mitigations.salt.topKeys > 0 && folded.salt < mitigations.salt.n)))
                ofBackground = folded;
            if (!dropPeriod(folded.key))
                break;
        }
    return ofBackground;
}

std::optional<FoldedName> PlanNames::fold(std::string_view name) const {
    for (std::size_t family = 0; family < plan_->families.size() && !hotKeys_.contains(name); ++family)
        if (const std::optional<FoldedName> folded = foldIn(family, name))
            return folded;
    return std::nullopt;
}

} // namespace hotlab
