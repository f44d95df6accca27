#include "model/import/imported_scenario.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/file/scenario_file.h"
#include "model/results/inspect.h"
#include "model/scenario/profile.h"
#include "model/systems/system.h"
#include "model/systems/validation.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

/// Salting makes every read of a key ask N names, so a key is salted only from this share of one shard's limit.
constexpr double saltedFromLoad = 0.5;

/// A quotient's further digits say nothing, and would not fit the window's fields.
double toDigits(double value, int digits) {
    return parseQuantity(fmt::format("{:.{}g}", value, digits), Unit::None).value_or(value);
}

void expectAnswered(const Measurement& measurement, const Answers& answers) {
    std::vector<std::string> missing;
    for (const auto& [topic, why, required] : openQuestions(measurement, answers))
        missing.push_back(fmt::format("{}: give --{}{}", why, topic->option,
                                      topic->choices.empty() ? fmt::format(", {}", topic->meaning)
                                                             : fmt::format(" {}", topic->example)));
    if (!missing.empty())
        throw InputError(fmt::format("{}", fmt::join(missing, "; and ")));
    if (const bool holdsRates = Interpretation(measurement, answers).holdsRates;
        answers.values && holdsRates != (answers.values == "per_s"))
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
        isDated ? fmt::format(" from {:%F %T}", fmt::gmtime(static_cast<std::time_t>(measurement.startS))) : "",
        formatDuration(measurement.stepS)));
    if (const double spanS = measurement.periodS.value_or(periodS); std::abs(periodS - spanS) > measurement.stepS)
        notes.push_back(fmt::format("The file's times span {}, and are stretched to the period that was given.",
                                    formatDuration(spanS)));
}

/// After the measured time, the rates are their averages.
Profile profileOfRates(const RateCurve& rates, const MeasuredTraffic& traffic, double periodS) {
    const PerOp<double> mean = traffic.meanOf(rates);
    if (mean == PerOp<double>{})
        return {};
    std::vector<ProfileStep> steps;
    double share = 0;
    for (std::size_t piece = 0; piece <= rates.size(); ++piece) {
        const auto times = [&](Op op) {
            const Op measured = mean[op] > 0 ? op : static_cast<Op>(1 - op);
            return piece < rates.size() ? toDigits(rates[piece][measured] / mean[measured], 4) : 1;
        };
        const ProfileStep step{std::min(std::round(share * periodS * 1e3) / 1e3, limits::longestS), times(Read),
                               times(Write)};
        if (!steps.empty() && steps.back().fromS == step.fromS)
            steps.pop_back();
        if (const ProfileStep before = steps.empty() ? ProfileStep() : steps.back();
            step.reads != before.reads || step.writes != before.writes)
            steps.push_back(step);
        share += piece < rates.size() ? traffic.pieces[piece] : 0;
    }
    return profileOf(std::move(steps));
}

/// The load that one key's peak would put on a shard with no other traffic.
double loadAlone(const RateCurve& rates, const Plan& plan) {
    const std::size_t background = plan.operations.size() - 1;
    const auto loadOf = [&](Op op, double perS) { return perS * plan.loadWithLock(background, op); };
    double most = 0;
    for (const PerOp<double>& perS : rates)
        most = std::max(most, plan.table().loadOf({loadOf(Read, perS[Read]), loadOf(Write, perS[Write])}));
    return most;
}

/// The heaviest key is always salted, so that the slider for N has an effect.
void chooseSalted(const MeasuredTraffic& traffic, Settings& settings) {
    const Plan plan = compilePlan(settings);
    std::vector<double> loads;
    loads.reserve(traffic.keys.size());
    for (const KeyTraffic& key : traffic.keys)
        loads.push_back(loadAlone(key.rates, plan));
    const auto heaviest = static_cast<std::size_t>(std::ranges::max_element(loads) - loads.begin());
    for (std::size_t key = 0; key < loads.size(); ++key)
        settings.families.front().workload.hotKeys[key].salted = key == heaviest || loads[key] >= saltedFromLoad;
}

