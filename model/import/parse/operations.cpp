#include "model/import/parse/operations.h"

#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/redis_commands.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr std::string_view readWords =
    "read r reads get gets gat gats get_lease select query scan head lookup fetch find consume getitem batchgetitem "
    "transactgetitems readrows";

/// A decrement is no plain count: a stock or a balance is often checked against the answer.
constexpr std::array<std::pair<WriteKinds, std::string_view>, 8> writeWords{{
    {Increments, "increment incr incrby incrbyfloat"},
    {Appends, "insert produce putrecord putrecords rpush lpush rpushx lpushx xadd spublish"},
    {ChangesMembers,
     "sadd srem hset hmset hdel hincrby hincrbyfloat zadd zincrby zrem zremrangebyrank zremrangebyscore "
     "zremrangebylex geoadd"},
    {ReplacesValue, "set sets setex psetex mset replace"},
    {PutsItem, "put puts upsert putitem batchwriteitem mutaterow"},
    {IsConditional, "setnx msetnx hsetnx renamenx watch add cas set_lease checkandmutaterow conditionalput "
                    "conditionalputitem conditionalupdate conditionalupdateitem conditionalwrite conditioncheck"},
    {MayDoAnything, "write w writes update updateitem transactwriteitems post patch create prepend decrement decr"},
    {0, "delete deleteitem remove del unlink expire pexpire expireat pexpireat persist getex ltrim xtrim xdel"},
}};

std::optional<WriteKinds> listedWrite(std::string_view name) {
    const auto found = std::ranges::find_if(writeWords, [&](const auto& row) { return isAmong(name, row.second); });
    return found == writeWords.end() ? std::nullopt : std::optional(found->first);
}

/// 408 is a timeout, 429 throttling, and nginx logs 499 where the client stopped waiting.
Outcome outcomeOfStatus(std::string_view code) {
    if (code == "412")
        return Outcome::ConditionFailed;
    return code.front() == '5' || isAmong(code, "408 429 499") ? Outcome::Failed : Outcome::Answered;
}

} // namespace

WriteKinds kindOfWrite(std::string_view name, std::span<const std::string_view> flags) {
    const WriteKinds kind = listedWrite(name).value_or(MayDoAnything);
    const auto setsCondition = [](std::string_view flag) {
        return isAmong(lowered(flag), "nx xx ifeq if conditional");
    };
    if (kind != ChangesMembers && std::ranges::any_of(flags, setsCondition))
        return IsConditional;
    const auto changesKind = [kind](std::string_view flag) {
        return kind == Increments ? flag.starts_with('-') : kind == ReplacesValue && lowered(flag) == "get";
    };
    return std::ranges::any_of(flags, changesKind) ? WriteKinds{MayDoAnything} : kind;
}

std::optional<Data> dataWrittenBy(WriteKinds writes, WriteKinds ofWholeItem) {
    if (writes == 0)
        return std::nullopt;
    if ((writes & IsConditional) != 0)
        return Data::Exact;
    if ((writes & ~ofWholeItem) == 0)
        return Data::Item;
    if (writes == Increments)
        return Data::Counter;
    if (writes == Appends)
        return Data::Log;
    return writes == ChangesMembers ? Data::Collection : Data::Unknown;
}

std::optional<OperationMeaning> meaningOfOperation(std::string_view name) {
    const std::string lower = lowered(name);
    const std::vector<std::string_view> words = wordsOf(lower); // of a statement, the first says what it is
    if (words.empty())
        return std::nullopt;
    const std::string word(words.front());
    const std::optional<RedisEffect> effect = redisEffectOf(word);
    const bool isTransaction = word.starts_with("transact");
    if (isAmong(word, readWords) || effect == RedisEffect::Reads) {
        const bool locks = word == "watch" || lower.find(" for update") != std::string::npos;
        return OperationMeaning{Side::Reads, locks ? WriteKinds{IsConditional} : WriteKinds{}, isTransaction};
    }
    if (effect == RedisEffect::Writes || listedWrite(word))
        return OperationMeaning{Side::Writes,
                                lower.find(" on conflict") != std::string::npos ||
                                        lower.find(" on duplicate") != std::string::npos
                                    ? WriteKinds{MayDoAnything}
                                    : kindOfWrite(word, std::span(words).subspan(1)),
                                isTransaction};
    if (effect || isAmong(word, "options begin commit rollback"))
        return OperationMeaning{};
    return std::nullopt;
}

bool countsFailures(std::string_view heading) {
    return isAmong(heading, "error throttled failed timedout");
}

std::optional<Outcome> outcomeOf(std::string_view heading, std::string_view cell) {
    const std::string word = plainHeading(cell);
    const bool namesFailure = holdsAnyOf(heading, "err exception throttl fail timedout timeout");
    const bool isYes = isAmong(word, "true t yes y 1");
    if (word.empty() || isAmong(word, "null none nil"))
        return Outcome::Answered;
    if ((isYes || isAmong(word, "false f no n 0")) && (namesFailure || isAmong(heading, "success succeeded ok")))
        return isYes == namesFailure ? Outcome::Failed : Outcome::Answered;
    if (word.size() >= 3 && word.front() >= '1' && word.front() <= '5' && isDigit(word[1]) && isDigit(word[2]) &&
        (word.size() == 3 || !isDigit(word[3])))
        return outcomeOfStatus(std::string_view(word).substr(0, 3));
    if (holdsAnyOf(word, "condition notapplied"))
        return Outcome::ConditionFailed;
    if (isAmong(word, "0 ok success succeeded successful served done hit miss found applied noerror") ||
        holdsAnyOf(word, "notfound nosuchkey validation denied"))
        return Outcome::Answered;
    if (holdsAnyOf(word, "throttl timeout timedout exceed exhausted unavailable overload busy toomany slowdown "
                         "ratelimit reject refused err exception fail") ||
        (namesFailure && !isDigit(word.front())))
        return Outcome::Failed;
    return std::nullopt;
}

} // namespace hotlab
