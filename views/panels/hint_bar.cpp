#include "views/panels/hint_bar.h"

#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QHBoxLayout>

namespace hotlab {

HintBar::HintBar(const QString& hint) {
    identify(this, "hint", "A first step");
    setLook(this, "lit");
    QPushButton* lesson = newButton("hintLesson", "Take the lesson", "link");
    QPushButton* close = newButton("hintClose", "Close", "link");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 3, 6, 3);
    row->addWidget(newProse("hintText", unbroken(hint), fontOf(TextRole::Body)), 1);
    for (QPushButton* link : {lesson, close}) {
        link->setStyleSheet("background: transparent");
        row->addWidget(link);
        connect(link, &QPushButton::clicked, this, &QObject::deleteLater);
    }
    connect(lesson, &QPushButton::clicked, this, &HintBar::lessonAsked);
}

} // namespace hotlab
