#include "app/commands/look_options.h"

#include "app/files/files.h"
#include "model/base/input_error.h"
#include "model/results/judge.h"
#include "views/style/theme.h"

#include <QRegularExpression>

namespace hotlab {

QCommandLineOption themeOption() {
    return {"theme", "light or dark. Default: the desktop's theme.", "THEME"};
}

void chooseTheme(const Invocation& call) {
    if (!call.options->isSet("theme"))
        return;
    const QString name = call.options->value("theme");
    if (name != "light" && name != "dark")
        throw InputError("--theme", "must be light or dark, not \"" + name.toStdString() + "\"");
    useDarkTheme(name == "dark");
}

QSize sizeOption(const Invocation& call, QSize usual, QSize smallest, QSize largest) {
    if (!call.options->isSet("size"))
        return usual;
    const QString text = call.options->value("size");
    const QRegularExpressionMatch match = QRegularExpression(R"(^(\d{1,5})[xX](\d{1,5})$)").match(text);
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (size != size.expandedTo(smallest).boundedTo(largest))
        throw InputError("--size", QString("must be WxH, from %1x%2 to %3x%4, not \"%5\"")
                                       .arg(smallest.width())
                                       .arg(smallest.height())
                                       .arg(largest.width())
                                       .arg(largest.height())
                                       .arg(text)
                                       .toStdString());
    return size;
}

QCommandLineOption pinOption() {
    return {"pin", "A scenario to compare with. --set does not apply to it.", "SCENARIO"};
}

DrawingPtr pinnedDrawing(const Invocation& call) {
    return call.options->isSet("pin")
               ? drawingOf(judgedRun(loadScenario(call.required("pin")), {.engine = call.engine()}))
               : nullptr;
}

const SharedLesson& lessonOf(const Invocation& call) {
    if (!call.scenario.lesson)
        throw InputError(call.source.toStdString(), "this scenario has no lesson");
    return call.scenario.lesson;
}

std::optional<LessonWalk> pageOption(const Invocation& call) {
    if (!call.options->isSet("page"))
        return std::nullopt;
    for (const char* other : {"set", "pin", "follow", "view", "plot"})
        if (call.options->optionNames().contains(other))
            throw InputError("--page",
                             std::string("a page has its own settings and picture, so it cannot go with --") + other);
    LessonWalk walk(lessonOf(call));
    const std::size_t page = call.options->value("page").toUInt();
    if (page < 1 || page > walk.pages().size())
        throw InputError("--page", "must be a whole number from 1 to " + std::to_string(walk.pages().size()));
    walk.goTo(page - 1);
    return walk;
}

} // namespace hotlab
