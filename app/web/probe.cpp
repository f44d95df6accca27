#include "app/web/probe.h"

#include "app/web/page.h"
#include "app/window/main_window.h"

#include <QApplication>
#include <QJsonArray>
#include <QMenu>

namespace hotlab {
namespace {

QJsonObject describedPart(const QWidget* widget, QRect box, const QString& name, const QString& text, bool isEnabled) {
    QString path = name;
    for (const QObject* above = widget; above != nullptr; above = above->parent())
        if (!above->objectName().isEmpty() && (above != widget || name != widget->objectName()))
            path.prepend(above->objectName() + ' ');
    const QPoint corner = widget->mapToGlobal(box.topLeft());
    return {{"path", path},    {"text", text},         {"enabled", isEnabled},  {"x", corner.x()},
            {"y", corner.y()}, {"width", box.width()}, {"height", box.height()}};
}

QJsonArray shownParts() {
    QJsonArray parts;
    for (const QWidget* widget : QApplication::allWidgets()) {
        if (!widget->isVisible())
            continue;
        const QString name = widget->objectName().isEmpty() ? widget->metaObject()->className() : widget->objectName();
        const QVariant text = widget->property(widget->inherits("QComboBox") ? "currentText" : "text");
        parts.append(describedPart(widget, widget->rect(), name, text.toString(), widget->isEnabled()));
        if (const auto* menu = qobject_cast<const QMenu*>(widget))
            for (QAction* action : menu->actions())
                if (action->isVisible())
                    parts.append(describedPart(menu, menu->actionGeometry(action), "item:" + action->objectName(),
                                               action->text(), action->isEnabled()));
    }
    return parts;
}

} // namespace

void answerProbes(MainWindow* window) {
    answerPage("parts", [](const QJsonValue& /*nothing*/) { return shownParts(); });
    const Runner* runner = window->lab()->runner();
    const auto runs = std::make_shared<int>(0);
    QObject::connect(runner, &Runner::drawingReady, window, [runs] { ++*runs; });
    answerPage("runs", [runs, runner](const QJsonValue& /*nothing*/) {
        return QJsonObject{{"shown", *runs}, {"busy", runner->isBusy()}};
    });
}

} // namespace hotlab
