#include "tests/fuzz/targets.h"

#include "model/base/input_error.h"
#include "model/import/summary.h"
#include "model/lesson/figures.h"
#include "model/lesson/marking.h"
#include "model/lesson/walk.h"
#include "model/systems/validation.h"
#include "tests/fuzz/invariants.h"

#include <array>
#include <cmath>
#include <utility>

namespace hotlab::test {
namespace {

/// Nothing where the input is refused.
template <typename Read>
auto unlessRefused(const Read& read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const InputError& error) {
        demand(!std::string_view(error.what()).empty(), "a refusal gives no reason");
        return std::nullopt;
    }
}

/// Takes the first byte; 0 once there is none.
std::size_t takeByte(std::string_view& input) {
    if (input.empty())
        return 0;
    const auto byte = static_cast<unsigned char>(input.front());
    input.remove_prefix(1);
    return byte;
}

void fuzzScenario(std::string_view input) {
    if (const auto scenario = unlessRefused([&] { return readScenario(input); })) {
        demandRoundTrip(*scenario);
        demandSoundRun(*scenario);
    }
}

void fuzzLesson(std::string_view input) {
    const auto scenario = unlessRefused([&] { return readScenario(input); });
    if (!scenario || !scenario->lesson)
        return;
    demandRoundTrip(*scenario);
    LessonWalk walk(scenario->lesson);
    for (std::size_t page = 0; page < walk.pages().size(); ++page) {
        walk.goTo(page);
        validate(walk.scenario());
        validate(withValues(walk.scenario(), walk.page().solution, walk.page()));
        const Span span = walk.span();
        demand(0 <= span.fromS && span.fromS < span.toS && span.toS <= walk.scenario().start.durationS,
               "a page's span is not inside its run");
        for (const Field& control : controlsOf(walk.page()))
            demand(control.existsIn(walk.scenario().start), "a page has a control for a key that is not there");
        withoutFigures(walk.page().text);
    }
}

/// Ranges are met at their ends, and crossed in even ratios.
Value valueFromByte(const Setting& setting, std::size_t byte) {
    const double least = std::max(setting.range.min, 1e-3);
    const double share = std::clamp((static_cast<double>(byte) - 32) / 208, 0.0, 1.0);
    const double number =
        byte < 16 ? 0 : std::min(least * std::pow(setting.range.max / least, share), setting.range.max);
    switch (setting.type()) {
    case Type::Flag:
        return byte % 2 == 1;
    case Type::Whole:
        return std::round(number);
    case Type::Number:
        return number;
    case Type::Choice:
        return std::string(setting.choices[byte % setting.choices.size()].name);
    case Type::Numbers:
        return std::vector{number, static_cast<double>(byte % 2)};
    case Type::Texts:
        return std::vector<std::string>(byte % 3, std::to_string(byte));
    case Type::Text:
        break;
    }
    return std::string(byte % 4, static_cast<char>(' ' + byte % 95));
}

/// A byte for the kind, then three for each edit: the field, its value, and when. Mutated JSON seldom gets as far as
/// the engine; this nearly always does.
void fuzzSettings(std::string_view input) {
    static const Scenario plain =
        readScenario(R"({"duration_s": 4, "workload": {"reads_per_s": 900, "writes_per_s": 700,
        "keys": 50, "hot_keys": [{"key": "a", "reads_per_s": 9000, "writes_per_s": 6000}, {"key": "b"}]},
        "cluster": {"shards": 4}})");
    static const std::vector<Field> fields = fieldsOf(plain.start);
    Scenario scenario = plain;
    const Field kind = fieldAt("/cluster/kind");
    kind.set(scenario.start, valueFromByte(*kind.setting, takeByte(input)));
    while (!input.empty()) {
        const Field& field = fields[takeByte(input) % fields.size()];
        const Value value = valueFromByte(*field.setting, takeByte(input));
        const std::size_t when = takeByte(input);
        if (!field.setting->accepts(value))
            continue;
        if (when < 192)
            field.set(scenario.start, value);
        else
            scenario.changes.push_back(
                {static_cast<double>(when % 16) / 4, when < 224 ? 0.0 : 1.0, {{field.pointer(), value}}});
    }
    if (unlessRefused([&] { return validate(scenario), true; }))
        demandSoundRun(scenario);
}

TextSource inPieces(std::string_view input, std::size_t pieceBytes) {
    return [input, pieceBytes]() mutable {
        std::string piece(input.substr(0, pieceBytes));
        input.remove_prefix(piece.size());
        return piece;
    };
}

/// The input's length picks the answers and the cluster.
std::optional<Scenario> importedAnyhow(const Measurement& measurement, Answers answers, std::size_t pick) {
    for (auto open = openQuestions(measurement, answers); !open.empty(); open = openQuestions(measurement, answers)) {
        const ImportTopic& topic = *open.front().topic;
        topic.answer(answers, topic.choices.empty() ? "0.25" : topic.choices[pick % 2].name);
    }
    const std::array<std::vector<std::string>, 5> clusters{
        {{}, {}, {}, {"/cluster/shards=6", "/cluster/replicas=3"}, {"/cluster/kind=dynamodb"}}};
    return unlessRefused([&] {
        const Imported imported = importedWithOverrides(measurement, answers, clusters.at(pick % clusters.size()));
        importSummary(measurement, imported);
        return imported.scenario;
    });
}

