#include "model/import/summary.h"

#include "model/base/text.h"
#include "model/wording/vocabulary.h"

#include <fmt/format.h>

namespace hotlab {

std::string rowsSentence(const Measurement& measurement) {
    return fmt::format("Read as {}: {} {} counted, {} {}.", measurement.format, measurement.countedRows,
                       measurement.countedRows == 1 ? "row" : "rows", measurement.skippedRows,
                       measurement.skippedRows == 1 ? "was not a request" : "were not requests");
}

std::vector<PreviewRow> previewRows(const Workload& workload) {
    std::vector<PreviewRow> rows{{"All keys", workload.readsPerS, workload.writesPerS}};
    if (workload.readsPerS + workload.writesPerS > 0)
        rows.push_back({fmt::format("Background: {}, skew {:g}", countOf(workload.keys, "key", "keys"), workload.skew),
                        workload.readsPerS, workload.writesPerS});
    for (const HotKey& key : workload.hotKeys) {
        rows.front().readsPerS += key.readsPerS;
        rows.front().writesPerS += key.writesPerS;
        rows.push_back({printable(key.key), key.readsPerS, key.writesPerS, true, key.salted});
    }
    return rows;
}

std::string importSummary(const Measurement& measurement, const Imported& imported) {
    constexpr std::size_t listedKeys = 10;
    const Settings& settings = imported.scenario.start;
    std::string text = fmt::format("{}\n\n{:>14}{:>14}\n", rowsSentence(measurement), "Reads/s", "Writes/s");
    std::size_t keys = 0;
    for (const PreviewRow& row : previewRows(settings.workload)) {
        keys += row.isKey ? 1 : 0;
        if (keys <= listedKeys)
            text += fmt::format("{:>14.2f}{:>14.2f}  {}{}\n", row.readsPerS, row.writesPerS,
                                row.isKey ? cited(row.name) : row.name, row.salted ? ", salted once N is above 1" : "");
    }
    if (keys > listedKeys)
        text += fmt::format("{:30}and {} more\n", "", keys - listedKeys);

    text += "\nThe cluster; change it with --set POINTER=VALUE:\n";
    for (const Field& field : decidingFields(settings)) {
        const Value value = field.get(settings);
        const bool isChoice = field.setting->type() == Type::Choice;
        const bool isDefault = value == field.get(Settings{});
        text += fmt::format("  {:<28}{}{}\n", field.pointer(),
                            isChoice ? std::get<std::string>(value) : field.setting->format(value),
                            isDefault ? " (the default)" : "");
    }
    text += imported.notes.empty() ? "" : "\nAssumed:\n";
    for (const std::string& note : imported.notes)
        text += "  - " + note + "\n";
    return text;
}

} // namespace hotlab
