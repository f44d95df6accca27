#include "views/follow/follow_card.h"

#include "model/base/limits.h"
#include "views/follow/path_map.h"
#include "views/follow/stop_table.h"
#include "views/style/cards.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QStringListModel>

namespace hotlab {

FollowCard::FollowCard(Intents* intents)
    : field_(new QLineEdit), suggestions_(new QStringListModel(this)), summary_(new PlainLabel(TextRole::Body)),
      stages_(new StopTable(true)), names_(new StopTable(false)), map_(new PathMap(intents)),
      copiesLegend_(new PlainLabel(TextRole::Small, "muted")) {
    identify(this, "followCard", "Follow a key");
    setLook(this, "card");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusProxy(field_);
    summary_->setObjectName("pathSummary");
    stages_->setObjectName("pathStages");
    names_->setObjectName("pathNames");

    auto* tables = new QWidget;
    auto* stack = new QVBoxLayout(tables);
    stack->setContentsMargins({});
    stack->addWidget(stages_);
    stack->addWidget(newRule());
    stack->addWidget(names_);
    stack->addStretch();
    QScrollArea* scroll = newScrollArea(tables);
    scroll->setFocusPolicy(Qt::TabFocus);
    scroll->setAccessibleName("The key's stages and names");
    auto* body = new QHBoxLayout;
    body->addWidget(scroll, 8);
    body->addLayout(newMapColumn(), 5);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 8, 8);
    column->addLayout(newHeader());
    column->addWidget(summary_);
    column->addLayout(body, 1);
}

QLayout* FollowCard::newHeader() {
    auto* title = new PlainLabel(TextRole::Title);
    title->setText(accessibleName());
    title->setFixedWidth(title->fontMetrics().horizontalAdvance(title->text()) + 8);
    identify(field_, "followedKey", "The key to follow");
    field_->setFont(fontOf(TextRole::Body));
    field_->setMaxLength(static_cast<int>(limits::textBytes));
    field_->setToolTip(plainTip("Any key: a hot key, a background key such as key:7, or one of your own"));
    auto* completer = new QCompleter(suggestions_, field_);
    field_->setCompleter(completer);
    connect(field_, &QLineEdit::textChanged, this, &FollowCard::keyTyped);
    connect(field_, &QLineEdit::returnPressed, this, [this] { window()->setFocus(); }); // so that Space pauses
    QPushButton* close = newButton("stopFollowing", "Back to the plots", "link");
    connect(close, &QPushButton::clicked, this, &FollowCard::closeAsked);
    auto* row = new QHBoxLayout;
    row->addWidget(title);
    row->addWidget(field_, 1);
    row->addStretch(1);
    row->addWidget(close);
    return row;
}

QLayout* FollowCard::newMapColumn() {
    auto* legend = new PlainLabel(TextRole::Small, "muted");
    legend->setText("arrows out: writes scatter   ·   arrows in: reads gather");
    copiesLegend_->setText("●  a stored name     ○  a replica of it");
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    column->addWidget(map_, 1);
    for (PlainLabel* label : {legend, copiesLegend_}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    return column;
}

QString FollowCard::typedKey() const {
    return field_->text();
}

void FollowCard::setKey(const QString& key) {
    field_->setText(key);
}

void FollowCard::suggestKeys(const QStringList& keys) {
    if (suggestions_->stringList() != keys)
        suggestions_->setStringList(keys);
}

void FollowCard::showPath(const KeyPath& path) {
    field_->setPlaceholderText(qt(path.key) + ", or type any key");
    summary_->setText(qt(path.summary));
    stages_->showStops("Leaving each stage", path.stages);
    names_->showStops(qt(path.namesTitle), path.names);
    map_->showPath(path);
    copiesLegend_->setVisible(!path.copyPositions.front().empty());
}

} // namespace hotlab
