#include "views/panels/detail_card.h"

#include "model/wording/fix_costs.h"
#include "model/wording/vocabulary.h"
#include "views/panels/shard_keys_view.h"
#include "views/style/cards.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>

namespace hotlab {
namespace {

QVBoxLayout* newTitledColumn(QWidget* part, const QString& title, QLabel* text) {
    auto* column = new QVBoxLayout(part);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(newProse("", title, fontOf(TextRole::Title)));
    column->addWidget(text);
    return column;
}

} // namespace

DetailCard::DetailCard()
    : parts_(new QBoxLayout(QBoxLayout::TopToBottom)), costs_(new QWidget),
      costsText_(newProse("costsText", "", fontOf(TextRole::Body))),
      invitation_(newProse("", "", fontOf(TextRole::Caption), "muted")), keys_(new ShardKeysView), hint_(new QWidget),
      hintText_(newProse("hintText", "", fontOf(TextRole::Body))) {
    identify(this, "detailCard", "Costs and keys");
    setLook(this, "inset");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    identify(costs_, "fixCosts", "What this fix costs");
    QVBoxLayout* costs = newTitledColumn(costs_, costs_->accessibleName(), costsText_);
    costs->addStretch();
    costs->addWidget(invitation_);

    identify(hint_, "hint", "A first step");
    QPushButton* lesson = newButton("hintLesson", "Take the lesson", "link");
    QPushButton* close = newButton("hintClose", "Close", "link");
    auto* links = new QHBoxLayout;
    for (QPushButton* link : {lesson, close}) {
        link->setStyleSheet("background: transparent");
        links->addWidget(link);
        connect(link, &QPushButton::clicked, this, &DetailCard::hintClosed);
    }
    connect(lesson, &QPushButton::clicked, this, &DetailCard::lessonAsked);
    links->addStretch();
    QVBoxLayout* hint = newTitledColumn(hint_, hint_->accessibleName(), hintText_);
    hint->addLayout(links);
    hint->addStretch();

    auto* content = new QWidget;
    content->setLayout(parts_);
    parts_->setContentsMargins(10, 5, 8, 4);
    for (QWidget* part : std::initializer_list<QWidget*>{costs_, keys_, hint_})
        parts_->addWidget(part, 1);
    QScrollArea* scroll = newScrollArea(content);
    identify(scroll, "detailScroll", accessibleName());
    scroll->setFocusPolicy(Qt::TabFocus);
    auto* frame = new QVBoxLayout(this);
    frame->setContentsMargins(1, 1, 1, 1);
    frame->addWidget(scroll);
}

void DetailCard::setUnderFlow(bool under) {
    isUnderFlow_ = under;
    parts_->setDirection(under ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    parts_->setSpacing(under ? 6 : 24);
    arrange();
}

void DetailCard::showHint(const QString& hint) {
    hintText_->setText(unbroken(hint));
    arrange();
}

void DetailCard::showMoment(const Moment& moment) {
    QStringList costs;
    for (const std::string& cost : fixCostsOf(moment))
        costs.push_back(qt(cost));
    costsText_->setText(unbroken(costs.join(isUnderFlow_ && height() > 120 && costs.size() <= 3 ? '\n' : ' ')));
    invitation_->setText("Click a " + qt(vocabularyOf(moment.report.system).shard) + " to see its keys here.");
    isPicked_ = moment.isPicked;
    keys_->showMoment(moment);
    arrange();
}

void DetailCard::arrange() {
    const bool hasCosts = !costsText_->text().isEmpty();
    const bool hasHint = !hintText_->text().isEmpty() && !isPicked_ && (isUnderFlow_ || !hasCosts);
    const bool hasKeys = isPicked_ || (isUnderFlow_ && !hasCosts && !hasHint);
    costs_->setVisible(hasCosts);
    invitation_->setVisible(isUnderFlow_ && !hasKeys && !hasHint);
    keys_->setVisible(hasKeys);
    hint_->setVisible(hasHint);
    setVisible(hasCosts || hasKeys || hasHint);
}

} // namespace hotlab
