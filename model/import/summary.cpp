#include "model/import/summary.h"

#include "model/base/text.h"
#include "model/results/series.h"
#include "model/results/simulate.h"
#include "model/scenario/profile.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"
#include "model/wording/judgement_words.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {

namespace {

std::string tableOfKeys(const Scenario& scenario, bool withSizes) {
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
        std::string name = row.isKey ? cited(row.name) : row.name;
        if (!row.data.empty())
            name +=
                fmt::format(" ({}{}{})", row.data, withSizes ? ", " + formatQuantity(row.itemBytes, Unit::Bytes) : "",
                            row.salted ? ", to salt" : "");
        if (keys <= listedKeys)
            text += line({rate(row.readsPerS), rate(row.writesPerS), rate(row.peakPerS), peakTimeOf(row)}, name);
    }
    return keys > listedKeys ? text + line({}, fmt::format("and {} more", keys - listedKeys)) : text;
}

std::string quotedForAShell(const std::string& text) {
    const bool isPlain =
        text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-./:@=") ==
        std::string::npos;
    return isPlain ? text : "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

Answers withAssumptions(Answers answers, const Measurement& measurement) {
    const Interpretation interpretation(measurement, answers);
    if (measurement.ratesOrCounts == Certainty::Assumed)
        answers.values = interpretation.holdsRates ? "per_s" : "counts";
    if (measurement.keysOrPartitions == Certainty::Assumed)
        answers.keysAre = interpretation.keysArePartitions ? "partitions" : "keys";
    return answers;
}

std::string listOfNotes(const ImportNotes& notes) {
    std::string text;
    for (const std::string& note : notes)
        text += "  - " + note + "\n";
    return text;
}

float fullestLevelOf(const Frame& frame) {
    float most = 0;
    for (const std::vector<ShardFrame>& tier : frame.tiers)
        for (const ShardFrame& shard : tier)
            most = std::max(most, shard.level.peak);
    return std::max(most, std::ranges::max(frame.gauges, {}, &Level::peak).peak);
}

} // namespace

std::string rowsSentence(const Measurement& measurement) {
    return fmt::format("Read as {}: {} {} counted, {} {}.", measurement.format, measurement.countedRows,
                       measurement.countedRows == 1 ? "row" : "rows", measurement.skippedRows,
                       measurement.skippedRows == 1 ? "was not a request" : "were not requests");
}

std::vector<PreviewRow> previewRows(const Scenario& scenario) {
    std::vector<PreviewRow> rows{{"All keys"}};
    for (const Source& source : sourcesOf(scenario.start)) {
        const Workload& workload = source.workload();
        const std::string name =
            source.isHot() ? source.name()
                           : fmt::format("Background {}: {}, skew {:g}", familyName(scenario.start, source.at.family),
                                         countOf(workload.keys, "key", "keys"), workload.skew);
        rows.push_back({printable(name), source.perS()[Read], source.perS()[Write], source.isHot(),
                        source.isHot() && source.isSalted(), 0, 0,
                        kindsOfData()[static_cast<std::size_t>(source.data())].name, source.itemBytes()});
        rows.front().readsPerS += source.perS()[Read];
        rows.front().writesPerS += source.perS()[Write];
    }
    Timeline timeline(scenario);
    for (double timeS = 0; timeS < scenario.start.durationS;) {
        timeline.advanceTo(timeS);
        std::vector<double> perS{0};
        for (const Source& source : sourcesOf(timeline.settings())) {
            perS.push_back(source.allPerS());
            perS.front() += perS.back();
        }
        for (std::size_t row = 0; row < rows.size(); ++row)
            if (perS[row] > rows[row].peakPerS)
                std::tie(rows[row].peakPerS, rows[row].peakAtS) = std::pair{perS[row], timeS};
        timeS = timeline.nextEventS();
    }
    std::erase_if(rows, [](const PreviewRow& row) { return !row.isKey && !row.data.empty() && row.peakPerS == 0; });
    std::stable_sort(rows.begin() + 1, rows.end(), [](const PreviewRow& a, const PreviewRow& b) {
        return a.isKey != b.isKey ? b.isKey : a.isKey && a.peakPerS > b.peakPerS;
    });
    return rows;
}

// A frame of a long run holds many of a profile's steps, of which the one with the most traffic is taken.
WorstMoment worstMomentOf(const Run& run) {
    const Span frame = std::ranges::max_element(run.frames, {}, fullestLevelOf)->span;

    WorstMoment worst;
    double mostPerS = -1;
    Timeline timeline(run.scenario);
    for (double fromS = frame.fromS; fromS < frame.toS;) {
        timeline.advanceTo(fromS);
        const double toS = std::min(timeline.nextEventS(), frame.toS);
        double allPerS = 0;
        for (const Source& source : sourcesOf(timeline.settings()))
            allPerS += source.allPerS();
        if (const std::vector<Source> keys = hotKeysOf(timeline.settings()); allPerS > mostPerS) {
            mostPerS = allPerS;
            worst = {(fromS + toS) / 2, keys.empty() ? ListIndexes() : std::ranges::max(keys, {}, &Source::allPerS).at};
        }
        fromS = toS;
    }
    return worst;
}

