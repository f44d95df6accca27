#include "app/advice/previews.h"
#include "app/commands/command_table.h"
#include "app/commands/look_options.h"
#include "app/compare/compare_controller.h"
#include "app/files/files.h"
#include "app/jobs/waiting.h"
#include "app/lessons/lesson_controller.h"
#include "app/lessons/lesson_screen.h"
#include "app/window/habits.h"
#include "app/window/main_window.h"
#include "model/base/input_error.h"
#include "views/pictures/picture_tabs.h"
#include "views/style/pictures.h"
#include "views/style/widgets.h"

#include <QApplication>
#include <QFileInfo>
#include <QScreen>
#include <QStandardPaths>

namespace hotlab {
namespace {

constexpr QSize usualWindowSize(1600, 900);
constexpr QSize smallestPicture(960, 540);
constexpr QSize largestPicture(7680, 4320);
constexpr qint64 longestWaitForPreviewsMs = 10'000;

QString documentSourceOf(const Invocation& call) {
    const QFileInfo file(call.source);
    return file.isFile() ? file.absoluteFilePath() : file.fileName(); // a pipe is no file to save to
}

void openWindow(const Invocation& call) {
    chooseTheme(call);
    if (!call.options->isSet("theme"))
        useTheme(rememberedTheme());
    if (QFileInfo(call.source).isFile())
        rememberFile(documentSourceOf(call));
    MainWindow window(call.scenario, documentSourceOf(call), call.engine());
    if (call.options->isSet("set")) // what is shown is not what the file holds
        window.lab()->document()->markUnsaved(readSavedScenario(documentSourceOf(call)).scenario);
    if (!window.restoreLayout()) {
        window.showHint();
        const QSize room = window.screen()->availableSize() - QSize(0, 40); // less a title bar
        window.resize(usualWindowSize.boundedTo(room));
        if (window.size() != usualWindowSize)
            window.setWindowState(Qt::WindowMaximized);
    }
    window.show();
    window.guardWork(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    QApplication::exec();
}

QString viewOption(const Invocation& call) {
    if (!call.options->isSet("view"))
        return qt(call.options->isSet("pin") && !call.options->isSet("follow") ? pictures::plots : pictures::flow);
    const std::string view = call.options->value("view").toStdString();
    if (view != pictures::plots && view != pictures::flow && view != pictures::ring && view != pictures::skew)
        throw InputError("--view", "must be plots, flow, ring or skew, not \"" + view + "\"");
    return qt(view);
}

void renderWindow(const Invocation& call) {
    const QString path = call.required("out");
    const QSize size = sizeOption(call, usualWindowSize, smallestPicture, largestPicture);
    const std::optional<LessonWalk> page = pageOption(call);
    const double timeS = call.timeS("at").value_or(page ? page->span().toS : call.scenario.start.durationS);
    const QString view = viewOption(call);
    chooseTheme(call);
    if (call.engine() == EngineChoice::Events) // the window would only say so, and show the fluid run
        isReplaced(*simulate(call.scenario, {.engine = EngineChoice::Fluid}), call.engine());

    MainWindow window(call.scenario, documentSourceOf(call), call.engine());
    QString failure;
    QObject::connect(window.lab()->runner(), &Runner::failed, [&](const QString& message) { failure = message; });
    if (page)
        window.lessons()->presentPage(page->index());
    window.lab()->playback()->setPlaying(false);
    window.lab()->playback()->seek(timeS);
    if (const DrawingPtr pinned = pinnedDrawing(call))
        window.comparing()->pin(pinned);
    window.pictures()->choose(view);
    if (call.options->isSet("follow"))
        window.pictures()->follow(call.required("follow"));
    window.setFixedSize(size);
    window.show();
    window.waitUntilDrawn();
    if (!failure.isEmpty())
        throw std::runtime_error(failure.toStdString());
    const Previews* previews = page ? window.lessons()->screen()->previews() : window.findChild<Previews*>();
    waitWhile([&] { return previews->isBusy(); }, QDeadlineTimer(longestWaitForPreviewsMs));
    saveFile(path, pngOf(window));
}

} // namespace

Command windowCommand() {
    return {"",        "Open the window.", Operands::OptionalScenario, Needs::Display, {themeOption(), engineOption()},
            openWindow};
}

Command renderCommand() {
    return {"render",
            "Write the window's picture, as PNG.",
            Operands::Scenario,
            Needs::Offscreen,
            {{"out", "The file to write. Required.", "FILE"},
             {"at", "The playhead's time. Default: the end of the run.", "S"},
             {"size", "The size in pixels. Default: 1600x900.", "WxH"},
             {"view", "flow, plots, ring or skew. Default: flow, or plots with --pin.", "VIEW"},
             {"follow", "The key that the flow or ring view follows.", "KEY"},
             {"page", "This page of the lesson, from 1, as it is presented.", "N"},
             pinOption(),
             themeOption(),
             engineOption()},
            renderWindow};
}

} // namespace hotlab
