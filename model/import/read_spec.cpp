#include "model/import/read_spec.h"

#include "model/base/text.h"

#include <algorithm>

namespace hotlab {

std::optional<RoleColumn> ColumnRoles::anyAmount() const {
    for (const ColumnRole role : {ReadsColumn, WritesColumn, CountColumn})
        if (of[role])
            return of[role];
    return series.empty() ? std::nullopt : std::optional(series.front());
}

bool ColumnRoles::uses(std::size_t column) const {
    const auto isIt = [column](const std::optional<RoleColumn>& its) { return its && its->index == column; };
    const auto isPart = [column](const KeyPart& part) {
        return part.of == KeyPart::Of::Column && part.column == column;
    };
    return isIt(date) || std::ranges::any_of(of, isIt) ||
           std::ranges::binary_search(series, column, {}, &RoleColumn::index) ||
           std::ranges::any_of(keys, [&](const KeyParts& parts) { return std::ranges::any_of(parts, isPart); });
}

std::string nameOfKey(const KeyParts& parts) {
    std::string name;
    for (const KeyPart& part : parts)
        name += (name.empty() ? "" : "+") + part.name;
    return name;
}

std::string ReadSpec::nameOf(std::size_t column) const {
    const std::string& name = names[column];
    const bool isPlain = !std::ranges::all_of(name, isDigit) && name.find('+') == std::string::npos &&
                         name == printable(name) && std::ranges::count(names, name) == 1;
    return isPlain ? name : std::to_string(column + 1);
}

ColumnChoices ReadSpec::columnChoices() const {
    ColumnChoices choices;
    if (!hasRows())
        return choices;
    for (std::size_t role = 0; role < ColumnRoleCount; ++role) {
        const std::optional<RoleColumn>& column = roles.of[role];
        choices[role] = column ? nameOf(column->index) : std::string(noColumn);
    }
    if (const std::optional<RoleColumn>& time = roles.of[TimeColumn]; time && roles.date)
        choices[TimeColumn] = nameOf(roles.date->index) + "+" + nameOf(time->index);
    if (!roles.series.empty())
        choices[KeyColumn] = eachColumn;
    else if (!roles.keys.empty() && !roles.keys.front().empty())
        choices[KeyColumn] = nameOfKey(roles.keys.front());
    for (const ColumnRole role : roles.toChoose)
        choices[role].reset();
    return choices;
}

Answers ReadSpec::withReading(Answers answers) const {
    if (holdsTraffic())
        answers.format = topicNamed("format").choices[static_cast<std::size_t>(format)].name;
    if (format != Format::Table)
        return answers;
    const auto cut = std::ranges::find_if(tableSeparators, [&](const TableLayout& one) {
        return one.separator == layout.separator && one.minSpaces == layout.minSpaces;
    });
    answers.separator = topicNamed("separator").choices[static_cast<std::size_t>(cut - tableSeparators.begin())].name;
    answers.header = layout.hasHeader ? std::to_string(layout.firstLine + 1) : std::string(noColumn);
    return answers;
}

} // namespace hotlab
