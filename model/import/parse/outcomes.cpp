#include "model/import/parse/outcomes.h"

#include "model/base/text.h"
#include "model/import/parse/headings.h"

namespace hotlab {
namespace {

/// 408 is a timeout, 429 throttling, and nginx logs 499 where the client stopped waiting.
Outcome outcomeOfStatus(std::string_view code) {
    if (code == "412")
        return Outcome::ConditionFailed;
    return code.front() == '5' || isAmong(code, "408 429 499") ? Outcome::Failed : Outcome::Answered;
}

} // namespace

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
