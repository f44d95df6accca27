#include "tests/bench/advice_bench.h"

#include "app/advice/previews.h"
#include "app/files/files.h"
#include "app/window/main_window.h"
#include "model/advice/advisor.h"
#include "tests/bench/stopwatch.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

/// With the playhead at the end, where each bar's run is longest, and an edit that outdates every bar.
double previewsMsOf(const QString& preset) {
    MainWindow window(loadPreset(preset), preset);
    Lab* lab = window.lab();
    lab->playback()->setPlaying(false);
    lab->playback()->seek(lab->scenario().start.durationS);
    window.setAttribute(Qt::WA_DontShowOnScreen);
    window.setFixedSize(1600, 900);
    window.show();
    window.waitUntilDrawn();
    return millisecondsOf([&] {
        emit lab->intents()->setValue(fieldAt("/seed"), 2718.0);
        window.findChild<Previews*>()->waitUntilFilled(QDeadlineTimer::Forever);
    });
}

} // namespace

void benchAdvice() {
    fmt::print("\nTargets: previews within 1,000 ms of an edit, advice within 2,000 ms\n{:<28}{:>10}{:>10}{:>10}\n",
               "ms", "one run", "previews", "advice");
    for (const QString& preset : presetNames()) {
        const Scenario scenario = loadPreset(preset);
        fmt::print("{:<28}{:10.1f}{:10.0f}{:10.0f}\n", preset.toStdString(),
                   millisecondsOf([&] { simulate(scenario, {.engine = EngineChoice::Fluid}); }), previewsMsOf(preset),
                   millisecondsOf([&] { advise(scenario); }));
    }
}

} // namespace hotlab
