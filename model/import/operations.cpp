#include "model/import/operations.h"

#include "model/base/text.h"
#include "model/import/redis_commands.h"

namespace hotlab {
namespace {

constexpr std::string_view readWords =
    "read r reads get gets gat gats get_lease select query scan head lookup fetch find consume getitem batchgetitem "
    "transactgetitems readrows";
constexpr std::string_view incrementWords =
    "increment decrement incr decr incrby decrby incrbyfloat hincrby hincrbyfloat zincrby";
constexpr std::string_view appendWords = "insert produce putrecord putrecords";
constexpr std::string_view replaceWords =
    "put puts sets post patch upsert create add replace cas prepend set_lease putitem batchwriteitem mutaterow";
/// An update may be an increment or not.
constexpr std::string_view anyWriteWords = "write w writes update updateitem transactwriteitems delete deleteitem "
                                           "remove del unlink expire pexpire expireat pexpireat persist";

} // namespace

std::optional<Data> dataWrittenBy(std::string_view name) {
    if (isAmong(name, anyWriteWords))
        return std::nullopt;
    if (isAmong(name, incrementWords))
        return Data::Counter;
    return isAmong(name, appendWords) ? Data::Log : Data::Item;
}

std::optional<OperationMeaning> meaningOfOperation(std::string_view name) {
    name = trimmed(name);
    const std::string word = lowered(name.substr(0, name.find(' '))); // of a statement, its first word
    if (isAmong(word, readWords))
        return OperationMeaning{Side::Reads};
    const std::optional<RedisEffect> effect = redisEffectOf(word);
    if (effect == RedisEffect::Writes || isAmong(word, incrementWords) || isAmong(word, appendWords) ||
        isAmong(word, replaceWords) || isAmong(word, anyWriteWords))
        return OperationMeaning{Side::Writes, dataWrittenBy(word)};
    if (effect == RedisEffect::Reads)
        return OperationMeaning{Side::Reads};
    if (effect || isAmong(word, "options begin commit rollback"))
        return OperationMeaning{};
    return std::nullopt;
}

} // namespace hotlab
