#include "views/panels/shard_keys_view.h"

#include "model/wording/captions.h"
#include "model/wording/vocabulary.h"
#include "views/style/widgets.h"

#include <QPainter>

namespace hotlab {
namespace {

/// The first names, then one line for all the others.
std::vector<NameLoad> linesOf(const ShardContents& contents, std::size_t most) {
    constexpr double roundingLoad = 1e-6;
    std::vector<NameLoad> lines = contents.names;
    double otherLoad = contents.otherLoad;
    double otherKeys = contents.otherKeys;
    for (; lines.size() + (otherLoad > roundingLoad ? 1 : 0) > most; lines.pop_back()) {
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
    setLook(this, "card");
    setMinimumHeight(120);
}

void ShardKeysView::showMoment(const Moment& moment) {
    contents_ = moment.contents;
    subtitle_ = qt(shardKeysSubtitle(moment));
    note_ = qt(shardNoteOf(moment));
    setAccessibleName("Keys on " + qt(vocabularyOf(moment.settings.cluster.kind).shard) + " " +
                      QString::number(moment.shard));
    QStringList spoken;
    for (const NameLoad& name : linesOf(contents_, 6))
        spoken.push_back(qt(name.name) + ": " + qt(formatPercent(name.load)));
    setAccessibleDescription(spoken.join('\n'));
    setToolTip(plainTip(
        spoken.join('\n') +
        "\n\nClick a row of the heatmap to list that shard's keys. Click it again to go back to the hottest shard."));
    update();
}

void ShardKeysView::paintEvent(QPaintEvent* /*event*/) {
    if (accessibleName().isEmpty())
        return;
    const Theme& colours = theme();
    const QRect area = rect().adjusted(12, 44, -12, note_.isEmpty() ? -6 : -24);
    QPainter painter(this);
    drawTextLine(painter, QRect(12, 8, area.width(), 18), accessibleName(), TextRole::Title, colours.text);
    drawTextLine(painter, QRect(12, 27, area.width(), 14), subtitle_, TextRole::Small, colours.muted);
    drawTextLine(painter, QRect(12, height() - 23, area.width(), 16), note_, TextRole::Small, colours.muted);

    const int rowPx = std::clamp(area.height() / 7, 17, 30);
    const TextRole role = rowPx >= 22 ? TextRole::Body : TextRole::Small;
    const std::vector<NameLoad> lines =
        linesOf(contents_, static_cast<std::size_t>(std::max(area.height() / rowPx, 2)));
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
        const double barPx = std::max(1.0, (area.width() - namePx - 62) * line.load / most);
        painter.fillRect(QRectF(row.left() + namePx + 6, row.center().y() - rowPx * 0.22, barPx, rowPx * 0.5),
                         line.hotKey ? colours.hot : loadColour(0.55));
        row.translate(0, rowPx);
    }
}

} // namespace hotlab
