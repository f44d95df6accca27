#include "app/links/link_actions.h"

#include "app/files/files.h"
#include "app/lessons/lesson_controller.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"
#include "model/lesson/homework.h"

#include <QClipboard>
#include <QGuiApplication>

namespace hotlab {
namespace {

/// A lesson's page while that is as the lesson sets it, or else the scenario as it stands.
Link linkToWhatIsShown(Lab* lab, const LessonWalk* walk) {
    if (walk == nullptr || walk->scenario() != lab->scenario())
        return linkTo(lab->scenario());
    Scenario start = walk->lesson()->origin;
    start.lesson = walk->lesson();
    return linkTo(start, walk->index());
}

QString noteOnCopied(const Link& link, const QString& address) {
    const SharedLesson& lesson = link.scenario.lesson;
    QString note = link.page ? QString("The link to page %1 is copied.").arg(*link.page + 1) : "The link is copied.";
    if (lesson && lesson->isForStudents)
        note += link.scenario == copyForStudents(link.scenario) ? " It holds no answers." : " It holds your settings.";
    else if (lesson && presetWith(*lesson).isEmpty())
        note += " It holds the lesson's answers; the Export menu has a link for students.";
    if (address.size() > longestSafeLink)
        note +=
            QString(" It has %L1 characters, and some mail and chat programs cut so long a link.").arg(address.size());
    return note;
}

void copyLink(Lab* lab, QWidget* window, const Link& link) {
    findSiteAddress(window, [=](const QString& site) {
        attempt(window, "No link was copied.", [&] {
            const QString address = addressOf(link, site);
            QGuiApplication::clipboard()->setText(address);
            emit lab->noted(noteOnCopied(link, address));
        });
    });
}

} // namespace

void addLinkTools(MainWindow* window) {
    Lab* lab = window->lab();
    window->toolbar()->addToMenu(newAction("copyLink", "Copy link", {}, window, [=] {
        copyLink(lab, window, linkToWhatIsShown(lab, window->lessons()->walk()));
    }));
    window->toolbar()->addLessonExport(newAction("linkForStudents", "The lesson without its answers, as a link", {},
                                                 window,
                                                 [=] { copyLink(lab, window, {copyForStudents(lab->scenario())}); }));
}

void openLink(const QString& fragment, FileActions* files, LessonController* lessons, QWidget* window) {
    Link link;
    if (!attempt(window, "The link was not opened.", [&] { link = readLink(fragment); }))
        return;
    const QString name = fileNamePartOf(link.scenario.start.name);
    const QString file = (name.isEmpty() ? "link" : name) + ".json";
    files->openScenario(link.scenario, link.preset.isEmpty() ? file : link.preset, [lessons, page = link.page] {
        if (page)
            lessons->openOwnLesson(*page);
    });
}

} // namespace hotlab
