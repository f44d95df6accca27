#include "app/commands/window_commands.h"

#include "app/advice/previews.h"
#include "app/files/files.h"
#include "app/window/main_window.h"
#include "model/scenario/input_error.h"
#include "views/style/theme.h"

#include <QApplication>
#include <QBuffer>
#include <QFileInfo>
#include <QRegularExpression>
#include <QScreen>

namespace hotlab {
namespace {

constexpr QSize usualWindowSize(1600, 900);
constexpr QSize smallestPicture(1024, 600);
constexpr QSize largestPicture(7680, 4320);
constexpr qint64 longestWaitForPreviewsMs = 10'000;

QCommandLineOption themeOption() {
    return {"theme", "light or dark, in place of the system's choice.", "THEME"};
}

void chooseLook(const Invocation& call) {
    QApplication::setStyle("Fusion");
    if (!call.options->isSet("theme"))
        return;
    const QString name = call.options->value("theme");
    if (name != "light" && name != "dark")
        throw InputError("--theme", "must be light or dark, not \"" + name.toStdString() + "\"");
    useDarkTheme(name == "dark");
}

QString documentSourceOf(const Invocation& call) {
    const QFileInfo file(call.source);
    return file.isFile() ? file.absoluteFilePath() : call.source;
}

QSize pictureSize(const Invocation& call) {
    if (!call.options->isSet("size"))
        return usualWindowSize;
    const QString text = call.options->value("size");
    const QRegularExpressionMatch match = QRegularExpression(R"(^(\d{1,5})[xX](\d{1,5})$)").match(text);
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (size != size.expandedTo(smallestPicture).boundedTo(largestPicture))
        throw InputError("--size", QString("must be WxH, from %1x%2 to %3x%4, not \"%5\"")
                                       .arg(smallestPicture.width())
                                       .arg(smallestPicture.height())
                                       .arg(largestPicture.width())
                                       .arg(largestPicture.height())
                                       .arg(text)
                                       .toStdString());
    return size;
}

void openWindow(const Invocation& call) {
    chooseLook(call);
    MainWindow window(call.scenario, documentSourceOf(call));
    if (call.options->isSet("set")) // what is shown is not what the file holds
        window.lab()->document()->history()->resetClean();
    const QSize room = window.screen()->availableSize() - QSize(0, 40); // less a title bar
    window.resize(usualWindowSize.boundedTo(room));
    if (window.size() != usualWindowSize)
        window.setWindowState(Qt::WindowMaximized);
    window.show();
    QApplication::exec();
}

void renderWindow(const Invocation& call) {
    const QString path = call.required("out");
    const QSize size = pictureSize(call);
    const double timeS = call.timeS("at").value_or(call.scenario.start.durationS);
    chooseLook(call);
    MainWindow window(call.scenario, documentSourceOf(call));
    QString failure;
    QObject::connect(window.lab()->runner(), &Runner::failed, [&](const QString& message) { failure = message; });
    window.lab()->playback()->setPlaying(false);
    window.lab()->playback()->seek(timeS);
    window.setFixedSize(size);
    window.show();
    window.waitUntilDrawn();
    if (!failure.isEmpty())
        throw std::runtime_error(failure.toStdString());
    window.findChild<Previews*>()->waitUntilFilled(QDeadlineTimer(longestWaitForPreviewsMs));
    QBuffer png;
    window.grab().save(&png, "PNG");
    saveFile(path, png.data());
}

} // namespace

Command windowCommand() {
    return {"", "Opens the window.", Operands::OptionalScenario, Needs::Display, {themeOption()}, openWindow};
}

Command renderCommand() {
    return {"render",
            "Writes the window's picture, as PNG.",
            Operands::Scenario,
            Needs::Offscreen,
            {{"out", "The file to write.", "FILE"},
             {"at", "The playhead's time; the end of the run by default.", "S"},
             {"size", "In pixels; 1600x900 by default.", "WxH"},
             themeOption()},
            renderWindow};
}

} // namespace hotlab