Data dataToStartFrom(const Measurement& measurement, Kind kind) {
    const Data usual = templateOf(kind).start.families.front().workload.data;
    return systemOf(kind).isAStream ? usual : measurement.data.value_or(usual);
}

/// What the file tells of single keys holds unless the user has chosen the data.
void setData(const MeasuredTraffic& traffic, const Measurement& measurement, Settings& settings, ImportNotes& notes) {
    Workload& workload = settings.families.front().workload;
    if (workload.data != dataToStartFrom(measurement, settings.cluster.kind) ||
        systemOf(settings.cluster.kind).isAStream)
        return;
    for (std::size_t key = 0; key < traffic.keys.size(); ++key)
        if (const std::optional<Data> data = traffic.keys[key].data; data && data != workload.data)
            workload.hotKeys[key].data = static_cast<OwnData>(*data);
    const auto written = std::ranges::find_if(workload.hotKeys, [](const HotKey& key) { return key.writesPerS > 0; });
    if (written == workload.hotKeys.end())
        return;
    const auto number = static_cast<std::size_t>(written - workload.hotKeys.begin());
    const MeasuredKey& measured = measurement.busiest[number];
    const Data writtenData = sourceAt(settings, number).data();
    if (writtenData == Data::Counter && !measured.data)
        notes.emplace_back("The file does not say what the writes do. They are taken as increments of a counter, which "
                           "may be merged; if they are puts, set /workload/data=item.");
    else if (writtenData == Data::Item)
        notes.push_back(fmt::format("The writes of {} are not increments, so it is one item that can be neither merged "
                                    "nor split. If it holds many items, set /workload/data to log or collection.",
                                    cited(written->key)));
}

void setBackgroundKeys(const MeasuredTraffic& traffic, Workload& workload, ImportNotes& notes) {
    if (!traffic.hasBackground())
        return;
    traffic.shapeBackground(workload);
    notes.emplace_back(
        traffic.busiestShare == 0
            ? "The background is spread evenly over many keys, since the file names none of them."
            : "The background's skew is fitted so that its busiest key keeps its rate. Its keys get stand-in "
              "names, key:1 and so on, and share one mix of reads and writes.");
    // Renaming the measured key would move it off its real shard, which matters more.
    const auto clash = std::ranges::find_if(workload.hotKeys,
                                            [&](const HotKey& key) { return backgroundRankOf(workload, key.key) > 0; });
    if (clash != workload.hotKeys.end())
        notes.push_back(fmt::format("{} is also the stand-in name of a background key. The measured key keeps its own "
                                    "rates, and both land on the same shard.",
                                    cited(clash->key)));
}

void setRates(const MeasuredTraffic& traffic, const Interpretation& interpretation, Workload& workload) {
    const auto set = [&](const RateCurve& rates, auto& keyOrAll) {
        const PerOp<double> mean = traffic.meanOf(rates);
        // Rates that the file gives as they are keep their digits.
        const int digits = interpretation.periodS ? 5 : 12;
        keyOrAll.readsPerS = toDigits(mean[Read], digits);
        keyOrAll.writesPerS = toDigits(mean[Write], digits);
        keyOrAll.profile = profileOfRates(rates, traffic, interpretation.periodS.value_or(1));
    };
    workload.hotKeys.clear();
    for (const KeyTraffic& key : traffic.keys)
        set(key.rates, workload.hotKeys.emplace_back(HotKey{.key = key.key}));
    set(traffic.background, workload);
}

} // namespace

std::optional<Kind> kindOf(const Measurement& measurement) {
    return measurement.cluster ? measurement.cluster->kind : measurement.kind;
}

