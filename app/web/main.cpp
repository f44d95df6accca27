// The start of the program in a browser. No event loop can wait there, so main returns with the window open.

#include "app/commands/command_line.h"
#include "app/files/files.h"
#include "app/lessons/lesson_controller.h"
#include "app/links/link_actions.h"
#include "app/web/page.h"
#include "app/web/probe.h"
#include "app/web/tab_state.h"
#include "app/web/uploads.h"
#include "app/window/application.h"
#include "app/window/dialog_parts.h"
#include "app/window/habits.h"
#include "app/window/main_window.h"

#include <QAction>
#include <QApplication>

namespace hotlab {
namespace {

/// A page cannot quit or open a file again, and Ctrl+N and Ctrl+R are the browser's.
void dropWhatAPageCannotDo(MainWindow* window) {
    for (const char* name : {"quit", "recent"})
        window->findChild<QAction*>(name)->setVisible(false);
    for (const char* name : {"new", "exportReport"})
        window->findChild<QAction*>(name)->setShortcut({});
}

/// Qt nests an event loop for a scroll bar's menu and for dragging selected text. In a page that would never end.
class NoNestedLoops : public QObject {
public:
    NoNestedLoops() : QObject(qApp) { qApp->installEventFilter(this); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        // A menu measures by the same distance whether the mouse has moved since it opened.
        if (event->isPointerEvent())
            QApplication::setStartDragDistance(QApplication::activePopupWidget() ? usualDragPx_
                                                                                 : std::numeric_limits<short>::max());
        return event->type() == QEvent::ContextMenu && watched->inherits("QScrollBar");
    }

private:
    int usualDragPx_ = QApplication::startDragDistance();
};

void followPresenting(LessonController* lessons) {
    QObject::connect(lessons, &LessonController::moved, lessons, [lessons, wasPresenting = false]() mutable {
        if (std::exchange(wasPresenting, lessons->isPresenting()) != lessons->isPresenting())
            callPage("fillScreen", {{"on", wasPresenting}});
    });
    // The browser takes Esc for itself, and only says that it has left the full screen.
    listenToPage("leftFullScreen", [lessons](const QJsonValue& /*nothing*/) {
        if (lessons->isPresenting())
            lessons->togglePresenting();
    });
}

void openInPage() {
    new NoNestedLoops;
    useTheme(rememberedTheme());
    const QString first = presetNames().constFirst();
    auto* window = new MainWindow(loadPreset(first), first);
    dropWhatAPageCannotDo(window);
    window->setWindowFlag(Qt::FramelessWindowHint);
    window->showFullScreen();
    window->setFocus(); // not a button, which would take Space for itself
    const auto showTitle = [window] {
        callPage("showTitle", {{"title", window->windowTitle().replace("[*] – ", " – ").replace("[*][*]", "[*]")}});
    };
    showTitle();
    QObject::connect(window, &QWidget::windowTitleChanged, showTitle);
    receiveUploads(window);
    followPresenting(window->lessons());
    answerProbes(window);
    answerPage("refocus", [window](const QJsonValue& /*nothing*/) {
        if (QApplication::activePopupWidget() == nullptr)
            frontmostOver(window)->activateWindow();
        return QJsonValue();
    });

    const auto followLink = [window] {
        const QString fragment = callPage("takeLink").toString();
        if (!fragment.isEmpty())
            openLink(fragment, window->files(), window->lessons(), window);
        return !fragment.isEmpty();
    };
    listenToPage("linked", [followLink](const QJsonValue& /*nothing*/) { followLink(); });
    const bool isRestored = (new TabState(window))->restore();
    if (!followLink() && !isRestored)
        window->showHint();
}

} // namespace
} // namespace hotlab

/// With arguments it runs a command, so that a test can hold its figures against the desktop's.
int main(int argc, char** argv) {
    if (argc > 1)
        return hotlab::runCommandLine(argc, argv);
    static int count = argc;
    hotlab::nameApplication();
    new QApplication(count, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    hotlab::dressApplication();
    // From inside an event, since Qt would never carry out a deleteLater that is called outside of one.
    QMetaObject::invokeMethod(qApp, hotlab::openInPage, Qt::QueuedConnection);
    return 0;
}
