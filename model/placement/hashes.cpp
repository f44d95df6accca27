#include "model/placement/hashes.h"

#include <array>
#include <bit>
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <limits>

namespace hotlab {
namespace {

const unsigned char* bytesOf(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

std::uint64_t avalanche(std::uint64_t bits) {
    bits = (bits ^ bits >> 33U) * 0xff51afd7ed558ccdULL;
    bits = (bits ^ bits >> 33U) * 0xc4ceb9fe1a85ec53ULL;
    return bits ^ bits >> 33U;
}

} // namespace

std::int64_t murmur3Token(std::string_view name) {
    constexpr std::uint64_t c1 = 0x87c37b91114253d5ULL;
    constexpr std::uint64_t c2 = 0x4cf5ad432745937fULL;
    const auto mixLow = [](std::uint64_t block) { return std::rotl(block * c1, 31) * c2; };
    const auto mixHigh = [](std::uint64_t block) { return std::rotl(block * c2, 33) * c1; };
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    std::string_view rest = name;
    for (; rest.size() >= 16; rest.remove_prefix(16)) {
        low = (std::rotl(low ^ mixLow(boost::endian::load_little_u64(bytesOf(rest))), 27) + high) * 5 + 0x52dce729;
        high =
            (std::rotl(high ^ mixHigh(boost::endian::load_little_u64(bytesOf(rest) + 8)), 31) + low) * 5 + 0x38495ab5;
    }
    std::array<std::uint64_t, 2> tail{};
    for (std::size_t i = 0; i < rest.size(); ++i)
        tail[i / 8] ^= static_cast<std::uint64_t>(std::int64_t{static_cast<std::int8_t>(rest[i])}) << (i % 8 * 8);
    low ^= mixLow(tail[0]) ^ name.size();
    high ^= mixHigh(tail[1]) ^ name.size();
    low += high;
    high += low;
    const auto token = static_cast<std::int64_t>(avalanche(low) + avalanche(high));
    // The lowest token is reserved for the start of the ring.
    return token == std::numeric_limits<std::int64_t>::min() ? std::numeric_limits<std::int64_t>::max() : token;
}

std::uint32_t kafkaMurmur2(std::string_view name) {
    constexpr std::uint32_t multiplier = 0x5bd1e995;
    std::uint32_t hash = 0x9747b28c ^ static_cast<std::uint32_t>(name.size());
    for (; name.size() >= 4; name.remove_prefix(4)) {
        const std::uint32_t block = boost::endian::load_little_u32(bytesOf(name)) * multiplier;
        hash = hash * multiplier ^ (block ^ block >> 24U) * multiplier;
    }
    for (std::size_t i = 0; i < name.size(); ++i)
        hash ^= std::uint32_t{bytesOf(name)[i]} << (8 * i);
    if (!name.empty())
        hash *= multiplier;
    hash = (hash ^ hash >> 13U) * multiplier;
    return (hash ^ hash >> 15U) & 0x7fffffffU;
}

std::uint32_t crc32Of(std::string_view name) {
    boost::crc_32_type crc;
    crc.process_bytes(name.data(), name.size());
    return crc.checksum();
}

std::string_view redisHashTag(std::string_view name) {
    const std::size_t open = name.find('{');
    const std::size_t close = name.find('}', open);
    return close == std::string_view::npos ? std::string_view() : name.substr(open + 1, close - open - 1);
}

std::string_view redisHashedPart(std::string_view name) {
    const std::string_view tag = redisHashTag(name);
    return tag.empty() ? name : tag;
}

int redisSlot(std::string_view name) {
    const std::string_view hashed = redisHashedPart(name);
    return boost::crc<16, 0x1021, 0, 0, false, false>(hashed.data(), hashed.size()) % redisSlots;
}

} // namespace hotlab
