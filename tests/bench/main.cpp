#include "tests/bench/advice_bench.h"
#include "tests/bench/engine_bench.h"
#include "tests/bench/ordinary_bench.h"
#include "tests/bench/process_bench.h"
#include "tests/bench/slider_bench.h"

#include <QApplication>

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments().mid(1);
    const QStringList parts{"slider", "flow", "events", "engine", "ordinary", "advice", "process"};
    const auto wants = [&](const QString& part) { return arguments.isEmpty() || arguments.contains(part); };
    try {
        if (arguments.value(0) == "first-picture") {
            hotlab::reportFirstPicture(arguments.value(1));
            return 0;
        }
        if (std::ranges::none_of(parts, wants))
            throw std::invalid_argument("the benchmarks are " + parts.join(", ").toStdString());
        if (wants("slider")) {
            hotlab::benchSlider("64");
            hotlab::benchSlider("1024");
        }
        if (wants("flow"))
            hotlab::benchFlow();
        if (wants("events"))
            hotlab::benchEventsInTheWindow();
        if (wants("engine"))
            hotlab::benchEngine();
        if (wants("ordinary"))
            hotlab::benchOrdinaryWork();
        if (wants("advice"))
            hotlab::benchAdvice();
        if (wants("process"))
            hotlab::benchProcesses();
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 2;
    }
}
