#include "model/import/parse/redis_commands.h"

#include "model/base/text.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

namespace hotlab {
namespace {

/// Where some of a command's keys stand, as in the key specifications of Redis's COMMAND.
struct KeySpec {
    enum class Find : std::uint8_t {
        Range,   // from `first` to `last`, which counts back from the end when negative
        Counted, // the argument `first` says how many follow it
        Streams, // half of what follows the word STREAMS
        Stored,  // the one after the word STORE or STOREDIST
    };
    bool writes = false;
    std::ptrdiff_t first = 1;
    std::ptrdiff_t last = 1;
    std::ptrdiff_t step = 1;
    Find find = Find::Range;
};

std::vector<std::pair<std::string_view, std::vector<KeySpec>>> redisCommandGroups() {
    using enum KeySpec::Find;
    constexpr bool reads = false;
    constexpr bool writes = true;
    // From COMMAND on Redis 7.0, with the hash commands of 7.4 and 8.0. A script counts through the commands that it
    // runs, which MONITOR lists too. SPUBLISH's channel is no key, but is hashed to a slot as one is.
    return {
        {"bitcount bitfield_ro bitpos dump expiretime geodist geohash geopos georadius_ro georadiusbymember_ro "
         "geosearch get getbit getrange hexists hexpiretime hget hgetall hkeys hlen hmget hpexpiretime hpttl "
         "hrandfield hscan hstrlen httl hvals lindex llen lpos lrange pexpiretime pttl scard sismember smembers "
         "smismember sort_ro srandmember sscan strlen substr ttl type xlen xpending xrange xrevrange zcard zcount "
         "zlexcount zmscore zrandmember zrange zrangebylex zrangebyscore zrank zrevrange zrevrangebylex "
         "zrevrangebyscore zrevrank zscan zscore",
         {{reads}}},
        {"append bitfield decr decrby expire expireat geoadd getdel getex getset hdel hexpire hexpireat hgetdel hgetex "
         "hincrby hincrbyfloat hmset hpersist hpexpire hpexpireat hset hsetex hsetnx incr incrby incrbyfloat linsert "
         "lpop lpush lpushx lrem lset ltrim move persist pexpire pexpireat pfadd psetex restore restore-asking rpop "
         "rpush rpushx sadd set setbit setex setnx setrange spop srem xack xadd xautoclaim xclaim xdel xsetid xtrim "
         "spublish zadd zincrby zpopmax zpopmin zrem zremrangebylex zremrangebyrank zremrangebyscore",
         {{writes}}},
        {"exists mget pfcount sdiff sinter sunion touch watch", {{reads, 1, -1}}},
        {"lcs", {{reads, 1, 2}}},
        {"memory object xinfo", {{reads, 2, 2}}},
        {"del unlink", {{writes, 1, -1}}},
        {"mset msetnx", {{writes, 1, -1, 2}}},
        {"blpop brpop bzpopmax bzpopmin", {{writes, 1, -2}}},
        {"blmove brpoplpush lmove rename renamenx rpoplpush smove", {{writes, 1, 2}}},
        {"xgroup", {{writes, 2, 2}}},
        {"copy", {{writes, 2, 2}, {reads}}},
        {"geosearchstore zrangestore", {{writes}, {reads, 2, 2}}},
        {"pfmerge sdiffstore sinterstore sunionstore", {{writes}, {reads, 2, -1}}},
        {"bitop", {{writes, 2, 2}, {reads, 3, -1}}},
        {"sintercard zdiff zinter zintercard zunion", {{.writes = reads, .find = Counted}}},
        {"lmpop zmpop", {{.writes = writes, .find = Counted}}},
        {"blmpop bzmpop", {{.writes = writes, .first = 2, .find = Counted}}},
        {"zdiffstore zinterstore zunionstore", {{writes}, {.writes = reads, .first = 2, .find = Counted}}},
        {"xread", {{.writes = reads, .find = Streams}}},
        {"xreadgroup", {{.writes = writes, .first = 4, .find = Streams}}},
        {"sort", {{reads}, {.writes = writes, .first = 2, .find = Stored}}},
        {"georadius georadiusbymember", {{reads}, {.writes = writes, .first = 5, .find = Stored}}},
        {"acl asking auth bgrewriteaof bgsave client cluster command config dbsize debug discard echo eval eval_ro "
         "evalsha evalsha_ro exec failover fcall fcall_ro flushall flushdb function hello info keys lastsave latency "
         "lolwut migrate module monitor multi ping psubscribe psync publish pubsub punsubscribe quit randomkey "
         "readonly readwrite replconf replicaof reset role save scan script select shutdown slaveof slowlog "
         "ssubscribe subscribe sunsubscribe swapdb sync time unsubscribe unwatch wait",
         {}},
    };
}

const std::vector<KeySpec>* keySpecsOf(const std::string& name) {
    static const auto byName = [] {
        std::unordered_map<std::string_view, std::vector<KeySpec>> map;
        for (const auto& [names, specs] : redisCommandGroups())
            for (const std::string_view command : wordsOf(names))
                map.emplace(command, specs);
        return map;
    }();
    const auto found = byName.find(name);
    return found == byName.end() ? nullptr : &found->second;
}

/// The first and the last argument; they may lie past the end.
std::pair<std::ptrdiff_t, std::ptrdiff_t> keyRangeOf(const KeySpec& spec, std::span<const std::string_view> arguments) {
    const std::ptrdiff_t count = std::ssize(arguments);
    if (spec.find == KeySpec::Find::Range || spec.first >= count)
        return {spec.first, spec.last < 0 ? count + spec.last : spec.last};
    if (spec.find == KeySpec::Find::Counted) {
        const std::string_view text = arguments[static_cast<std::size_t>(spec.first)];
        int keys = 0;
        std::from_chars(text.data(), text.data() + text.size(), keys);
        return {spec.first + 1, spec.first + keys};
    }
    const bool streams = spec.find == KeySpec::Find::Streams;
    const auto isWord = [&](std::string_view text) {
        return isAmong(lowered(text), streams ? "streams" : "store storedist");
    };
    const std::ptrdiff_t first =
        std::find_if(arguments.begin() + spec.first, arguments.end(), isWord) - arguments.begin() + 1;
    return {first, streams ? first + (count - first) / 2 - 1 : first};
}

} // namespace

std::optional<RedisEffect> redisEffectOf(const std::string& name) {
    const std::vector<KeySpec>* specs = keySpecsOf(name);
    // A script may do either.
    if (specs == nullptr || isAmong(name, "eval evalsha fcall eval_ro evalsha_ro fcall_ro publish"))
        return std::nullopt;
    if (specs->empty())
        return RedisEffect::None;
    return specs->front().writes ? RedisEffect::Writes : RedisEffect::Reads;
}

std::optional<std::vector<RedisKeyUse>> redisKeysOf(std::span<const std::string_view> arguments) {
    const std::vector<KeySpec>* specs = keySpecsOf(lowered(arguments.front()));
    if (specs == nullptr)
        return std::nullopt;
    std::vector<RedisKeyUse> uses;
    for (const KeySpec& spec : *specs) {
        const auto [first, last] = keyRangeOf(spec, arguments);
        for (std::ptrdiff_t at = first; at <= last && at < std::ssize(arguments); at += spec.step)
            uses.push_back({static_cast<std::size_t>(at), spec.writes});
    }
    return uses;
}

} // namespace hotlab
