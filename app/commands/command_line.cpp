#include "app/commands/command_line.h"

#include "app/commands/command_table.h"
#include "app/commands/override_notes.h"
#include "app/files/files.h"
#include "app/window/application.h"
#include "model/base/input_error.h"
#include "model/scenario/setting.h"

#include <QApplication>
#include <QFileInfo>
#include <clocale>

namespace hotlab {
namespace {

QString kindsAllowed() {
    return QString::fromStdString(fieldAt("/cluster/kind").setting->allowed());
}

QString helpOf(const Command& command, const QCommandLineParser& parser, const std::vector<Command>& table) {
    // The parser's own first line knows nothing of commands.
    QString help = "Usage: " + usageOf(command) + "\n" + command.summary + "\n" + parser.helpText().section('\n', 1);
    if (command.name.isEmpty()) {
        help += "\nCommands, each with its own --help:\n";
        for (const Command& other : table)
            help += "  " + usageOf(other).leftJustified(34) + other.summary + "\n";
    }
    if (command.operands == Operands::MeasuredFiles)
        return help + "\nFILE is a table of rates, counts or single requests (CSV, JSON lines or plain text), a web\n"
                      "server's log, series from Grafana, Prometheus or CloudWatch, a DynamoDB Contributor Insights\n"
                      "report, or the output of redis-cli monitor, nodetool toppartitions or kafka-consumer-groups.\n"
                      "It may be compressed with gzip, and - is standard input. Several files are one measurement.\n";
    if (command.operands == Operands::HandIns)
        return help + "\nHAND_IN is a file that a student saved with Hand in.\n";
    if (command.operands == Operands::Kind)
        return help + "\nKIND is " + kindsAllowed() + ".\n";
    return command.operands == Operands::None ? help : help + "\nSCENARIO is a JSON file or a preset's name.\n";
}

[[noreturn]] void refuseUsage(const Command& command, const QString& problem) {
    throw InputError(
        (problem + "\nUsage: " + usageOf(command) + "; see `" + callOf(command) + " --help`").toStdString());
}

/// Takes the command's name out of the arguments. A first word that is neither a command nor a scenario is most often
/// a mistyped command.
const Command& takeCommand(QStringList& arguments, const std::vector<Command>& table) {
    const QString word = arguments.value(1);
    const auto named = std::ranges::find(table, word, &Command::name);
    if (named != table.end() && !word.isEmpty()) {
        arguments.removeAt(1);
        return *named;
    }
    const auto unnamed = std::ranges::find(table, QString(), &Command::name);
    if (unnamed != table.end() &&
        (word.isEmpty() || word.startsWith('-') || QFileInfo::exists(word) || presetNames().contains(word)))
        return *unnamed;
    QStringList names;
    for (const Command& command : table)
        names.push_back(command.name);
    names.removeAll(QString());
    throw InputError(word.toStdString(),
                     "there is no such command, file or preset; the commands are " + names.join(", ").toStdString());
}

Invocation operandsOf(const Command& command, const QCommandLineParser& parser) {
    Invocation call{.options = &parser, .keys = parser.positionalArguments()};
    const bool takesFiles = command.operands == Operands::MeasuredFiles || command.operands == Operands::HandIns;
    if (takesFiles && call.keys.isEmpty())
        refuseUsage(command,
                    command.operands == Operands::HandIns ? "name the hand-ins to mark" : "name the file to import");
    if (command.operands == Operands::Kind && call.keys.isEmpty())
        refuseUsage(command, "name a system: " + kindsAllowed());
    if (command.operands != Operands::None) {
        if (call.keys.isEmpty() && command.operands != Operands::OptionalScenario)
            refuseUsage(command, "name a scenario: a file or a preset");
        call.source = call.keys.isEmpty() ? presetNames().constFirst() : call.keys.takeFirst();
    }
    if (command.operands == Operands::ScenarioAndKeys && call.keys.isEmpty())
        refuseUsage(command, "name at least one key");
    if (command.operands != Operands::ScenarioAndKeys && !takesFiles && !call.keys.isEmpty())
        refuseUsage(command, "unexpected argument \"" + call.keys.constFirst() + "\"");
    call.inputs = QStringList{call.source} + (takesFiles ? call.keys : QStringList());
    return call;
}

Invocation invocationOf(const Command& command, const QCommandLineParser& parser) {
    Invocation call = operandsOf(command, parser);
    const QStringList given = parser.optionNames();
    for (const char* option : {"pin", "cluster", "like", "lesson"})
        call.inputs += given.contains(option) ? parser.values(option) : QStringList();
    if (given.contains("out") && !command.editsInPlace)
        call.refuseToReplaceInput(parser.value("out"));
    if (command.operands == Operands::Kind) {
        call.scenario = loadTemplate(call.source, parser.values("set"));
        noteIdleSettings(call.scenario, parser.values("set"));
    } else if (command.operands != Operands::None && command.operands != Operands::MeasuredFiles &&
               command.operands != Operands::HandIns) {
        call.scenario = loadScenario(call.source, parser.values("set"));
        noteOverriddenSettings(call.scenario, parser.values("set"));
        if (!given.contains("param")) // a sweep's values may give a setting its effect, so it judges for itself
            noteIdleSettings(call.scenario, parser.values("set"));
    }
    return call;
}

/// Qt aborts where it finds no display, so look first.
void choosePlatform(Needs needs) {
    if (needs == Needs::Offscreen)
        qputenv("QT_QPA_PLATFORM", "offscreen");
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    if (std::ranges::all_of(std::array{"QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"}, qEnvironmentVariableIsEmpty))
        throw std::runtime_error("the window needs a display, and DISPLAY is not set; `hotlab run` and "
                                 "`hotlab render` work without one");
#endif
}

void dispatch(QStringList arguments, char** argv) {
    const std::vector<Command> table = commandTable();
    const Command& command = takeCommand(arguments, table);
    QCommandLineParser parser;
    parser.addOptions(optionsOf(command));
    parser.addOption({{"h", "help"}, "Show this help."});
    parser.addOption({"version", "Show the version."});
    if (!parser.parse(arguments))
        refuseUsage(command, parser.errorText());
    if (parser.isSet("help") || parser.isSet("version")) {
        print(parser.isSet("help") ? helpOf(command, parser, table).toStdString() : "hotlab " HOTLAB_VERSION "\n");
        return;
    }
    const Invocation call = invocationOf(command, parser);
    int programNameOnly = 1;
    std::optional<QApplication> application;
    if (command.needs != Needs::Nothing) {
        choosePlatform(command.needs);
        application.emplace(programNameOnly, argv);
        dressApplication();
    }
    command.run(call);
}

/// Qt decodes the arguments as each system needs, but only while an application object exists.
QStringList decodedArguments(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return QCoreApplication::arguments();
}

} // namespace

void printFailure(const QString& message) {
    printToStderr("hotlab: " + message.toStdString());
}

int runCommandLine(int argc, char** argv, void (*showFailure)(const QString& message)) {
    try {
        const QStringList arguments = decodedArguments(argc, argv);
        // Qt has just given the C library the user's locale. In many, std::stod would read 2.5 as 2.
        std::setlocale(LC_NUMERIC, "C");
        nameApplication();
        dispatch(arguments, argv);
        return 0;
    } catch (const CheckFailed&) {
        return 3;
    } catch (const std::exception& error) {
        showFailure(QString::fromUtf8(error.what()));
        return dynamic_cast<const InputError*>(&error) ? 2 : 1;
    }
}

} // namespace hotlab
