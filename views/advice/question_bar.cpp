#include "views/advice/question_bar.h"

#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {

QuestionBar::QuestionBar() : text_(newProse("question", "", fontOf(TextRole::Verdict))) {
    constexpr std::array examplesInOrderOfData{"likes, views", "messages, events", "members, scores",
                                               "a profile, a position", "a lock, a balance"};
    identify(this, "dataQuestion", "What the keys hold");
    setLook(this, "card");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(12, 9, 12, 9);
    grid->addWidget(text_, 0, 0, 1, static_cast<int>(knownData.size()));
    for (const Data kind : knownData) {
        const auto at = static_cast<int>(kind);
        const Choice& choice = fieldAt("/workload/data").setting->choices.at(at);
        QPushButton* button = newButton(qt(choice.name), qt(choice.label));
        button->setAutoDefault(false);
        button->setAccessibleDescription(examplesInOrderOfData.at(at));
        connect(button, &QPushButton::clicked, this, [this, kind] { emit answered(question_.answer(kind)); });
        QLabel* examples = newProse("", examplesInOrderOfData.at(at), fontOf(TextRole::Small), "muted");
        examples->setAlignment(Qt::AlignHCenter);
        grid->addWidget(button, 1, at);
        grid->addWidget(examples, 2, at);
        grid->setColumnStretch(at, 1);
    }
}

void QuestionBar::ask(DataQuestion question) {
    question_ = std::move(question);
    text_->setText(qt(question_.text()));
    show();
}

} // namespace hotlab
