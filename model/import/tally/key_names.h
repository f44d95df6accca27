#pragma once

#include "model/scenario/scenario.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <string_view>

namespace hotlab {

/// Bytes that are not UTF-8 become \xNN. It stops once it is too long for a key.
std::string withBadBytesEscaped(const std::string& key);
/// Whether a scenario can hold it: UTF-8, and neither empty nor too long.
bool isAllowedName(const std::string& key);

/// Up to and with the first `:`, `#` or `/` after the first character; empty if there is none.
std::string_view prefixOf(std::string_view key);

/// Added to a family's prefix where a background key would otherwise have a hot key's name.
constexpr char standInMark = '~';

/// A stored name, taken apart.
struct FoldedName {
    std::string_view key;
    int salt = -1; // if it has one
    bool hasBucket = false;
    bool isPastN = false;
};

/// Takes the salt off the name, if it has one in that position.
FoldedName withoutSalt(std::string_view name, const Salt& salt);

/// Knows the names under which a plan stores its keys. The plan must outlive it.
class PlanNames {
public:
    explicit PlanNames(const Settings& plan);

    /// Nothing for a name with no salt, bucket or timestamp of the plan's.
    std::optional<FoldedName> fold(std::string_view name) const;
    /// Null unless the plan lists the key.
    const HotKey* hotKey(std::string_view key) const;
    /// The family that lists the key or, failing that, has its longest prefix for its background, or its prefix for a
    /// hot key.
    std::optional<std::size_t> familyOf(std::string_view key) const;

private:
    std::optional<FoldedName> foldIn(std::size_t family, std::string_view name) const;

    const Settings* plan_;
    boost::unordered_flat_map<std::string_view, std::pair<std::size_t, const HotKey*>> hotKeys_;
};

} // namespace hotlab
