#include "tests/bench/benches.h"

#include "app/advice/previews.h"
#include "app/files/files.h"
#include "app/jobs/waiting.h"
#include "app/window/main_window.h"
#include "model/lesson/walk.h"
#include "tests/bench/stopwatch.h"
#include "views/pictures/picture_tabs.h"
#include "views/run_view.h"

#include <QApplication>
#include <QSlider>
#include <QTest>
#include <ctime>
#include <fmt/format.h>
#include <qcustomplot.h>

namespace hotlab {
namespace {

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void printTimes(const char* what, std::vector<double> timesMs) {
    std::ranges::sort(timesMs);
    fmt::print("{:<28}{:8.1f}{:8.1f}\n", what, timesMs[timesMs.size() / 2], timesMs[timesMs.size() * 95 / 100]);
}

void replotAll(const MainWindow& window) {
    for (QCustomPlot* plot : window.findChildren<QCustomPlot*>())
        plot->replot(QCustomPlot::rpQueuedRefresh);
    QApplication::processEvents();
}

} // namespace

Drag dragOf(const Scenario& scenario, int moves) {
    constexpr int movesEveryMs = 80; // a hand that crosses the slider in under three seconds
    MainWindow window(scenario, "dragged");
    window.lab()->playback()->setPlaying(false);
    window.lab()->playback()->seek(0.75 * scenario.start.durationS);
    window.setFixedSize(1600, 900);
    window.show();
    auto* slider = window.findChild<QWidget*>("/mitigations/salt/n")->findChild<QSlider*>();
    slider->setSliderDown(true);
    window.waitUntilDrawn();
    const auto timeMoves = [&](int stopsAMove, int movesEachWay) {
        std::vector<double> toPixels;
        for (int move = 0; move < moves; ++move) {
            const QDeadlineTimer next(movesEveryMs);
            toPixels.push_back(millisecondsOf([&] {
                slider->setSliderPosition(slider->value() + (move / movesEachWay % 2 == 0 ? stopsAMove : -stopsAMove));
                waitWhile([&] { return window.lab()->runner()->awaitsPicture(); });
            }));
            QTest::qWait(std::max(1, static_cast<int>(next.remainingTime())));
        }
        return medianOf(toPixels);
    };
    Drag drag{.toNextStopMs = timeMoves(1, 10), .jumpMs = timeMoves(2, 5)};

    drag.toWholeRunMs = millisecondsOf([&] {
        slider->setSliderPosition(slider->value() + 2);
        slider->setSliderDown(false);
        const Runner* runner = window.lab()->runner();
        waitWhile([&] { return runner->awaitsPicture() || !runner->drawing()->isOf(window.lab()->scenario()); });
    });
    const Previews* previews = window.findChild<Previews*>();
    previews->waitUntilFilled(QDeadlineTimer::Forever);
    std::vector<double> repaints;
    for (int move = 0; move < moves; ++move) {
        QTest::qWait(movesEveryMs);
        repaints.push_back(millisecondsOf([&] {
            window.update();
            replotAll(window);
        }));
    }
    drag.repaintMs = medianOf(repaints);
    return drag;
}

void printDrag(std::string_view title, const Drag& drag) {
    fmt::print("\n{}\n{:<52}{:>8}{:>12}\n", title, "slider to pixels at 1600 x 900", "ms", "repaints");
    for (const auto& [what, ms] : {std::pair{"a move to the next stop, every 80 ms", drag.toNextStopMs},
                                   std::pair{"a jump, for which nothing was run ahead", drag.jumpMs},
                                   std::pair{"from letting go after a jump to the whole run", drag.toWholeRunMs},
                                   std::pair{"a repaint of the whole window", drag.repaintMs}})
        fmt::print("{:<52}{:8.1f}{:12.1f}\n", what, ms, ms / drag.repaintMs);
}

double longestDeafMs(const Scenario& scenario) {
    QElapsedTimer clock;
    clock.start();
    qint64 longestMs = 0;
    const Checkpoint checkpoint([&](double /*share*/) { longestMs = std::max(longestMs, clock.restart()); });
    const DrawingPtr drawing =
        drawingOf(simulate(scenario, {.checkpoint = checkpoint, .engine = EngineChoice::Fluid}), checkpoint);
    momentOf(*drawing->run, {0.75 * scenario.start.durationS}, checkpoint);
    judgedDrawing(*drawing, EngineChoice::Auto, checkpoint);
    checkpoint.pass(1);
    return static_cast<double>(longestMs);
}

void benchSlider(const QString& shards) {
    const Scenario scenario = loadScenario("viral-post", {"/cluster/shards=" + shards, "/mitigations/salt/n=8",
                                                          "/mitigations/bucket/size_s=10", "/mitigations/cache/ttl_s=2",
                                                          "/mitigations/flush/interval_s=0.005"});
    printDrag(shards.toStdString() + " shards, four mitigations", dragOf(scenario, 60));
}

void benchFlow() {
    fmt::print(
        "\nThe flow at 1600 x 900, in 600 frames of a sixtieth of a second; a frame has 16.7 ms\n{:<28}{:>8}{:>8}\n",
        "ms", "median", "p95");
    const std::initializer_list<std::pair<const char*, QStringList>> cases{
        {"viral-post", {}},
        {"4 mitigations, 1,024 shards",
         {"/cluster/shards=1024", "/mitigations/salt/n=64", "/mitigations/bucket/size_s=10",
          "/mitigations/cache/ttl_s=2", "/mitigations/flush/interval_s=0.005"}},
        {"retries, 64 salts", {"/mitigations/salt/n=64", "/client/max_attempts=3"}}};
    for (const auto& [name, settings] : cases) {
        MainWindow window(loadScenario("viral-post", settings), "viral-post");
        window.lab()->playback()->setPlaying(false);
        window.pictures()->choose("flow");
        window.setFixedSize(1600, 900);
        window.show();
        window.waitUntilDrawn();
        auto* view = window.findChild<RunView*>();
        auto* flow = window.findChild<QWidget*>("flow");
        const Run& run = *window.lab()->runner()->drawing()->run;
        std::vector<double> frames;
        std::vector<double> bare;
        for (int frame = 0; frame < 600; ++frame) {
            const double timeS = 20 + frame / 60.0;
            // Five times a second the worker brings new figures, and the whole window follows.
            const std::optional<Moment> moment = frame % 12 == 0 ? std::optional(momentOf(run, {timeS})) : std::nullopt;
            frames.push_back(millisecondsOf([&] {
                view->showPlayhead(timeS);
                if (moment)
                    view->showMoment(*moment);
                QApplication::processEvents();
            }));
            bare.push_back(millisecondsOf([&, pixels = QPixmap(flow->size())]() mutable { pixels.fill(Qt::white); }));
        }
        printTimes(name, frames);
        printTimes("  filling as many pixels", bare);
        QTest::qWait(500);
        window.findChild<Previews*>()->waitUntilFilled(QDeadlineTimer::Forever);
        const std::clock_t paused = std::clock();
        QEventLoop idle;
        QTimer::singleShot(1000, &idle, &QEventLoop::quit);
        idle.exec();
        fmt::print("{:<28}{:8.1f}\n", "  processor, a paused second",
                   1000.0 * static_cast<double>(std::clock() - paused) / CLOCKS_PER_SEC);
    }
}

void benchEventsInTheWindow() {
    fmt::print(
        "\nFrom opening a preset's page to its events run on the screen; the target is 2 s\n{:<32}{:>10}{:>10}{:>12}\n",
        "ms", "fluid", "events", "attempts");
    MainWindow window(loadScenario(presetNames().constFirst()), "");
    window.setFixedSize(1600, 900);
    window.show();
    const Runner* runner = window.lab()->runner();
    for (const QString& name : presetNames()) {
        std::array<double, 3> slowest{};
        LessonWalk walk(loadScenario(name).lesson);
        for (std::size_t page = 0; page < walk.pages().size(); ++page) {
            walk.goTo(page);
            const double fluidMs = millisecondsOf([&] {
                window.lab()->open(walk.scenario(), name);
                window.lab()->playback()->setPlaying(false);
                while (runner->awaitsPicture())
                    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            });
            const double eventsMs = fluidMs + millisecondsOf([&] { window.waitUntilDrawn(); });
            if (runner->drawing()->run->engine == Engine::Events && eventsMs > slowest[1])
                slowest = {fluidMs, eventsMs, attemptsIn(*runner->drawing()->run)};
        }
        if (slowest[1] > 0)
            fmt::print("{:<32}{:10.0f}{:10.0f}{:>12}\n", name.toStdString(), slowest[0], slowest[1],
                       formatCount(slowest[2]));
    }
}

} // namespace hotlab
