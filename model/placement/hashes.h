#pragma once

#include <cstdint>
#include <string_view>

namespace hotlab {

/// Cassandra's Murmur3Partitioner: the first half of MurmurHash3 x64-128, with its tail bytes sign-extended.
std::int64_t murmur3Token(std::string_view name);

/// The token's distance from -2^63, which sorts as the token does.
inline std::uint64_t offsetOfToken(std::int64_t token) {
    return static_cast<std::uint64_t>(token) ^ (std::uint64_t{1} << 63U);
}

inline std::uint64_t tokenOffset(std::string_view name) {
    return offsetOfToken(murmur3Token(name));
}

/// A distance between tokens as a part of the whole ring.
inline double partOfRing(std::uint64_t distance) {
    return static_cast<double>(distance) * 0x1p-64;
}

/// Kafka's Java client: 32-bit MurmurHash2 with its own seed, and the sign bit cleared.
std::uint32_t kafkaMurmur2(std::string_view name);
std::uint32_t crc32Of(std::string_view name);

constexpr int redisSlots = 16384;
/// What Redis hashes: the text in the first braces if there is any, or else the whole name.
std::string_view redisHashedPart(std::string_view name);
/// Empty if the name has none.
std::string_view redisHashTag(std::string_view name);
int redisSlot(std::string_view name);

} // namespace hotlab
