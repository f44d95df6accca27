#include "tests/bench/benches.h"

#include "app/files/files.h"
#include "app/jobs/waiting.h"
#include "app/window/main_window.h"
#include "model/file/scenario_file.h"
#include "model/lesson/hand_in.h"
#include "tests/bench/drawn_scenarios.h"
#include "tests/bench/stopwatch.h"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
#include <ctime>
#include <fmt/format.h>
#include <sys/resource.h>

namespace hotlab {
namespace {

constexpr unsigned scenariosDrawn = 16; // two of each system
constexpr unsigned ringsDrawn = 8;

/// Figures for each scenario, under their measures.
class Spread {
public:
    void add(const QString& measure, unsigned seed, double value) {
        if (!values_.contains(measure))
            measures_.push_back(measure);
        values_[measure].emplace_back(value, seed);
    }

    void print(std::string_view title) {
        fmt::print("\n{:<52}{:>10}{:>10}{:>12}\n", title, "median", "worst", "its seed");
        for (const QString& measure : std::exchange(measures_, {})) {
            std::vector<std::pair<double, unsigned>> values = values_.take(measure);
            std::ranges::sort(values);
            fmt::print("{:<52}{:10.1f}{:10.1f}{:12}\n", measure.toStdString(), values[values.size() / 2].first,
                       values.back().first, values.back().second);
        }
        std::fflush(stdout);
    }

private:
    QStringList measures_;
    QMap<QString, std::vector<std::pair<double, unsigned>>> values_;
};

double childrensProcessorS() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// The processor time of a program. Hotlab's statuses 1 and 3 say that it found no fix, or an incident.
double processorS(const QString& program, const QStringList& arguments) {
    const double beforeS = childrensProcessorS();
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() == 2)
        throw std::runtime_error(
            (program + " " + arguments.join(' ') + " failed: " + process.readAllStandardError()).toStdString());
    return childrensProcessorS() - beforeS;
}

double hotlabS(const QStringList& arguments) {
    return processorS(QApplication::applicationDirPath() + "/hotlab", arguments);
}

/// A fixed loop of about 0.2 s, which any change to Hotlab leaves as it is.
double baselineS() {
    const auto once = [] { return processorS("python3", {"-S", "-c", "sum(n * n % 7 for n in range(3_500_000))"}); };
    return std::min({once(), once(), once()});
}

void timeCommands(Spread& spread, unsigned seed, const QTemporaryDir& folder, double unitS) {
    const QString file = folder.filePath("scenario.json");
    for (const QString line :
         {"run --engine fluid", "run", "check", "advise", "report --out page.html",
          "sweep --param /mitigations/salt/n --values 1,2,4,8,16", "series", "render --out window.png",
          "plot --out plot.png", "place -- a b c", "export --out copy.json", "link --site https://example.org/"}) {
        QStringList arguments = line.split(' ');
        arguments.insert(1, file);
        if (arguments.contains("--out"))
            arguments.back() = folder.filePath(QString::number(seed) + arguments.back());
        spread.add(line.section(" --out", 0, 0).section(" --param", 0, 0).section(" --site", 0, 0), seed,
                   hotlabS(arguments) / unitS);
    }
}

/// The scenario becomes a lesson with one challenge, which ten students answer, each with another N.
void timeTeaching(Spread& spread, unsigned seed, const Scenario& scenario, const QTemporaryDir& folder, double unitS) {
    nlohmann::json json = nlohmann::json::parse(writeScenario(scenario));
    json["name"] = "drawn";
    json["lesson"] = nlohmann::json::parse(R"({"story": "A key is hot.", "steps": [{"title": "Salt it",
        "text": "Serve the writes.", "controls": ["/mitigations/salt/n"], "solution": {"/mitigations/salt/n": 4},
        "goals": [{"text": "Few writes fail", "claims": {"/writes/failed_share": [null, 0.001]}}]}]})");
    const QString lesson = folder.filePath("lesson.json");
    saveScenario(lesson, readScenario(json.dump()));
    spread.add("handout", seed, hotlabS({"handout", lesson, "--out", folder.filePath("handout.pdf")}) / unitS);
    QStringList arguments{"mark", "--lesson", lesson};
    for (int n = 1; n <= 10; ++n) {
        arguments.push_back(folder.filePath(QString("hand-in-%1.json").arg(n)));
        const Work work{.lesson = "drawn", .page = 2, .set = {{"/mitigations/salt/n", n}}};
        saveFile(arguments.back(), QByteArray::fromStdString(writeHandIn({std::to_string(n), {work}})));
    }
    spread.add("mark, ten hand-ins", seed, hotlabS(arguments) / unitS);
}

