#include "views/panels/verdict_banner.h"

#include "model/wording/verdict_words.h"
#include "views/intents.h"
#include "views/style/glossary.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace hotlab {
namespace {

constexpr int verdictTitlePx = 150;

struct VerdictLook {
    const char* sign;
    QColor Theme::*colour;
};

VerdictLook lookOf(VerdictKind kind) {
    switch (kind) {
    case VerdictKind::Healthy:
        return {"✓", &Theme::good};
    case VerdictKind::Limited:
        return {"◐", &Theme::accent};
    case VerdictKind::HotShard:
    case VerdictKind::Backlog:
    case VerdictKind::TooLarge:
        return {"▲", &Theme::warm};
    case VerdictKind::Undersized:
    case VerdictKind::FanOut:
        return {"■", &Theme::hot};
    default:
        return {"▲", &Theme::hot};
    }
}

} // namespace

VerdictBanner::VerdictBanner(Intents* intents)
    : text_(new PlainLabel(TextRole::Body, "", 3)), engine_(newButton("engine", "", "link")),
      more_(newButton("moreCauses", "", "link")) {
    identify(this, "verdict", "Verdict");
    text_->setObjectName("verdictText");
    text_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    auto* links = new QWidget;
    links->setFixedWidth(verdictTitlePx - 10);
    auto* linkRow = new QHBoxLayout(links);
    linkRow->setContentsMargins({});
    linkRow->setSpacing(0);
    for (QPushButton* link : {engine_, more_}) {
        link->setFont(fontOf(TextRole::Small));
        link->setStyleSheet("background: transparent");
        linkRow->addWidget(link, 0, Qt::AlignLeft);
    }
    linkRow->addStretch();
    more_->hide();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 2, 10, 2);
    row->setSpacing(0);
    row->addWidget(links, 0, Qt::AlignBottom);
    row->addWidget(text_, 1);
    connect(engine_, &QPushButton::clicked, this, [this, intents] { chooseEngine(intents); });
    connect(more_, &QPushButton::clicked, this, &VerdictBanner::listCauses);
}

void VerdictBanner::showDrawing(const Drawing& drawing) {
    const bool awaits = drawing.stage == Drawing::Stage::AwaitsEvents;
    const QString name = qt(nameOf(drawing.run->engine)) + (awaits ? "…" : "");
    if (engine_->text() == name)
        return;
    engine_->setText(name);
    engine_->setAccessibleName("Engine: " + name);
    engine_->setToolTip(
        glossaryTip(name + " engine", awaits ? "The events engine's run is on its way. Click to choose the engine."
                                             : "Click to choose the engine."));
}

void VerdictBanner::chooseEngine(Intents* intents) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& [engine, name, text] :
         {std::tuple{EngineChoice::Auto, "engine:auto", "Auto: events where rates are least sure"},
          std::tuple{EngineChoice::Fluid, "engine:fluid", "Fluid: moves rates, at once"},
          std::tuple{EngineChoice::Events, "engine:events", "Events: follows single requests"}}) {
        QAction* action =
            menu->addAction(text, intents, [intents, chosen = engine] { emit intents->chooseEngine(chosen); });
        action->setObjectName(name);
        action->setCheckable(true);
        action->setChecked(engine == intents->engine);
    }
    menu->popup(engine_->mapToGlobal(engine_->rect().bottomLeft()));
}

void VerdictBanner::listCauses() {
    auto* list = new QLabel(causes_, this, Qt::Popup);
    list->setAttribute(Qt::WA_DeleteOnClose);
    identify(list, "causes", "Causes");
    list->setTextFormat(Qt::PlainText);
    list->setFont(fontOf(TextRole::Body));
    list->setFrameShape(QFrame::StyledPanel);
    list->setWordWrap(true);
    list->setMargin(12);
    list->setFixedWidth(std::min(width(), 640));
    list->move(mapToGlobal(rect().bottomLeft()));
    list->show();
}

void VerdictBanner::showReport(const Report& report) {
    const QString headline = qt(verdictHeadline(report));
    const QString title = qt(verdictTitle(report.verdict.kind));
    if (text_->text() != headline)
        setToolTip(glossaryTip(title + " " + headline));
    text_->setText(headline);

    QStringList causes;
    for (const Cause& cause : report.verdict.causes)
        causes.push_back(qt(verdictTitle(cause.kind) + ". " + causeText(cause, report)));
    causes_ = causes.join("\n\n");
    more_->setText(QString("+%1 more").arg(causes.size() - 1));
    more_->setAccessibleName(QString("All %1 causes").arg(causes.size()));
    more_->setVisible(causes.size() > 1);
    if (std::exchange(kind_, report.verdict.kind) == report.verdict.kind)
        return;
    setAccessibleDescription(title.toLower());
    update();
}

void VerdictBanner::paintEvent(QPaintEvent* /*event*/) {
    if (!kind_)
        return;
    const Theme& colours = theme();
    const VerdictLook look = lookOf(*kind_);
    const QColor colour = colours.*look.colour;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(mixed(colours.card, colour, 0.35));
    painter.setBrush(mixed(colours.card, colour, 0.1));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    drawLine(painter, QRect(12, 4, verdictTitlePx - 14, height() - engine_->height() - 4),
             QString(look.sign) + " " + qt(verdictTitle(*kind_)), TextRole::Verdict, colour);
}

} // namespace hotlab
