#include "views/panels/shard_keys_view.h"

#include "model/results/totals.h"
#include "model/wording/captions.h"
#include "model/wording/vocabulary.h"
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

} // namespace

ShardKeysView::ShardKeysView() {
    setObjectName("shardKeys");
    setMinimumHeight(54);
}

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

    constexpr int mostLines = 5;
    const int rowPx = std::clamp(area.height() / mostLines, 17, 26);
    constexpr TextRole role = TextRole::Body;
    const std::vector<NameLoad> lines =
        linesOf(contents_, static_cast<std::size_t>(std::clamp(area.height() / rowPx, 2, mostLines)));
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

} // namespace hotlab