Settings settingsToStartFrom(const Measurement& measurement, const Answers& answers, Kind kind) {
    Settings settings = templateOf(kind).start;
    settings.name = fmt::format("Keys from {}", cutUtf8(measurement.source, 200));
    Workload& workload = settings.families.front().workload;
    workload.readsPerS = workload.writesPerS = 0;
    workload.data = dataToStartFrom(measurement, kind);
    workload.hotKeys.clear();
    for (const MeasuredKey& measured : measurement.busiest)
        workload.hotKeys.push_back({.key = measured.key});
    if (measurement.isOfOneNode && kind == measurement.kind)
        settings.cluster.shards = settings.cluster.replicas = 1;
    if (Interpretation(measurement, answers).numbersPartitions) {
        fieldAt(systemOf(kind).words.sizePointer).set(settings, static_cast<double>(measurement.partitions));
        settings.cluster.replicas = 1;
    }
    if (measurement.cluster && kind == measurement.cluster->kind)
        for (const auto& [pointer, value] : measurement.cluster->set)
            fieldAt(pointer).set(settings, value);
    return settings;
}

std::vector<Field> everyDecidingField() {
    std::vector<Field> fields;
    for (const char* pointer :
         {"/cluster/kind", "/cluster/shards", "/cluster/shard_ops_per_s", "/cluster/replicas", "/cluster/consistency",
          "/cluster/partitioner", "/cluster/consumers", "/cluster/pool", "/cluster/billing", "/cluster/rcu",
          "/cluster/wcu", "/cluster/peak_read_units", "/cluster/peak_write_units", "/cluster/partitions",
          "/cluster/strong_reads", "/workload/item_bytes", "/workload/data"})
        fields.push_back(fieldAt(pointer));
    return fields;
}

std::vector<Field> decidingFields(const Settings& settings) {
    const std::string_view ofOtherBilling = settings.cluster.billing == Billing::Provisioned
                                                ? "/cluster/peak_read_units /cluster/peak_write_units"
                                                : "/cluster/rcu /cluster/wcu";
    std::vector<Field> fields = everyDecidingField();
    std::erase_if(fields, [&](const Field& field) {
        return !field.setting->appliesTo(settings) || isAmong(field.setting->pointer, ofOtherBilling);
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
    if (interpretation.numbersPartitions)
        placeOnPartitions(traffic, settings, notes);
    if (measurement.isOfOneNode && kind == measurement.kind)
        keepOnOneNode(traffic, settings, notes);
    else if (measurement.isOfOneNode)
        notes.emplace_back("The capture shows one node of another system. Its keys are spread over this cluster, and "
                           "the other nodes' traffic is missing.");
    if (systemOf(kind).warmUnitsForAShard > 0 && !interpretation.countsThrottles)
        sizeServedTable(traffic, measurement, settings, notes);
    addThrottled(traffic, measurement, answers, settings, notes);

    setRates(traffic, interpretation, settings.families.front().workload);
    setBackgroundKeys(traffic, settings.families.front().workload, notes);
    setData(traffic, measurement, settings, notes);
    chooseSalted(traffic, settings);
    if (measurement.stepS > 0)
        settings.durationS = std::max(settings.durationS, std::ceil(interpretation.periodS.value_or(0)));

    Scenario scenario{std::move(settings), {}};
    validate(scenario);
    return {std::move(scenario), std::move(notes)};
}

Imported importedWithOverrides(const Measurement& measurement, const Answers& answers,
                               std::span<const std::string> overrides) {
    const auto overridden = [&](const Scenario& scenario) {
        return overrides.empty() ? scenario : readScenario(writeScenario(scenario), overrides);
    };
    const auto startFrom = [&](Kind kind) {
        return overridden({settingsToStartFrom(measurement, answers, kind), {}}).start;
    };
    // First for the kind; then for what the rates depend on, such as the item size; then for the rates themselves.
    const Kind kind = startFrom(kindOf(measurement).value_or(Cluster().kind)).cluster.kind;
    Imported imported = importedScenario(measurement, answers, startFrom(kind));
    if (std::ranges::any_of(overrides, [](const std::string& one) { return one.starts_with("/workload/data="); }))
        for (HotKey& key : imported.scenario.start.families.front().workload.hotKeys)
            key.data = OwnData::AsWorkload;
    imported.scenario = overridden(imported.scenario);
    return imported;
}

} // namespace hotlab
