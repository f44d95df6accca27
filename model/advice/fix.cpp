#include "model/advice/fix.h"

#include "model/advice/fix_words.h"
#include "model/advice/fixed_scenario.h"
#include "model/wording/headroom_words.h"
#include "model/wording/vocabulary.h"

#include <fmt/format.h>

namespace hotlab {

std::string Fix::reasons() const {
    return (priceText.empty() ? "It costs nothing that the model measures." : "Price: " + priceText + ".") + " " +
           caveats + growthWarning(*judgement.run);
}

std::string Fix::reasonsBeyondRows() const {
    const std::string limit = limitName(headroom);
    return (priceTextBeyondRows.empty() ? "" : capitalized(priceTextBeyondRows) + ". ") + caveats +
           growthWarning(*judgement.run) + " " +
           (limit.empty() ? headroomText(headroom) : "The nearest limit is " + limit + ".");
}

std::string Fix::text() const {
    return fmt::format("{}. {} {}", title, reasons(), headroomText(headroom));
}

Standard standardFor(Fix::Kind kind, Standard standard) {
    standard.allowLimited = standard.allowLimited || kind == Fix::Kind::Cap;
    return standard;
}

Scenario withFix(Scenario scenario, const Fix& fix) {
    return withAssignments(std::move(scenario), fix.set);
}

std::string_view nameOf(Fix::Confirmation confirmation) {
    constexpr std::array<std::string_view, 3> names{"fluid", "events_at_peak", "events"};
    return names.at(static_cast<std::size_t>(confirmation));
}

std::string_view nameOf(Fix::Kind kind) {
    constexpr std::array<std::string_view, 5> names{"sure", "if", "waits", "cap", "lucky"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace hotlab
