#include "views/panels/verdict_banner.h"

#include "views/style/glossary.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QPainter>

namespace hotlab {
namespace {

constexpr int verdictTitlePx = 146;

struct VerdictLook {
    const char* title;
    QColor Theme::*colour;
};

constexpr std::array<VerdictLook, 4> verdictLooks{{{"✓  Healthy", &Theme::good},
                                                   {"▲  Hot key", &Theme::hot},
                                                   {"▲  Hot shard", &Theme::warm},
                                                   {"■  Undersized", &Theme::hot}}};

} // namespace

VerdictBanner::VerdictBanner() : text_(new PlainLabel(TextRole::Body, "", 3)) {
    identify(this, "verdict", "Verdict");
    text_->setObjectName("verdictText");
    text_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(verdictTitlePx, 2, 10, 2);
    row->addWidget(text_);
}

void VerdictBanner::showVerdict(const Verdict& verdict) {
    if (text_->text() != qt(verdict.text))
        setToolTip(glossaryTip(qt(nameOf(verdict.kind)).replace('_', ' ') + " " + qt(verdict.text)));
    text_->setText(qt(verdict.text));
    if (std::exchange(kind_, verdict.kind) == verdict.kind)
        return;
    setAccessibleDescription(qt(nameOf(verdict.kind)).replace('_', ' '));
    update();
}

void VerdictBanner::paintEvent(QPaintEvent* /*event*/) {
    if (!kind_)
        return;
    const Theme& colours = theme();
    const VerdictLook& look = verdictLooks.at(static_cast<std::size_t>(*kind_));
    const QColor colour = colours.*look.colour;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(mixed(colours.card, colour, 0.35));
    painter.setBrush(mixed(colours.card, colour, 0.1));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    drawLine(painter, QRect(14, 0, verdictTitlePx - 16, height()), look.title, TextRole::Verdict, colour);
}

} // namespace hotlab
