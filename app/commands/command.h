#pragma once

#include "model/base/quantity.h"
#include "model/results/simulate.h"

#include <QCommandLineParser>
#include <nlohmann/json_fwd.hpp>
#include <optional>

namespace hotlab {

struct Standard;

/// What exists while a command runs: no application object, or a QApplication without or with a display.
enum class Needs : std::uint8_t { Nothing, Offscreen, Display };

enum class Operands : std::uint8_t { None, OptionalScenario, Scenario, ScenarioAndKeys, MeasuredFiles, Kind, HandIns };

/// A command line that has been checked, with its scenario read and `--set` applied.
struct Invocation {
    const QCommandLineParser* options = nullptr;
    QString source = {}; // the file, preset or kind; the first preset where an optional one is left out
    Scenario scenario = {};
    QStringList keys = {};   // the operands after the source: keys, or more files
    QStringList inputs = {}; // all that the command reads: its files, and those that its options name

    /// Throws InputError if the option is missing or empty.
    QString required(const QString& option) const;
    /// A number that is not negative; nothing if the option is missing. Throws InputError.
    std::optional<double> number(const QString& option, Unit unit) const;

    /// A time in the run, as in `30` or `2 min`; nothing if the option is missing. Throws InputError.
    std::optional<double> timeS(const QString& option) const;
    /// What engineOption() says. Throws InputError.
    EngineChoice engine() const;
    /// What standardOptions() say. Throws InputError.
    Standard standard() const;
    /// The scenario with its traffic multiplied as those say. Throws InputError.
    Scenario scaledScenario() const;
    /// What spanOptions() say. Throws InputError.
    Span span() const;

    // These two throw InputError, and are called before anything is written.
    /// Refuses a path that leads to a file which the command reads. `--force` does not change that.
    void refuseToReplaceInput(const QString& path) const;
    /// Refuses to replace these files, unless `--force` is given. `why` says what makes them the user's.
    void refuseUnlessForced(const QStringList& paths, const QString& why) const;
};

QList<QCommandLineOption> spanOptions();

/// For the commands that judge a scenario: what it is held to, at what scale, and by which engine.
QList<QCommandLineOption> standardOptions();
/// For every command that runs a scenario.
QCommandLineOption engineOption();

/// Prints a line such as "hotlab: read 40%" every few seconds, so quick work prints none.
Checkpoint progressOnStderr(std::string verb);

/// The command did its work and has printed its answer, which is no.
struct CheckFailed : std::exception {};

struct Command {
    QString name; // empty for the one that runs when no command is named
    QString summary;
    Operands operands = Operands::Scenario;
    Needs needs = Needs::Nothing;
    QList<QCommandLineOption> options = {}; // besides --set, --help and --version
    /// Fails by throwing: InputError gives exit status 2, CheckFailed 3, and any other exception 1.
    void (*run)(const Invocation&) = nullptr;
    /// `--out` may name the scenario that is read, since what is written there is that scenario, edited.
    bool editsInPlace = false;
};

/// "hotlab run"
QString callOf(const Command& command);
/// "hotlab run SCENARIO"
QString usageOf(const Command& command);
/// Its own options, and --set where it takes that.
QList<QCommandLineOption> optionsOf(const Command& command);

/// Writes to standard output. Throws std::runtime_error if it cannot.
void print(std::string_view text);
void printJson(const nlohmann::ordered_json& json);

/// Writes a line to standard error. If that is closed or full, the line is lost and the command goes on.
void printToStderr(std::string_view line);

} // namespace hotlab