/// Clocks change by an hour every 2^22 seconds, in every zone.
ZoneOffset restlessZone(const std::string& /*name*/) {
    return [](std::int64_t timeS) { return (timeS >> 22 & 1) == 0 ? 0 : 3600; };
}

/// The input's length picks them.
ReadOptions optionsFor(std::size_t pick) {
    ReadOptions options{.zones = restlessZone};
    if (pick % 7 == 0)
        options.columns = {"2", {}, {}, {}, {}, "1"};
    if (pick % 11 == 0)
        options.candidates = {"1", "2+hour"};
    if (pick % 3 == 0)
        options.answers.zone = "any";
    if (pick % 13 == 0)
        options.answers.values = "counters";
    if (pick % 4 == 1)
        options.answers.plan = planOf(readScenario(R"({"workload": {"hot_keys": [{"key": "a"}, {"key": "acme"}]},
            "mitigations": {"salt": {"n": 3, "top_keys": 1}, "bucket": {"size_s": 60}}})"));
    return options;
}

void fuzzImport(std::string_view input) {
    // The readers are promised UTF-8, which Qt makes of a file's bytes.
    const std::string text = asUtf8(input);
    const ReadOptions options = optionsFor(text.size());
    const auto importOf = [&](std::size_t pieceBytes) -> std::optional<Scenario> {
        ReadSpec spec;
        // A form feed starts a second file.
        const std::string_view first = std::string_view(text).substr(0, text.find('\f'));
        std::vector<NamedText> texts{{"a", inPieces(first, pieceBytes)}};
        if (first.size() < text.size())
            texts.push_back({"b", inPieces(std::string_view(text).substr(first.size() + 1), pieceBytes)});
        std::optional<Measurement> measurement =
            unlessRefused([&] { return readMeasurements(texts, options, spec).back(); });
        explainedOptions(spec, options, measurement ? &*measurement : nullptr);
        if (const auto cluster =
                measurement ? std::nullopt : unlessRefused([&] { return readCluster(inPieces(text, pieceBytes)); })) {
            measurement = readMeasurements({{"a", inPieces("key,writes/s\na,5\n", pieceBytes)}}, {}, spec).front();
            measurement->cluster = cluster;
        }
        return measurement ? importedAnyhow(*measurement, options.answers, text.size()) : std::nullopt;
    };
    const std::optional<Scenario> scenario = importOf(text.size());
    demand(scenario == importOf(7), "the result depends on where the pieces end");
    // A few keys show what a hundred would, in far less time.
    if (scenario && hotKeyCount(scenario->start) <= 8)
        demandRoundTrip(*scenario);
}

void fuzzHandIn(std::string_view input) {
    static const SharedLesson lesson = readScenario(R"({"name": "A", "duration_s": 2, "lesson": {"story": "S",
        "question": {"text": "Q", "answers": [{"text": "No"}, {"text": "Yes", "right": true}]},
        "steps": [{"text": "T", "controls": ["/mitigations/cache/ttl_s", "/mitigations/flush/interval_s"],
                   "goals": [{"text": "G", "claims": {"/load/max": [0, 1]}}]}]}})")
                                           .lesson;
    const auto handIn = unlessRefused([&] { return readHandIn(input); });
    if (!handIn)
        return;
    demand(writeHandIn(readHandIn(writeHandIn(*handIn))) == writeHandIn(*handIn), "a hand-in changes when it is saved");
    const std::vector<Mark> marks = marksOf({{"a", *handIn}}, {{lesson}, {}});
    demand(marks.size() >= 2 && std::ranges::none_of(marks, &std::string::empty, &Mark::why), "a page has no mark");
}

/// The text goes into every exact-value field, and into the import's questions.
void fuzzValue(std::string_view input) {
    const std::string text = asUtf8(input);
    for (const Setting& setting : settingsTable()) {
        const auto value = unlessRefused([&] { return setting.parse(text); });
        if (!value)
            continue;
        demand(setting.accepts(*value), std::string(setting.pointer) + " took a value that it does not allow");
        const Value again = setting.parse(setting.format(*value));
        const bool same = setting.isNumber() ? std::abs(std::get<double>(again) - std::get<double>(*value)) <=
                                                   1e-11 * std::abs(std::get<double>(*value)) + 1e-300
                                             : again == *value;
        demand(same, std::string(setting.pointer) + " does not read what it shows: " + setting.format(*value));
    }
    for (const ImportTopic& topic : importTopics())
        if (Answers answers; unlessRefused([&] { return topic.answer(answers, text), true; }) && topic.choices.empty())
            demand(answers.*topic.number >= topic.range.min && answers.*topic.number <= topic.range.max,
                   "an answer is out of its range");
    if (const auto scenario = unlessRefused([&] { return readScenario("{}", std::array{text}); }))
        demandRoundTrip(*scenario);
}

} // namespace

std::span<const FuzzTarget> fuzzTargets() {
    static constexpr std::array<FuzzTarget, 6> all{{{"scenario", fuzzScenario, true},
                                                    {"lesson", fuzzLesson, true},
                                                    {"settings", fuzzSettings, false},
                                                    {"import", fuzzImport, false},
                                                    {"value", fuzzValue, false},
                                                    {"hand-in", fuzzHandIn, false}}};
    return all;
}

} // namespace hotlab::test
