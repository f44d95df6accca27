#include "app/commands/override_notes.h"

#include "app/commands/command.h"
#include "model/base/text.h"
#include "model/scenario/overriding_changes.h"
#include "model/scenario/value_json.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

/// A measured curve may be thousands of changes to one rate.
constexpr std::ptrdiff_t mostNotedChanges = 5;

template <typename Remedy>
void noteChanges(const std::vector<OverridingChange>& changes, std::string_view opening, Remedy remedy) {
    for (const OverridingChange& change : std::span(changes).first(std::min(std::ssize(changes), mostNotedChanges)))
        printToStderr(fmt::format("hotlab: {}; a change at {} overrides {} with {}. {}", opening,
                                  formatQuantity(change.atS, Unit::Seconds), change.assignment.pointer,
                                  settableText(change.assignment.value), remedy(change)));
    if (std::ssize(changes) > mostNotedChanges)
        printToStderr(fmt::format("hotlab: and {} more; --set '/changes=[]' removes every change",
                                  std::ssize(changes) - mostNotedChanges));
}

} // namespace

std::string settableText(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text ? printable(*text) : valueToJson(value).dump();
}

void noteOverriddenSettings(const Scenario& scenario, const QStringList& assignments) {
    QStringList pointers;
    for (const QString& assignment : assignments)
        pointers.push_back(assignment.section('=', 0, 0));
    pointers.removeDuplicates();
    const auto startOf = [&](const OverridingChange& change) {
        return fieldAt(change.assignment.pointer).get(scenario.start);
    };
    for (const QString& pointer : pointers) {
        std::vector<OverridingChange> changes = changesOverriding(scenario, pointer.toStdString());
        std::erase_if(changes, [&](const OverridingChange& change) {
            return change.assignment.value == startOf(change) ||
                   pointers.contains(QString::fromStdString(change.valuePointer));
        });
        noteChanges(changes, "--set gives only the starting value", [&](const OverridingChange& change) {
            return fmt::format("To set the change's value, add --set {}={}", change.valuePointer,
                               settableText(startOf(change)));
        });
    }
}

void noteOverriddenSweep(const Scenario& scenario, const std::string& pointer) {
    noteChanges(changesOverriding(scenario, pointer), "only the starting value is swept",
                [](const OverridingChange& change) {
                    return "To sweep the change's value, use --param " + change.valuePointer;
                });
}

} // namespace hotlab
