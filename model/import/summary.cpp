#include "model/import/summary.h"

#include "model/base/text.h"
#include "model/scenario/profile.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"
#include "model/wording/vocabulary.h"

#include <fmt/format.h>

namespace hotlab {

namespace {

std::string tableOfKeys(const Scenario& scenario) {
    constexpr std::size_t listedKeys = 10;
    const bool varies = variesOverTime(scenario.start);
    const auto line = [varies](const std::array<std::string, 4>& figures, const std::string& name) {
        return fmt::format("{:>14}{:>14}{}{}\n", figures[0], figures[1],
                           varies ? fmt::format("{:>14}{:>11}", figures[2], figures[3]) : "",
                           name.empty() ? "" : "  " + name);
    };
    const auto rate = [](double perS) { return fmt::format("{:.2f}", perS); };
    std::string text = line({"Reads/s", "Writes/s", "Peak/s", "Peak at"}, "");
    std::size_t keys = 0;
    for (const PreviewRow& row : previewRows(scenario)) {
        keys += row.isKey ? 1 : 0;
        const std::string name =
            (row.isKey ? cited(row.name) : row.name) + (row.salted ? ", salted once N is above 1" : "");
        if (keys <= listedKeys)
            text += line({rate(row.readsPerS), rate(row.writesPerS), rate(row.peakPerS), peakTimeOf(row)}, name);
    }
    return keys > listedKeys ? text + line({}, fmt::format("and {} more", keys - listedKeys)) : text;
}

} // namespace

std::string rowsSentence(const Measurement& measurement) {
    return fmt::format("Read as {}: {} {} counted, {} {}.", measurement.format, measurement.countedRows,
                       measurement.countedRows == 1 ? "row" : "rows", measurement.skippedRows,
                       measurement.skippedRows == 1 ? "was not a request" : "were not requests");
}

std::vector<PreviewRow> previewRows(const Scenario& scenario) {
    const Workload& workload = scenario.start.families.front().workload;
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
        const Workload& now = timeline.settings().families.front().workload;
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
    const Settings& settings = imported.scenario.start;
    std::string text = rowsSentence(measurement) + "\n\n" + tableOfKeys(imported.scenario);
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
