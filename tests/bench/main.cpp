#include "model/file/scenario_file.h"
#include "tests/bench/benches.h"
#include "tests/bench/drawn_scenarios.h"

#include <QApplication>
#include <QRandomGenerator>
#include <fmt/format.h>
#include <functional>

// The arguments name the parts to run, and a number among them is the seed of the scenarios that are drawn. `scenario
// SEED` and `ring SEED` print one of those instead.
int main(int argc, char** argv) {
    using namespace hotlab;
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QStringList arguments = QApplication::arguments().mid(1);
    unsigned seed = QRandomGenerator::global()->bounded(1'000'000U);
    arguments.removeIf([&seed](const QString& argument) {
        bool isNumber = false;
        const unsigned number = argument.toUInt(&isNumber);
        seed = isNumber ? number : seed;
        return isNumber;
    });
    const auto seeded = [seed](void (*bench)(unsigned)) {
        return [seed, bench] {
            fmt::print("\nScenarios drawn from the seed {}\n", seed);
            bench(seed);
        };
    };
    const std::vector<std::pair<QString, std::function<void()>>> parts{{"slider", [] { benchSlider("64"); }},
                                                                       {"slider", [] { benchSlider("1024"); }},
                                                                       {"curves", benchCurves},
                                                                       {"flow", benchFlow},
                                                                       {"events", benchEventsInTheWindow},
                                                                       {"engine", benchEngine},
                                                                       {"ordinary", benchOrdinaryWork},
                                                                       {"commands", seeded(benchDrawnCommands)},
                                                                       {"window", seeded(benchDrawnWindows)},
                                                                       {"advice", benchAdvice},
                                                                       {"import", benchLongLogs},
                                                                       {"process", benchProcesses}};
    try {
        if (arguments.value(0) == "first-picture") {
            reportFirstPicture(arguments.value(1));
            return 0;
        }
        if (arguments == QStringList{"scenario"} || arguments == QStringList{"ring"}) {
            fmt::print("{}", writeScenario(arguments.front() == "ring" ? drawnRing(seed) : drawnScenario(seed)));
            return 0;
        }
        QStringList names;
        for (const auto& [name, bench] : parts)
            names.push_back(name);
        names.removeDuplicates();
        for (const QString& argument : arguments)
            if (!names.contains(argument))
                throw std::invalid_argument("the benchmarks are " + names.join(", ").toStdString());
        for (const auto& [name, bench] : parts)
            if (arguments.isEmpty() || arguments.contains(name))
                bench();
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 2;
    }
}
