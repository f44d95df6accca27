#include "model/scenario/setting.h"

#include "model/base/input_error.h"
#include "model/base/suggestion.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <fmt/format.h>
#include <unordered_map>

namespace hotlab {
namespace {

constexpr std::string_view firstIndex = "/cluster/index";

/// Where a pointer starts with a list and a number, puts `standIn` in their place, and returns that number.
std::optional<std::size_t> takeEntry(std::string& pointer, std::string_view list, std::string_view standIn) {
    std::size_t number = 0;
    if (!pointer.starts_with(list))
        return std::nullopt;
    const auto [end, error] = std::from_chars(&pointer[list.size()], std::to_address(pointer.end()), number);
    if (error != std::errc{})
        return std::nullopt;
    pointer.replace(0, static_cast<std::size_t>(end - pointer.data()), standIn);
    return number;
}

/// Turns a pointer into that of its row in the table.
ListIndexes takeListIndexes(std::string& pointer) {
    ListIndexes at;
    if (const std::optional<std::size_t> more = takeEntry(pointer, "/more_families/", ""))
        at.family = 1 + *more;
    if (const std::optional<std::size_t> more = takeEntry(pointer, "/cluster/more_indexes/", firstIndex))
        at.index = 1 + *more;
    at.hotKey = takeEntry(pointer, "/workload/hot_keys/", "/workload/hot_keys/*").value_or(0);
    return at;
}

/// The rows are all of a hot key, all of an index, or all of neither.
void addEntries(std::vector<Field>& fields, std::span<const Setting> rows, const Settings& settings,
                std::size_t family) {
    std::size_t entries = rows.front().perIndex() ? settings.cluster.indexes.size() : 1;
    if (rows.front().perHotKey())
        entries = settings.families[family].workload.hotKeys.size();
    for (std::size_t entry = 0; entry < entries; ++entry)
        for (const Setting& row : rows)
            if (family == 0 || row.perFamily())
                fields.push_back({&row, {family, row.perHotKey() ? entry : 0, row.perIndex() ? entry : 0}});
}

} // namespace

bool Setting::perFamily() const {
    return pointer.starts_with("/mitigations/") ||
           (pointer.starts_with("/workload/") && pointer != "/workload/scale" && pointer != "/workload/start_hour");
}

bool Setting::perIndex() const {
    return pointer.starts_with(firstIndex);
}

Field Field::movedTo(ListIndexes other) const {
    return {setting,
            {setting->perFamily() ? other.family : 0, setting->perHotKey() ? other.hotKey : 0,
             setting->perIndex() ? other.index : 0}};
}

std::string Field::pointer() const {
    if (at.index > 0)
        return fmt::format("/cluster/more_indexes/{}{}", at.index - 1, setting->pointer.substr(firstIndex.size()));
    std::string own = boost::replace_first_copy(std::string(setting->pointer), "*", std::to_string(at.hotKey));
    return at.family > 0 ? fmt::format("/more_families/{}{}", at.family - 1, own) : own;
}

std::string workloadPointer(std::size_t family) {
    return family > 0 ? fmt::format("/more_families/{}/workload", family - 1) : "/workload";
}

bool Field::existsIn(const Settings& settings) const {
    return at.family < settings.families.size() && at.index < settings.cluster.indexes.size() &&
           (!setting->perHotKey() || at.hotKey < settings.families[at.family].workload.hotKeys.size());
}

void checkExists(const Field& field, const Settings& settings) {
    const auto refusal = [&](std::string_view what, std::string_view list, std::size_t count) {
        return InputError(field.pointer(),
                          fmt::format("there is no such {}; {} lists {}, counted from 0", what, list, count));
    };
    if (field.at.family >= settings.families.size())
        throw refusal("family", "/more_families", settings.families.size() - 1);
    if (field.at.index >= settings.cluster.indexes.size())
        throw refusal("index", "/cluster/more_indexes", settings.cluster.indexes.size() - 1);
    if (!field.existsIn(settings))
        throw refusal("hot key", settings.families.size() > 1 ? "its family" : "the scenario",
                      settings.families[field.at.family].workload.hotKeys.size());
}

std::string indexName(const Cluster& cluster, std::size_t index) {
    return cluster.indexes.size() > 1 ? fmt::format("index {}", index + 1) : "the index";
}

std::string Field::ownerIn(const Settings& settings) const {
    if (setting->perHotKey())
        return sourceAt(settings, at).name();
    if (setting->perFamily() && settings.families.size() > 1)
        return familyName(settings, at.family);
    return setting->perIndex() && settings.cluster.indexes.size() > 1 ? indexName(settings.cluster, at.index) : "";
}

Value Field::get(const Settings& settings) const {
    Value value = setting->binding.get(settings, at);
    if (setting->type() == Type::Choice)
        return std::string(setting->choices[static_cast<std::size_t>(std::get<double>(value))].name);
    return value;
}

void Field::set(Settings& settings, const Value& value) const {
    if (setting->type() != Type::Choice) {
        setting->binding.set(settings, at, value);
        return;
    }
    const auto chosen = std::ranges::find(setting->choices, std::get<std::string>(value), &Choice::name);
    setting->binding.set(settings, at, static_cast<double>(chosen - setting->choices.begin()));
}

std::optional<Field> findField(std::string_view pointer) {
    static const auto byPointer = [] {
        std::unordered_map<std::string_view, const Setting*> map;
        for (const Setting& setting : settingsTable())
            map.emplace(setting.pointer, &setting);
        return map;
    }();
    std::string pattern(pointer);
    const ListIndexes at = takeListIndexes(pattern);
    const auto found = byPointer.find(pattern);
    if (found == byPointer.end())
        return std::nullopt;
    const Field field = Field{found->second}.movedTo(at);
    return field.pointer() == pointer ? std::optional(field) : std::nullopt;
}

Field fieldAt(std::string_view pointer) {
    if (const std::optional<Field> field = findField(pointer))
        return *field;
    std::string pattern(pointer);
    const ListIndexes at = takeListIndexes(pattern);
    if (const std::optional<Field> own = at.family > 0 ? findField(pattern) : std::nullopt;
        own && !own->setting->perFamily())
        throw InputError(pointer, "belongs to the whole run, and not to one family; set " + pattern);
    std::vector<std::string> known;
    for (const Setting& setting : settingsTable())
        known.push_back(Field{&setting}.movedTo(at).pointer());
    throw InputError(pointer.substr(0, 100), unknownField(pointer, known));
}

std::vector<Field> fieldsOf(const Settings& settings) {
    std::vector<Field> fields;
    const std::span<const Setting> table = settingsTable();
    for (std::size_t family = 0; family < settings.families.size(); ++family)
        // The rows of a hot key stand together, and so do those of an index.
        for (auto first = table.begin(); first != table.end();) {
            const auto end = std::find_if(first, table.end(), [&](const Setting& row) {
                return row.perHotKey() != first->perHotKey() || row.perIndex() != first->perIndex();
            });
            addEntries(fields, {first, end}, settings, family);
            first = end;
        }
    return fields;
}

} // namespace hotlab
