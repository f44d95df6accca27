#include "app/lessons/lesson_order.h"

#include "app/files/files.h"
#include "model/lesson/authoring.h"

namespace hotlab {
namespace {

QStringList presetsOnPath() {
    QStringList names = presetNames();
    names.removeIf([](const QString& name) { return !isOnPath(loadPreset(name)); });
    return names;
}

} // namespace

bool isOnPath(const Scenario& scenario) {
    return scenario.lesson && scenario.lesson->pathMinutes > 0;
}

QString lessonNextTo(const QString& name, int places, bool inClass) {
    QStringList names = inClass ? presetsOnPath() << recapName : QStringList();
    if (!names.contains(name))
        names = presetNames();
    return names.contains(name) ? names.value(names.indexOf(name) + places) : QString();
}

SharedLesson lessonNamed(const QString& name) {
    if (name != recapName)
        return loadPreset(name).lesson;
    std::vector<SharedLesson> lessons;
    for (const QString& preset : presetsOnPath())
        lessons.push_back(loadPreset(preset).lesson);
    return recapOf(lessons);
}

} // namespace hotlab
