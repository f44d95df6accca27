#include "model/import/imported_scenario.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/file/scenario_file.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"
#include "model/systems/validation.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

void expectAnswered(const Measurement& measurement, const Answers& answers) {
    std::vector<std::string> missing;
    for (const auto& [topic, why, required] : openQuestions(measurement, answers))
        missing.push_back(fmt::format("{}: give --{}{}", why, topic->option,
                                      topic->choices.empty() ? fmt::format(", {}", topic->meaning)
                                                             : fmt::format(" {}", topic->example)));
    if (!missing.empty())
        throw InputError(fmt::format("{}", fmt::join(missing, "; and ")));
    if (const bool holdsRates = Interpretation(measurement, answers).holdsRates;
        answers.values && holdsRates != (answers.values != "counts"))
        throw InputError(
            "--values", holdsRates ? "the file says that its numbers are rates"
                                   : "the file's numbers can only be counts, since they do not come at even intervals");
}

void noteAnswers(const Measurement& measurement, const Answers& answers, ImportNotes& notes) {
    const std::vector<ImportQuestion> questions = questionsAbout(measurement, answers);
    for (const ImportTopic& topic : importTopics()) {
        const auto asked = std::ranges::find(questions, &topic, &ImportQuestion::topic);
        // A heading such as "reads" beside a period leaves little doubt.
        const bool isPlain = topic.word == &Answers::values && measurement.measure == Measure::Counts;
        if (asked == questions.end() && topic.isAnswered(answers))
            notes.push_back(fmt::format("--{} is not used: this file does not need it.", topic.option));
        else if (asked != questions.end() && !topic.isAnswered(answers) && !topic.choices.empty() && !isPlain)
            notes.push_back(fmt::format("{}. If that is wrong, give --{}.", capitalized(asked->why), topic.option));
        else if (topic.number == &Answers::writeShare && answers.writeShare)
            notes.push_back(fmt::format("Writes are {} of every key's requests.", formatPercent(*answers.writeShare)));
    }
}

void noteTime(const Measurement& measurement, const Interpretation& interpretation, ImportNotes& notes) {
    if (!interpretation.periodS)
        return;
    const double periodS = *interpretation.periodS;
    if (measurement.stepS == 0) {
        notes.push_back(
            fmt::format("Rates are averages over {}; a shorter peak does not show.", formatDuration(periodS)));
        return;
    }
    constexpr double year2000S = 946'684'800;
    constexpr double year2200S = 7'258'118'400;
    const bool isDated = measurement.startS > year2000S && measurement.startS < year2200S;
    notes.push_back(fmt::format(
        "The run follows {} of traffic{}, in steps of {}. A spike that is shorter than a step is flattened, and so is "
        "one small enough to be random noise.",
        formatDuration(periodS),
        isDated ? fmt::format(" from {:%F %T}{}", fmt::gmtime(static_cast<std::time_t>(measurement.startS)),
                              measurement.startIsUtc ? " UTC" : "")
                : "",
        formatDuration(measurement.stepS)));
    if (const double spanS = measurement.periodS.value_or(periodS); std::abs(periodS - spanS) > measurement.stepS)
        notes.push_back(fmt::format("The file's times span {}, and are stretched to the period that was given.",
                                    formatDuration(spanS)));
}

void noteBackground(const MeasuredTraffic& traffic, ImportNotes& notes) {
    const auto hasTraffic = [&](const FamilyTraffic& family) { return traffic.allPerS(family.background) > 0; };
    const auto family = std::ranges::find_if(traffic.families, hasTraffic);
    if (family == traffic.families.end())
        return;
    notes.push_back(family->busiestPerS == 0
                        ? "The background is spread evenly over many keys."
                        : fmt::format("Keys that do not stand out, or are too small to matter to a shard, are "
                                      "background. They get stand-in names such as {}, "
                                      "one mix of reads and writes, and a skew at which the busiest keeps its rate.",
                                      cited(family->family.workload.keyPrefix + "1")));
    if (traffic.keyPeriods > 1)
        notes.emplace_back("Each key is used for only an hour, a day or a month, but goes on at its average after the "
                           "log's end. To judge the log alone, give check --horizon 0.");
}

