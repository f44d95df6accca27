#include "views/panels/hint_bar.h"

#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QHBoxLayout>

namespace hotlab {

HintBar::HintBar(const QString& hint)
    : hint_(unbroken(hint)), text_(newProse("hintText", hint_, fontOf(TextRole::Body))) {
    identify(this, "hint", "A first step");
    setLook(this, "lit");
    QPushButton* lesson = newButton("hintLesson", "Take the lesson", "link");
    QPushButton* close = newButton("hintClose", "Close", "link");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 3, 6, 3);
    row->addWidget(text_, 1);
    for (QPushButton* link : {lesson, close}) {
        link->setStyleSheet("background: transparent");
        row->addWidget(link);
        connect(link, &QPushButton::clicked, this, &QObject::deleteLater);
    }
    connect(lesson, &QPushButton::clicked, this, &HintBar::lessonAsked);
}

void HintBar::showOverloaded(bool overloaded) {
    wasOverloaded_ = wasOverloaded_ || overloaded;
    const bool cured = wasOverloaded_ && !overloaded;
    text_->setText(cured ? "Nothing is overloaded now. The lesson shows why, and what the fix costs." : hint_);
}

} // namespace hotlab
