#include "model/import/imported_scenario.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/base/zipf.h"
#include "model/file/scenario_file.h"
#include "model/results/inspect.h"
#include "model/systems/dynamodb/sizing.h"
#include "model/systems/validation.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

using Notes = std::vector<std::string>;

/// Salting makes every read of a key ask N names, so a key is salted only from this share of one shard's limit.
constexpr double saltedFromLoad = 0.5;

/// What an amount is divided by to give requests a second.
double divisorOf(const Measurement& measurement, const Answers& answers, const Settings& settings, Notes& notes) {
    if (measurement.measure == Measure::Rates)
        return 1;
    const double periodS = answers.periodS.value_or(measurement.periodS.value_or(1));
    notes.push_back(fmt::format("Rates are averages over {}, {}; a shorter peak does not show.",
                                formatDuration(periodS),
                                answers.periodS ? "as given" : "from the first request to the last"));
    if (measurement.measure == Measure::Counts)
        return periodS;
    const double share = answers.writeShare.value_or(0);
    const int bytes = settings.workload.itemBytes;
    const double units =
        share * 3 * dynamo::writeUnits(bytes) + (1 - share) * dynamo::readUnits(bytes, settings.cluster.strongReads);
    notes.push_back(fmt::format("The report counts 3 x write units + read units, which is {:.3g} a request for items "
                                "of {} and {} reads.",
                                units, formatQuantity(bytes, Unit::Bytes),
                                settings.cluster.strongReads ? "strong" : "eventual"));
    return periodS * units;
}

/// A quotient's further digits say nothing, and would not fit the window's fields.
double toFiveDigits(double value) {
    return parseQuantity(fmt::format("{:.5g}", value), Unit::None).value_or(value);
}

void noteAnswers(const Measurement& measurement, const Answers& answers, Notes& notes) {
    const std::vector<ImportQuestion> questions = questionsAbout(measurement, answers);
    const auto& [period, writeShare, throttled] = importTopics();
    const auto isAsked = [&](const ImportTopic& topic) {
        return std::ranges::count(questions, &topic, &ImportQuestion::topic) > 0;
    };
    if (answers.periodS && !isAsked(period))
        notes.emplace_back("The period is not used: the file has rates.");
    if (answers.writeShare)
        notes.push_back(isAsked(writeShare)
                            ? fmt::format("Writes are {} of every key's requests.", formatPercent(*answers.writeShare))
                            : "The write share is not used: the file tells reads from writes.");
    if (measurement.measure != Measure::DynamoUnits)
        return;
    notes.push_back(fmt::format("Throttled requests are not in the report, so {} may want more than it shows.",
                                answers.throttledPerS ? "any other key" : "a key"));
    const auto capped = std::count_if(measurement.busiest.begin() + 1, measurement.busiest.end(), [&](const auto& key) {
        return isNearCeiling(key.amount.total() / answers.periodS.value_or(1));
    });
    if (capped > 0)
        notes.push_back(fmt::format("Other keys are at a partition's ceiling too, from {} down; there are {}. Raise "
                                    "their rates by what they had throttled.",
                                    cited(measurement.busiest[1].key), capped));
}

void addThrottled(HotKey& busiest, double throttledPerS, Notes& notes) {
    const double servedPerS = busiest.readsPerS + busiest.writesPerS;
    if (throttledPerS == 0 || servedPerS == 0)
        return;
    busiest.readsPerS += throttledPerS * busiest.readsPerS / servedPerS;
    busiest.writesPerS += throttledPerS * busiest.writesPerS / servedPerS;
    notes.push_back(fmt::format("{} throttled requests a second are added to {}, in its mix of reads and writes.",
                                formatCount(throttledPerS), cited(busiest.key)));
}

double loadAlone(const HotKey& key, const Plan& plan) {
    const Tier& table = plan.table();
    const auto loadOf = [&](Op op, double perS) {
        return perS * std::max(plan.loadOfARequest({}, op), plan.operations.back()[op].lockS);
    };
    return table.loadOf({loadOf(Read, key.readsPerS), loadOf(Write, key.writesPerS)});
}

/// The heaviest key always is, so that the slider for N has an effect.
void chooseSalted(Settings& settings) {
    const Plan plan = compilePlan(settings);
    double heaviest = 0;
    for (const HotKey& key : settings.workload.hotKeys)
        heaviest = std::max(heaviest, loadAlone(key, plan));
    bool first = true;
    for (HotKey& key : settings.workload.hotKeys) {
        const double load = loadAlone(key, plan);
        key.salted = load >= saltedFromLoad || (first && load == heaviest);
        first = first && load != heaviest;
    }
}