void placeMeasuredTraffic(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                          Settings& settings, ImportNotes& notes) {
    if (measurement.isOfOneNode && answers.plan)
        notes.emplace_back("A capture shows one node. Unless every node's capture is given, the others' traffic is "
                           "missing, and the salts there look unused.");
    else if (measurement.isOfOneNode && measurement.kind == settings.cluster.kind)
        keepOnOneNode(traffic, settings, notes);
    else if (measurement.isOfOneNode)
        notes.emplace_back("The capture shows one node of another system. Its keys are spread over this cluster, and "
                           "the other nodes' traffic is missing.");
    if (!answers.plan)
        spreadShortLivedKeys(traffic, notes);
    if (measurement.keyIsMonotonic)
        gatherMonotonicKeys(traffic, settings, notes);
}

void expectValid(const Scenario& scenario, const Measurement& measurement) {
    try {
        validate(scenario);
    } catch (const InputError& error) {
        if (!measurement.hasSizes() || std::string_view(error.what()).find("item_bytes") == std::string_view::npos)
            throw;
        throw InputError(
            fmt::format("{}. If the file's sizes are not those of single requests, give --bytes none", error.what()));
    }
}

} // namespace

std::optional<Kind> kindOf(const Measurement& measurement, const Answers& answers) {
    if (measurement.cluster)
        return measurement.cluster->kind;
    return answers.plan ? answers.plan->cluster.kind : measurement.kind;
}

std::shared_ptr<const Settings> planOf(const Scenario& scenario) {
    Settings plan = scenario.start;
    for (const std::size_t index : changesInOrder(scenario))
        for (const auto& [pointer, value] : scenario.changes[index].set)
            if (const Field field = fieldAt(pointer); field.setting->timing != Timing::Event)
                field.set(plan, value);
    return std::make_shared<const Settings>(std::move(plan));
}

Settings settingsToStartFrom(const Measurement& measurement, const Answers& answers, Kind kind) {
    Settings settings = templateOf(kind).start;
    if (answers.plan) {
        const double durationS = settings.durationS;
        settings = *answers.plan;
        std::tie(settings.cluster.kind, settings.durationS, settings.scale) = std::tuple{kind, durationS, 1.0};
    }
    settings.name = fmt::format("Keys from {}", cutUtf8(measurement.source, 200));
    for (Family& family : settings.families) {
        Workload& workload = family.workload;
        workload.readsPerS = workload.writesPerS = 0;
        workload.hotKeys.clear();
        workload.profile = {};
        workload.dailyShape = DailyShape::Flat;
    }
    if (measurement.isOfOneNode && kind == measurement.kind && !answers.plan)
        settings.cluster.shards = settings.cluster.replicas = 1;
    if (Interpretation(measurement, answers).keysArePartitions) {
        fieldAt(systemOf(kind).words.sizePointer).set(settings, static_cast<double>(measurement.partitions));
        settings.cluster.replicas = 1;
    }
    if (measurement.consumerLimit && answers.periodS && kind == measurement.kind)
        settings.cluster.shardOpsPerS =
            std::clamp(std::round(*measurement.consumerLimit / *answers.periodS), 1.0, limits::ratePerS);
    if (measurement.cluster && kind == measurement.cluster->kind)
        for (const auto& [pointer, value] : measurement.cluster->set) {
            const Field field = fieldAt(pointer);
            settings.cluster.indexes.resize(std::max(settings.cluster.indexes.size(), field.at.index + 1));
            field.set(settings, value);
        }
    return settings;
}

std::vector<Field> everyDecidingField() {
    std::vector<Field> fields;
    for (const char* pointer :
         {"/cluster/kind", "/cluster/shards", "/cluster/shard_ops_per_s", "/cluster/replicas", "/cluster/consistency",
          "/cluster/partitioner", "/cluster/consumers", "/cluster/pool", "/cluster/billing", "/cluster/rcu",
          "/cluster/wcu", "/cluster/peak_read_units", "/cluster/peak_write_units", "/cluster/partitions",
          "/cluster/strong_reads", "/workload/item_bytes"})
        fields.push_back(fieldAt(pointer));
    return fields;
}

std::vector<Field> decidingFields(const Settings& settings, const Measurement& measurement) {
    const std::string_view ofOtherBilling = settings.cluster.billing == Billing::Provisioned
                                                ? "/cluster/peak_read_units /cluster/peak_write_units"
                                                : "/cluster/rcu /cluster/wcu";
    std::vector<Field> fields = everyDecidingField();
    std::erase_if(fields, [&](const Field& field) {
        return !field.setting->appliesTo(settings) || isAmong(field.setting->pointer, ofOtherBilling) ||
               (field.setting->pointer == "/workload/item_bytes" && measurement.hasSizes());
    });
    return fields;
}

