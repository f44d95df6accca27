#include "tests/window/lesson_driver.h"

#include <QGraphicsProxyWidget>
#include <QGraphicsView>

namespace hotlab::test {

const LessonWalk* walkOf(Driver& user) {
    return user.window().lessons()->walk();
}

QWidget* screenOf(Driver& user) {
    auto* view = user.window().findChild<QGraphicsView*>("presentation");
    return view ? qgraphicsitem_cast<QGraphicsProxyWidget*>(view->items().constLast())->widget()
                : user.find("lessonScreen");
}

QString wordsIn(const QWidget* area) {
    QStringList words;
    for (const QWidget* widget : area->findChildren<QWidget*>())
        if (widget->isVisible())
            words.push_back(widget->property("text").toString().remove(QChar(0x2060)));
    return words.join('\n');
}

void startAt(Driver& user, const std::function<bool(const LessonStep&)>& wanted) {
    user.click("lesson");
    user.click("answer:0");
    while (!wanted(walkOf(user)->page()))
        user.click("lessonNext");
    settle(user);
}

void settle(Driver& user) {
    Playback* playback = user.window().lab()->playback();
    playback->setPlaying(false);
    playback->seek(walkOf(user)->span().toS);
    user.window().waitUntilDrawn();
}

void keepPicture(Driver& user, const QString& name, QWidget* of) {
    user.window().waitUntilDrawn();
    if (const QString folder = qEnvironmentVariable("HOTLAB_PICTURES"); !folder.isEmpty())
        (of ? of : &user.window())->grab().save(folder + "/" + name + ".png");
}

} // namespace hotlab::test