/// Until no thread of this program has had work for a moment.
double millisecondsUntilIdle(const std::function<void()>& action) {
    constexpr int lookMs = 40;
    return millisecondsOf([&] {
               action();
               std::clock_t before = 0;
               do {
                   before = std::clock();
                   QTest::qWait(lookMs);
               } while (std::clock() - before > CLOCKS_PER_SEC / 1000 * lookMs / 4);
           }) -
           lookMs;
}

void timeWindow(Spread& spread, unsigned seed, const Scenario& scenario) {
    const Drag drag = dragOf(scenario, 10);
    spread.add("slider to pixels, at the next stop", seed, drag.toNextStopMs);
    spread.add("slider to pixels, after a jump", seed, drag.jumpMs);
    spread.add("from letting go to the whole run", seed, drag.toWholeRunMs);
    spread.add("the longest wait for a run to stop", seed, longestDeafMs(scenario));
    MainWindow window(scenario, "drawn");
    window.lab()->playback()->setPlaying(false);
    spread.add("opening, with the judge and the previews", seed, millisecondsUntilIdle([&] { window.show(); }));
    for (const QString name : {"suggest", "sweep", "exportReport", "new", "import", "gallery", "editLesson", "pin"}) {
        spread.add("the action " + name, seed,
                   millisecondsUntilIdle([&] { window.findChild<QAction*>(name)->trigger(); }));
        for (QDialog* dialog : window.findChildren<QDialog*>())
            dialog->reject();
    }
}

} // namespace

void benchDrawnCommands(unsigned firstSeed) {
    const double unitS = baselineS();
    const QTemporaryDir folder;
    const QString file = folder.filePath("scenario.json");
    Spread spread;
    for (unsigned seed = firstSeed; seed < firstSeed + scenariosDrawn; ++seed) {
        const Scenario scenario = drawnScenario(seed);
        saveScenario(file, scenario);
        timeCommands(spread, seed, folder, unitS);
        timeTeaching(spread, seed, scenario, folder, unitS);
    }
    spread.print(fmt::format("Commands, in baselines of {:.2f} s", unitS));
    for (unsigned seed = firstSeed; seed < firstSeed + ringsDrawn; ++seed) {
        saveScenario(file, drawnRing(seed));
        const double wholeS = hotlabS({"run", file, "--engine", "fluid"});
        spread.add("in baselines", seed, wholeS / unitS);
        spread.add("against its minute with no cache", seed,
                   wholeS / hotlabS({"run", file, "--engine", "fluid", "--set", "/duration_s=60", "--set",
                                     "/mitigations/cache/ttl_s=0"}));
    }
    spread.print("A day on an overloaded ring with a cache");
    fmt::print("\nKnown to be slow, in baselines\n");
    for (const QString line :
         {"run slow-ring.json --engine fluid", "advise slow-advice-short.json", "advise slow-advice-day.json"}) {
        QStringList arguments = line.split(' ');
        arguments[1].prepend(HOTLAB_SOURCE_DIR "/tests/data/bench/");
        fmt::print("{:<52}{:10.1f}\n", line.toStdString(), hotlabS(arguments) / unitS);
    }
}

void benchDrawnWindows(unsigned firstSeed) {
    Spread spread;
    for (unsigned seed = firstSeed; seed < firstSeed + scenariosDrawn; ++seed)
        timeWindow(spread, seed, drawnScenario(seed));
    spread.print("The window, in ms");
}

} // namespace hotlab