Imported importedScenario(const Measurement& measurement, const Answers& answers, Settings settings) {
    expectAnswered(measurement, answers);
    validate({settings, {}});
    const Interpretation interpretation(measurement, answers);
    const Kind kind = settings.cluster.kind;
    ImportNotes notes;
    noteTime(measurement, interpretation, notes);
    notes.insert(notes.end(), measurement.notes.begin(), measurement.notes.end());
    noteAnswers(measurement, answers, notes);
    if (measurement.cluster && kind == measurement.cluster->kind)
        notes.insert(notes.end(), measurement.cluster->notes.begin(), measurement.cluster->notes.end());
    else if (measurement.cluster)
        notes.emplace_back("The description of the cluster is not used: it describes another kind of system.");

    MeasuredTraffic traffic = servedTraffic(measurement, answers, settings, notes);
    formFamilies(traffic, measurement, answers, settings, notes);
    setSizes(traffic, settings.cluster);
    ImportNotes findings;
    if (answers.plan)
        followPlan(traffic, answers, settings, findings);
    if (interpretation.keysArePartitions)
        placeOnPartitions(traffic, settings, notes);
    chooseHotKeys(traffic, settings, answers.keepsAllKeys, notes);
    setSizes(traffic, settings.cluster);
    if (!answers.plan)
        chooseSalted(traffic, measurement, notes);
    nameBackgrounds(traffic);
    placeMeasuredTraffic(traffic, measurement, answers, settings, notes);
    if (systemOf(kind).warmUnitsForAShard > 0 && !interpretation.countsThrottles && !answers.plan)
        sizeServedTable(traffic, measurement, settings, notes);
    addThrottled(traffic, measurement, answers, settings, notes);
    noteBackground(traffic, notes);

    settings.families = traffic.scenarioFamilies();
    const double periodS = interpretation.periodS.value_or(0);
    if (measurement.stepS > 0)
        settings.durationS = std::max(settings.durationS, std::ceil(periodS));
    const double measuredS = measurement.stepS > 0 ? periodS : settings.durationS;
    std::vector<Change> changes = sizeChanges(traffic, settings.cluster, notes);
    Scenario scenario{std::move(settings), std::move(changes), {}, traffic.failedShares()};
    expectValid(scenario, measurement);
    const double failedShare = std::min(1.0, traffic.allPerS(traffic.failed) / traffic.allPerS(traffic.total()));
    return {std::move(scenario), std::move(notes), measuredS, failedShare, answers.plan, std::move(findings)};
}

Imported importedWithOverrides(Measurement measurement, Answers answers, std::span<const std::string> overrides) {
    const auto overridden = [](const Scenario& scenario, std::span<const std::string> given) {
        return given.empty() ? scenario : readScenario(writeScenario(scenario), given);
    };
    const auto sets = [&](std::string_view start) {
        return std::ranges::any_of(overrides, [&](const std::string& one) { return one.starts_with(start); });
    };
    // Those about single keys and families must wait until there are some. The others hold for every family.
    std::vector<std::string> early;
    std::ranges::copy_if(overrides, std::back_inserter(early), [](const std::string& one) {
        return !one.starts_with("/workload/hot_keys") && !one.starts_with("/more_families") &&
               !one.starts_with("/changes");
    });
    const auto startFrom = [&](Kind kind) {
        return overridden({settingsToStartFrom(measurement, answers, kind), {}}, early).start;
    };
    // First for the kind; then for what the rates depend on, such as the item size; then for the rates themselves.
    const Settings start = startFrom(startFrom(kindOf(measurement, answers).value_or(Cluster().kind)).cluster.kind);
    if (sets("/workload/data="))
        answers.dataOfEveryKey = start.families.front().workload.data;
    if (sets("/workload/item_bytes=")) {
        for (MeasuredKey& key : measurement.busiest)
            key.facts.sizes = {};
        for (PrefixGroup& group : measurement.groups)
            group.facts.sizes = {};
    }
    Imported imported = importedScenario(measurement, answers, start);
    imported.scenario = overridden(imported.scenario, overrides);
    return imported;
}

} // namespace hotlab
