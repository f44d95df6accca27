#include "model/import/summary.h"

#include "model/base/text.h"
#include "model/scenario/profile.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"
#include "model/wording/vocabulary.h"

#include <fmt/format.h>

namespace hotlab {

std::string rowsSentence(const Measurement& measurement) {
    return fmt::format("Read as {}: {} {} counted, {} {}.", measurement.format, measurement.countedRows,
                       measurement.countedRows == 1 ? "row" : "rows", measurement.skippedRows,
                       measurement.skippedRows == 1 ? "was not a request" : "were not requests");
}

std::vector<PreviewRow> previewRows(const Scenario& scenario) {
    const Workload& workload = scenario.start.workload;
    std::vector<PreviewRow> rows{
        {"All keys", workload.readsPerS, workload.writesPerS},
        {fmt::format("Background: {}, skew {:g}", countOf(workload.keys, "key", "keys"), workload.skew),
         workload.readsPerS, workload.writesPerS}};
    for (const HotKey& key : workload.hotKeys) {
        rows.front().readsPerS += key.readsPerS;
        rows.front().writesPerS += key.writesPerS;
        rows.push_back({printable(key.key), key.readsPerS, key.writesPerS, true, key.salted});
    }
    Timeline timeline(scenario);
    for (double timeS = 0; timeS < scenario.start.durationS;) {
        timeline.advanceTo(timeS);
        const Workload& now = timeline.settings().workload;
        std::vector<double> perS(2, now.readsPerS + now.writesPerS);
        for (const HotKey& key : now.hotKeys) {
            perS.push_back(key.readsPerS + key.writesPerS);
            perS.front() += perS.back();
        }
        for (std::size_t row = 0; row < rows.size(); ++row)
            if (perS[row] > rows[row].peakPerS)
                std::tie(rows[row].peakPerS, rows[row].peakAtS) = std::pair{perS[row], timeS};
        timeS = timeline.nextEventS();
    }
    if (workload.readsPerS + workload.writesPerS == 0)
        rows.erase(rows.begin() + 1);
    return rows;
}

std::string peakTimeOf(const PreviewRow& row) {
    const auto seconds = static_cast<std::int64_t>(row.peakAtS);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string importSummary(const Measurement& measurement, const Imported& imported) {
    constexpr std::size_t listedKeys = 10;
    const Settings& settings = imported.scenario.start;
    const bool varies = variesOverTime(settings.workload);
    std::string text = fmt::format("{}\n\n{:>14}{:>14}{}\n", rowsSentence(measurement), "Reads/s", "Writes/s",
                                   varies ? fmt::format("{:>14}{:>11}", "Peak/s", "after") : "");
    std::size_t keys = 0;
    for (const PreviewRow& row : previewRows(imported.scenario)) {
        keys += row.isKey ? 1 : 0;
        if (keys <= listedKeys)
            text += fmt::format("{:>14.2f}{:>14.2f}{}  {}{}\n", row.readsPerS, row.writesPerS,
                                varies ? fmt::format("{:>14.2f}{:>11}", row.peakPerS, peakTimeOf(row)) : "",
                                row.isKey ? cited(row.name) : row.name, row.salted ? ", salted once N is above 1" : "");
    }
    if (keys > listedKeys)
        text += fmt::format("{:{}}and {} more\n", "", varies ? 55 : 30, keys - listedKeys);

    text += "\nThe cluster; change it with --set POINTER=VALUE:\n";
    for (const Field& field : decidingFields(settings)) {
        const Value value = field.get(settings);
        const bool isChoice = field.setting->type() == Type::Choice;
        const bool isDefault =
            value == field.get(templateOf(settings.cluster.kind).start) && field.pointer() != "/cluster/kind";
        text += fmt::format("  {:<28}{}{}\n", field.pointer(),
                            isChoice ? std::get<std::string>(value) : field.setting->format(value),
                            isDefault ? " (the template's)" : "");
    }
    text += imported.notes.empty() ? "" : "\nAssumed:\n";
    for (const std::string& note : imported.notes)
        text += "  - " + note + "\n";
    return text;
}

} // namespace hotlab
