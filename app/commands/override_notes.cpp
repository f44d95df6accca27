#include "app/commands/override_notes.h"

#include "app/commands/command.h"
#include "model/base/text.h"
#include "model/scenario/overriding_changes.h"
#include "model/scenario/value_json.h"
#include "model/wording/no_effect.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>

namespace hotlab {
namespace {

/// A measured curve may be thousands of changes to one rate.
constexpr std::ptrdiff_t maxNotedChanges = 5;

template <typename Remedy>
void noteChanges(const std::vector<OverridingChange>& changes, std::string_view opening, Remedy remedy) {
    for (const OverridingChange& change : std::span(changes).first(std::min(std::ssize(changes), maxNotedChanges)))
        printToStderr(fmt::format("hotlab: {}; a change at {} overrides {} with {}. {}", opening,
                                  formatQuantity(change.atS, Unit::Seconds), change.assignment.pointer,
                                  settableText(change.assignment.value), remedy(change)));
    if (std::ssize(changes) > maxNotedChanges)
        printToStderr(fmt::format("hotlab: and {} more; --set '/changes=[]' removes every change",
                                  std::ssize(changes) - maxNotedChanges));
}

/// The pointer itself, and the pointer of each value within a group.
std::set<std::string> pointersIn(const QString& assignment) {
    const std::string pointer = assignment.section('=', 0, 0).toStdString();
    std::set<std::string> pointers{pointer};
    const auto value = nlohmann::json::parse(assignment.section('=', 1).toStdString(), nullptr, false);
    if (!findField(pointer) && value.is_structured()) {
        const nlohmann::json members = value.flatten();
        for (const auto& member : members.items())
            for (nlohmann::json::json_pointer inner(member.key()); !inner.empty(); inner.pop_back())
                pointers.insert(pointer + inner.to_string());
    }
    return pointers;
}

} // namespace

std::vector<Field> fieldsSetBy(const Scenario& scenario, const QStringList& assignments) {
    std::set<std::string> pointers;
    for (const QString& assignment : assignments)
        pointers.merge(pointersIn(assignment));
    if (pointers.empty())
        return {};
    for (const OverridingChange& change : changesOverriding(scenario, ""))
        if (pointers.contains(change.valuePointer))
            pointers.insert(change.assignment.pointer);
    std::vector<Field> fields = fieldsOf(scenario.start);
    std::erase_if(fields, [&](const Field& field) { return !pointers.contains(field.pointer()); });
    return fields;
}

std::vector<std::string> idleNotes(const Scenario& scenario, const std::vector<Field>& fields) {
    const IdleSettings idle(scenario);
    std::vector<std::string> lines;
    for (const Field& field : fields) {
        std::string note = idle.noteOn(field);
        if (note.empty() && field.setting->timing == Timing::Event &&
            changesOverriding(scenario, field.pointer()).empty())
            note = "no effect: it counts only when a change raises it";
        if (!note.empty())
            lines.push_back(fmt::format("hotlab: in this scenario, {} has {}", field.pointer(), note));
    }
    return lines;
}

void noteIdleSettings(const Scenario& scenario, const QStringList& assignments) {
    for (const std::string& line : idleNotes(scenario, fieldsSetBy(scenario, assignments)))
        printToStderr(line);
}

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