void fitBackground(const OtherKeys& others, Workload& workload, Notes& notes) {
    if (others.amount.total() == 0)
        return;
    workload.keys = static_cast<int>(std::clamp<double>(others.keys, 1, limits::keys));
    workload.skew = fittedSkew(workload.keys, others.busiest / others.amount.total());
    notes.emplace_back("The background's skew is fitted so that its busiest key keeps its rate. Its keys get stand-in "
                       "names, key:1 and so on, and share one mix of reads and writes.");
    // Renaming the measured key would move it off its real shard, which matters more.
    const auto clash = std::ranges::find_if(workload.hotKeys,
                                            [&](const HotKey& key) { return backgroundRankOf(workload, key.key) > 0; });
    if (clash != workload.hotKeys.end())
        notes.push_back(fmt::format("{} is also a stand-in name. It keeps its own rates, and that background key lands "
                                    "beside it.",
                                    cited(clash->key)));
}

void expectAnswered(const Measurement& measurement, const Answers& answers) {
    std::vector<std::string> missing;
    for (const ImportQuestion& question : openQuestions(measurement, answers))
        missing.push_back(
            fmt::format("{}: give --{}, {}", question.why, question.topic->option, question.topic->meaning));
    if (!missing.empty())
        throw InputError(fmt::format("{}", fmt::join(missing, "; and ")));
}

} // namespace

// Ranks start again at 1 in the background, so the slope of the whole file would make a hot key that is not there.
double fittedSkew(int keys, double busiestShare) {
    constexpr double thousandths = 1000;
    int low = 0;
    for (int high = 3000; keys > 1 && low < high;) {
        const int middle = (low + high + 1) / 2;
        if (Zipf(keys, middle / thousandths).shareOf(1) <= busiestShare)
            low = middle;
        else
            high = middle - 1;
    }
    return low / thousandths;
}

Settings settingsToStartFrom(const Measurement& measurement, std::string_view sourceName) {
    Settings settings;
    settings.name = fmt::format("Keys from {}", cutUtf8(sourceName, 200));
    settings.cluster.kind = measurement.kind.value_or(settings.cluster.kind);
    settings.workload.data = measurement.data.value_or(settings.workload.data);
    for (const MeasuredKey& measured : measurement.busiest)
        settings.workload.hotKeys.push_back({.key = measured.key});
    return settings;
}

std::vector<Field> everyDecidingField() {
    std::vector<Field> fields;
    for (const char* pointer :
         {"/cluster/kind", "/cluster/shards", "/cluster/shard_ops_per_s", "/cluster/replicas", "/cluster/consistency",
          "/cluster/partitioner", "/cluster/billing", "/cluster/rcu", "/cluster/wcu", "/cluster/peak_read_units",
          "/cluster/peak_write_units", "/cluster/partitions", "/cluster/strong_reads", "/workload/item_bytes",
          "/workload/data"})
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
    Notes notes = measurement.notes;
    const double divisor = divisorOf(measurement, answers, settings, notes);
    noteAnswers(measurement, answers, notes);
    const double share = answers.writeShare.value_or(0);
    const auto perS = [&](double amount) { return divisor == 1 ? amount : toFiveDigits(amount / divisor); };
    const auto readsPerS = [&](const Amount& amount) { return perS(amount.reads + (1 - share) * amount.mixed); };
    const auto writesPerS = [&](const Amount& amount) { return perS(amount.writes + share * amount.mixed); };

    Workload& workload = settings.workload;
    workload.hotKeys.clear();
    for (const auto& [key, amount] : measurement.busiest)
        workload.hotKeys.push_back({.key = key, .readsPerS = readsPerS(amount), .writesPerS = writesPerS(amount)});
    addThrottled(workload.hotKeys.front(), answers.throttledPerS.value_or(0), notes);
    chooseSalted(settings);
    workload.readsPerS = readsPerS(measurement.others.amount);
    workload.writesPerS = writesPerS(measurement.others.amount);
    fitBackground(measurement.others, workload, notes);

    Scenario scenario{std::move(settings), {}};
    validate(scenario);
    return {std::move(scenario), std::move(notes)};
}

Imported importedWithOverrides(const Measurement& measurement, const Answers& answers, std::string_view sourceName,
                               std::span<const std::string> overrides) {
    const auto overridden = [&](const Scenario& scenario) { return readScenario(writeScenario(scenario), overrides); };
    // First for what the rates depend on, such as the item size; then for the rates themselves.
    const Scenario start = overridden({settingsToStartFrom(measurement, sourceName), {}});
    Imported imported = importedScenario(measurement, answers, start.start);
    imported.scenario = overridden(imported.scenario);
    return imported;
}

} // namespace hotlab
