#include "app/commands/command.h"

#include "app/files/files.h"
#include "model/base/input_error.h"
#include "model/base/text.h"
#include "model/results/judge.h"
#include "model/results/scale_search.h"
#include "model/systems/validation.h"

#include <QDeadlineTimer>
#include <cerrno>
#include <cstdio>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <system_error>

namespace hotlab {

QString Invocation::required(const QString& option) const {
    if (options->value(option).isEmpty())
        throw InputError("--" + option.toStdString(), "this option is required");
    return options->value(option);
}

std::optional<double> Invocation::number(const QString& option, Unit unit) const {
    if (!options->isSet(option))
        return std::nullopt;
    const std::string text = options->value(option).toStdString();
    const std::optional<double> value = parseQuantity(text, unit);
    if (!value || *value < 0)
        throw InputError("--" + option.toStdString(), "must be a number, 0 or more, not " + cited(text));
    return value;
}

std::optional<double> Invocation::timeS(const QString& option) const {
    if (!options->isSet(option))
        return std::nullopt;
    const std::string text = options->value(option).toStdString();
    const std::optional<double> seconds = parseQuantity(text, Unit::Seconds);
    if (!seconds || *seconds < 0 || *seconds > scenario.start.durationS)
        throw InputError(source.toStdString() + ": --" + option.toStdString(),
                         "must be a time from 0 to the run's end at " +
                             formatQuantity(scenario.start.durationS, Unit::Seconds) + ", not " + cited(text));
    return seconds;
}

Span Invocation::span() const {
    const Span span{timeS("from").value_or(0), timeS("to").value_or(scenario.start.durationS)};
    if (span.fromS >= span.toS)
        throw InputError(source.toStdString() + ": --from",
                         fmt::format("must be before the span's end at {} s, not {} s", span.toS, span.fromS));
    return span;
}

EngineChoice Invocation::engine() const {
    const QString name = options->value("engine");
    const qsizetype index = QStringList{"auto", "fluid", "events"}.indexOf(name);
    if (index < 0)
        throw InputError("--engine", "must be auto, fluid or events, not " + cited(name.toStdString()));
    return static_cast<EngineChoice>(index);
}

Standard Invocation::standard() const {
    const std::optional<double> horizonS = number("horizon", Unit::Seconds);
    if (horizonS > limits::longestS)
        throw InputError("--horizon", "must be at most " + formatQuantity(limits::longestS, Unit::Seconds));
    return {.horizonS = horizonS, .allowLimited = options->isSet("allow-limited"), .engine = engine()};
}

Scenario Invocation::scaledScenario() const {
    Scenario scaled = withTrafficScaled(scenario, number("scale", Unit::None).value_or(1));
    try {
        if (options->isSet("scale"))
            validate(scaled);
    } catch (const InputError& error) {
        throw InputError("--scale", error.what());
    }
    return scaled;
}

void Invocation::refuseToReplaceInput(const QString& path) const {
    for (const QString& input : inputs)
        if (isSameFile(path, input))
            throw InputError(
                "--out",
                ("writing " + path + " would replace the input " + input + "; name another file").toStdString());
}

void Invocation::refuseUnlessForced(const QStringList& paths, const QString& why) const {
    if (!paths.isEmpty() && !options->isSet("force"))
        throw InputError(paths.join(", ").toStdString(),
                         why.toStdString() + ", so nothing was written; choose another --out, or add --force");
}

QList<QCommandLineOption> standardOptions() {
    return {{"scale", "Multiply the scenario's traffic by this first. Default: 1.", "FACTOR"},
            {"horizon",
             "How far to judge, as in 2h; never less than the run. Default: past every change, two expiries of the "
             "cache, new buckets, a day of a daily shape, and 30 days of a key's growth.",
             "TIME"},
            {"allow-limited", "Let the refusals of a rate cap or a block pass."},
            engineOption()};
}

Checkpoint progressOnStderr(std::string verb) {
    constexpr int everyMs = 3000;
    return Checkpoint([verb = std::move(verb), quiet = QDeadlineTimer(everyMs)](double share) mutable {
        if (share > 0 && quiet.hasExpired()) {
            quiet.setRemainingTime(everyMs);
            printToStderr("hotlab: " + verb + " " + std::to_string(qRound(share * 100)) + "%");
        }
    });
}

QCommandLineOption engineOption() {
    return {"engine",
            "How to simulate: fluid works with rates, events follows each request, and auto picks one. Default: auto.",
            "auto|fluid|events", "auto"};
}

QList<QCommandLineOption> spanOptions() {
    return {{"from", "Report from this time of the run, as in 30 or 2min. Default: 0.", "TIME"},
            {"to", "Report up to this time. Default: the run's end.", "TIME"}};
}

QString callOf(const Command& command) {
    return ("hotlab " + command.name).trimmed();
}

QString usageOf(const Command& command) {
    static const QStringList operands{"",         " [SCENARIO]", " SCENARIO",  " SCENARIO -- KEY...",
                                      " FILE...", " KIND",       " HAND_IN..."};
    return callOf(command) + operands[static_cast<int>(command.operands)];
}

QList<QCommandLineOption> optionsOf(const Command& command) {
    QList<QCommandLineOption> options = command.options;
    if (command.operands != Operands::None && command.operands != Operands::HandIns)
        options.push_back({"set", "Change a setting, as in /mitigations/salt/n=8. Repeatable.", "POINTER=VALUE"});
    return options;
}

void print(std::string_view text) {
    const char* const failure = "cannot write to standard output";
    try {
        fmt::print("{}", text); // unlike std::cout, fmt shows UTF-8 rightly in a Windows console
    } catch (const std::system_error& error) {
        throw std::system_error(error.code(), failure);
    }
    if (std::fflush(stdout) != 0)
        throw std::system_error(errno, std::generic_category(), failure);
}

void printToStderr(std::string_view line) {
    try {
        fmt::print(stderr, "{}\n", line);
    } catch (const std::system_error&) {
        // There is nowhere left to say so.
    }
}

void printJson(const nlohmann::ordered_json& json) {
    print(json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

} // namespace hotlab
