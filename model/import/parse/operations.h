#pragma once

#include "model/import/tally/amount.h"
#include "model/scenario/scenario.h"

#include <optional>
#include <span>
#include <string_view>

// What a request's operation and its result say.

namespace hotlab {

/// What a write does to its key. Each is one bit. A delete or an expiry, which any data gets, has none.
enum WriteKind : std::uint8_t {
    Increments = 1,
    Appends = 2,
    ChangesMembers = 4,
    ReplacesValue = 8, // as Redis's SET does
    PutsItem = 16,     // which may be one of many under the key
    IsConditional = 32,
    MayDoAnything = 64,
};
using WriteKinds = std::uint8_t;

/// What an operation's name says.
struct OperationMeaning {
    std::optional<Side> side; // nothing if it asks for no key
    WriteKinds writes = 0;
    bool isTransaction = false; // of DynamoDB, which charges more for it
};

/// For the names of HTTP, SQL, DynamoDB, memcached, Redis and the like, in any case. Nothing if it is not known.
std::optional<OperationMeaning> meaningOfOperation(std::string_view name);

/// For a write's name in lower case, and the words after it that may change what it does, such as NX or a negative
/// amount.
WriteKinds kindOfWrite(std::string_view name, std::span<const std::string_view> flags);

/// The data that gets just these writes; nothing if there are none. `ofWholeItem` has those among ReplacesValue and
/// PutsItem that are known to replace all that the key holds.
std::optional<Data> dataWrittenBy(WriteKinds writes, WriteKinds ofWholeItem);

enum class Outcome : std::uint8_t {
    Answered,        // as asked, or with an answer such as "not found"
    ConditionFailed, // answered too, and it shows that the write was conditional
    Failed,          // throttled, timed out or broken
};

/// Plain headings, the most telling first: DynamoDB's throttling has HTTP status 400, and only its error names it.
constexpr std::string_view resultHeadings =
    "errorcode errortype error exception throttled failed timedout result outcome "
    "success succeeded ok status statuscode httpstatus responsecode responsestatus code";

/// Whether numbers under this plain heading may count failures, and not mark them.
bool countsFailures(std::string_view heading);

/// What a cell under this plain heading says. Nothing if it is not known.
std::optional<Outcome> outcomeOf(std::string_view heading, std::string_view cell);

} // namespace hotlab
