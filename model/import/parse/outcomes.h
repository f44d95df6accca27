#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace hotlab {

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
