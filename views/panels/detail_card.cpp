#include "views/panels/detail_card.h"

#include "model/results/totals.h"
#include "model/wording/captions.h"
#include "model/wording/fix_costs.h"
#include "model/wording/vocabulary.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QPainter>

namespace hotlab {
namespace {

/// The first names, then one line for all the others.
std::vector<NameLoad> linesOf(const ShardContents& contents, std::size_t most) {
    constexpr double roundingLoad = 1e-6;
    constexpr double notableShare = 0.005;
    std::vector<NameLoad> lines = contents.names;
    double otherLoad = contents.otherLoad;
    double otherKeys = contents.otherKeys;
    for (; lines.size() + (otherLoad > roundingLoad ? 1 : 0) > most ||
           (lines.size() > 1 && lines.back().load < notableShare);
         lines.pop_back()) {
        otherLoad += lines.back().load;
        ++otherKeys;
    }
    if (otherLoad > roundingLoad)
        lines.push_back(
            {otherKeys >= 1 ? countOf(std::round(otherKeys), "other", "others") : "the rest", otherLoad, {}});
    return lines;
}

/// Names a part of the card, and puts that name over its text. Returns its layout.
QBoxLayout* layOutPart(QWidget* part, const QString& objectName, const QString& title, QLabel* text) {
    identify(part, objectName, title);
    QBoxLayout* column = newColumn({newProse("", title, fontOf(TextRole::Title)), text}, {.margins = {}, .spacing = 3});
    part->setLayout(column);
    return column;
}

} // namespace

/// The busiest names on the shard in focus, as many as fit, and the rest together. Each has its share of the load.
class ShardKeysView : public QWidget {
public:
    void showMoment(const Moment& moment);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ShardContents contents_;
    QString subtitle_;
    QString note_;
};

void ShardKeysView::showMoment(const Moment& moment) {
    contents_ = moment.contents;
    double whole = contents_.otherLoad;
    for (const NameLoad& name : contents_.names)
        whole += name.load;
    for (NameLoad& name : contents_.names)
        name.load = shareOf(name.load, whole);
    contents_.otherLoad = shareOf(contents_.otherLoad, whole);
    subtitle_ = qt(shardKeysSubtitle(moment));
    note_ = qt(shardNoteOf(moment));
    setAccessibleName("Keys on " + qt(vocabularyOf(moment.settings.cluster.kind).shard) + " " +
                      QString::number(moment.shard));
    QStringList spoken;
    for (const NameLoad& name : linesOf(contents_, 6))
        spoken.push_back(qt(name.name) + ": " + qt(formatPercent(name.load)));
    setAccessibleDescription(spoken.join('\n'));
    setToolTip(plainTip(spoken.join('\n') + "\n\nClick a row of the heatmap, or a queue, to list that shard's keys. "
                                            "Click it again to go back to the hottest shard."));
    update();
}

void ShardKeysView::paintEvent(QPaintEvent* /*event*/) {
    if (accessibleName().isEmpty())
        return;
    const Theme& colours = theme();
    const bool hasNote = !note_.isEmpty() && height() > 90;
    const QRect area = rect().adjusted(0, 20, 0, hasNote ? -16 : 0);
    QPainter painter(this);
    const QRect title(0, 0, width(), 18);
    drawTextLine(painter, title, accessibleName(), TextRole::Title, colours.text);
    if (widthOf(accessibleName(), TextRole::Title) + widthOf(subtitle_, TextRole::Caption) + 8 < width())
        drawTextLine(painter, title, subtitle_, TextRole::Caption, colours.muted, Qt::AlignRight);
    if (hasNote)
        drawTextLine(painter, QRect(0, area.bottom() + 1, width(), 15), note_, TextRole::Caption, colours.muted);

    constexpr int maxLines = 5;
    const int rowPx = std::clamp(area.height() / maxLines, 17, 26);
    constexpr TextRole role = TextRole::Body;
    const std::vector<NameLoad> lines =
        linesOf(contents_, static_cast<std::size_t>(std::clamp(area.height() / rowPx, 2, maxLines)));
    const QFontMetrics metrics(fontOf(role));
    double most = 1e-9;
    int namePx = 80;
    for (const NameLoad& line : lines) {
        most = std::max(most, line.load);
        namePx = std::max(namePx, std::min(metrics.horizontalAdvance(qt(line.name)) + 2, area.width() - 86));
    }
    QRect row(area.left(), area.top(), area.width(), rowPx);
    for (const NameLoad& line : lines) {
        drawTextLine(painter, row, elidedName(line.name, role, namePx), role, colours.text);
        drawTextLine(painter, row, qt(formatPercent(line.load)), role, colours.text, Qt::AlignRight);
        const double barPx = std::max(1.0, (area.width() - namePx - 66) * line.load / most);
        painter.fillRect(QRectF(row.left() + namePx + 6, row.center().y() - rowPx * 0.22, barPx, rowPx * 0.5),
                         line.hotKey ? colours.key : loadColour(0.55));
        row.translate(0, rowPx);
    }
}

DetailCard::DetailCard()
    : costs_(new QWidget), costsText_(newProse("costsText", "", fontOf(TextRole::Body))),
      invitation_(newProse("", "", fontOf(TextRole::Caption), "muted")), keys_(new ShardKeysView), hint_(new QWidget),
      hintText_(newProse("hintText", "", fontOf(TextRole::Body))),
      parts_(newColumn({{costs_, 1}, {keys_, 1}, {hint_, 1}}, {.margins = {10, 5, 8, 4}})) {
    identify(this, "detailCard", "Costs and keys");
    setLook(this, "inset");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    keys_->setObjectName("shardKeys");
    keys_->setMinimumHeight(54);

    QBoxLayout* costs = layOutPart(costs_, "fixCosts", "What this fix costs", costsText_);
    costs->addStretch();
    costs->addWidget(invitation_);

    QPushButton* lesson = newButton("hintLesson", "Take the lesson", "link");
    QPushButton* close = newButton("hintClose", "Close", "link");
    for (QPushButton* link : {lesson, close}) {
        link->setStyleSheet("background: transparent");
        connect(link, &QPushButton::clicked, this, &DetailCard::hintClosed);
    }
    connect(lesson, &QPushButton::clicked, this, &DetailCard::lessonAsked);
    QBoxLayout* hint = layOutPart(hint_, "hint", "A first step", hintText_);
    hint->addLayout(newRow({lesson, close, SpareSpace{}}));
    hint->addStretch();

    setLayout(newColumn({newReadingArea("detailScroll", accessibleName(), parts_)}, {.margins = {1, 1, 1, 1}}));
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