std::string failuresSentence(const Imported& imported, const Checkpoint& checkpoint) {
    if (!imported.scenario.measuredFailures)
        return {};
    const Span span{0, std::min(imported.measuredS, imported.scenario.start.durationS)};
    const std::shared_ptr<const Run> run =
        simulate(imported.scenario,
                 {.span = span, .checkpoint = checkpoint, .engine = EngineChoice::Fluid, .withLatency = false});
    const Series series = seriesOf(*run, false);
    double asked = 0;
    double failed = 0;
    double apart = 0; // frame by frame, so that failures at another time differ too
    double together = 0;
    for (std::size_t frame = 0; frame < series.timeS.size(); ++frame) {
        const double perS = series.askedPerS[Read][frame] + series.askedPerS[Write][frame];
        asked += perS;
        failed += perS * series.allFailedShare[frame];
        apart += std::abs(series.allFailedShare[frame] - series.measuredFailedShare[frame]);
        together += series.allFailedShare[frame] + series.measuredFailedShare[frame];
    }
    const double predicted = asked > 0 ? failed / asked : 0;
    const double measured = imported.failedShare;
    std::string text =
        fmt::format("Failed requests: {} measured, {} predicted.", formatPercent(measured), formatPercent(predicted));
    constexpr double notableShare = 1e-4;
    if (std::max(measured, predicted) < notableShare)
        return text;
    if (measured > 2 * predicted)
        return text + " These differ by much: the scenario misses a limit, or the failures had another cause. Check "
                      "the cluster, the key and the sizes before you trust a pass.";
    if (predicted > 2 * measured)
        return text + " These differ by much: the real cluster took more than this one does. Check its capacity, and "
                      "whether a cache or retries stand between the log and the store.";
    return apart > 0.6 * together ? text + " They come at different times, so they may have different causes." : text;
}

std::string rolloutSentence(const Scenario& scenario, const Checkpoint& checkpoint) {
    const Judgement judgement = judge(scenario, {}, checkpoint);
    return judgement.passes()
               ? "The rollout's load passes."
               : "The rollout fails. " + printable(wordsFor(judgement.incidents.front(), *judgement.run).text);
}

std::string explainedOptions(const ReadSpec& spec, const ReadOptions& options, const Measurement* measurement) {
    std::vector<std::string> words;
    const auto add = [&](std::string_view option, const std::string& value) {
        words.push_back(fmt::format("--{} {}", option, quotedForAShell(value)));
    };
    const Answers answers =
        spec.withReading(measurement != nullptr ? withAssumptions(options.answers, *measurement) : options.answers);
    const auto addAnswers = [&](std::span<const ImportTopic> topics) {
        for (const ImportTopic& topic : topics)
            if (topic.isAnswered(answers))
                add(topic.option, topic.number != nullptr ? fmt::format("{}", (answers.*topic.number).value_or(0))
                                                          : (answers.*topic.word).value_or(""));
    };
    addAnswers(readingTopics());
    const ColumnChoices columns = spec.roles.keys.empty() ? options.columns : spec.columnChoices();
    for (std::size_t role = 0; role < ColumnRoleCount; ++role)
        if (const std::optional<std::string>& column = columns[role];
            column && (role != KeyColumn || options.candidates.empty()))
            add(columnRoleWords[role].option, *column);
    addAnswers(importTopics());
    return fmt::format("{}", fmt::join(words, " "));
}

std::string peakTimeOf(const PreviewRow& row) {
    const auto seconds = static_cast<std::int64_t>(row.peakAtS);
    return fmt::format("+{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string importSummary(const Measurement& measurement, const Imported& imported) {
    std::string text = rowsSentence(measurement) + "\n\n" + tableOfKeys(imported.scenario, measurement.hasSizes());
    if (const std::string failures = failuresSentence(imported); !failures.empty())
        text += "\n" + failures + "\n";
    return text + "\n" + assumptionsText(measurement, imported);
}

std::string assumptionsText(const Measurement& measurement, const Imported& imported) {
    const Settings& settings = imported.scenario.start;
    const Settings origin = imported.plan ? *imported.plan : templateOf(settings.cluster.kind).start;
    const std::string_view ofOrigin = imported.plan ? " (the plan's)" : " (the template's)";
    std::string text;
    if (!imported.findings.empty())
        text += "Differences from the plan:\n" + listOfNotes(imported.findings) + "\n";
    text += "The cluster; change it with --set POINTER=VALUE:\n";
    for (const Field& field : decidingFields(settings, measurement)) {
        const Value value = field.get(settings);
        const bool isChoice = field.setting->type() == Type::Choice;
        const bool isUnchanged = value == field.get(origin) && field.pointer() != "/cluster/kind";
        text += fmt::format("  {:<28}{}{}\n", field.pointer(),
                            isChoice ? std::get<std::string>(value) : field.setting->format(value),
                            isUnchanged ? ofOrigin : "");
    }
    if (!imported.notes.empty())
        text += "\nAssumed:\n" + listOfNotes(imported.notes);
    if (std::ranges::any_of(sourcesOf(settings), [](const Source& source) { return source.data() == Data::Unknown; }))
        text += "\nTo say what the unknown data is, give --data counter, log, collection, item or exact, or --data "
                "PREFIX=KIND for one family.\n";
    return text;
}

} // namespace hotlab
