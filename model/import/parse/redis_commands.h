#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hotlab {

enum class RedisEffect : std::uint8_t { None, Reads, Writes };

/// For a command's name in lower case; nothing if it is not known.
std::optional<RedisEffect> redisEffectOf(const std::string& name);

struct RedisKeyUse {
    std::size_t argument = 0;
    bool writes = false;
};

/// Which arguments are keys; the first argument is the command, in any case. Nothing if it is not known.
std::optional<std::vector<RedisKeyUse>> redisKeysOf(std::span<const std::string_view> arguments);

} // namespace hotlab
