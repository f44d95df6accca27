#include "views/panels/verdict_banner.h"

#include "model/base/quantity.h"
#include "model/wording/judgement_words.h"
#include "model/wording/verdict_line.h"
#include "model/wording/verdict_words.h"
#include "views/intents.h"
#include "views/style/glossary.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr int verdictTitlePx = 142;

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
    : text_(new PlainLabel(TextRole::Body, "", 2)), engine_(newButton("engine", "", "link")),
      more_(newButton("why", "Why?", "link")), incident_(newButton("nextIncident", "", "link")) {
    identify(this, "verdict", "Verdict");
    text_->setObjectName("verdictText");
    text_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    more_->setAccessibleName("The causes, and the harm done");
    engine_->setFont(fontOf(TextRole::Small));
    engine_->setFixedWidth(52);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(verdictTitlePx, 3, 6, 3);
    row->setSpacing(4);
    row->addWidget(text_, 1);
    for (QPushButton* link : {incident_, more_, engine_}) {
        link->setStyleSheet("background: transparent; text-align: right");
        row->addWidget(link);
    }
    connect(engine_, &QPushButton::clicked, this, [this, intents] { chooseEngine(intents); });
    connect(more_, &QPushButton::clicked, this, &VerdictBanner::listCauses);
    connect(incident_, &QPushButton::clicked, this, [this, intents] { emit intents->pauseAt(nextIncidentS_); });
    incident_->setAccessibleName("Go to the next incident");
    incident_->hide();
}

void VerdictBanner::showDrawing(const Drawing& drawing) {
    incidents_ = drawing.incidents;
    const bool awaitsEvents = !drawing.isJudged();
    const QString name = qt(nameOf(drawing.run->engine)) + (awaitsEvents ? "…" : "");
    if (engine_->text() == name)
        return;
    engine_->setText(name);
    engine_->setAccessibleName("Engine: " + name);
    engine_->setToolTip(
        glossaryTip(name + " engine", awaitsEvents ? "The events engine is still running. Click to choose the engine."
                                                   : "Click to choose the engine."));
}

void VerdictBanner::chooseEngine(Intents* intents) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& [engine, name, text] :
         {std::tuple{EngineChoice::Auto, "engine:auto", "Auto: fluid, checked by events"},
          std::tuple{EngineChoice::Fluid, "engine:fluid", "Fluid: works with rates, and is fast"},
          std::tuple{EngineChoice::Events, "engine:events", "Events: follows single requests, and is slower"}}) {
        QAction* action =
            menu->addAction(text, intents, [intents, chosen = engine] { emit intents->chooseEngine(chosen); });
        action->setObjectName(name);
        action->setCheckable(true);
        action->setChecked(engine == intents->engine);
    }
    menu->popup(engine_->mapToGlobal(engine_->rect().bottomLeft()));
}

void VerdictBanner::listCauses() {
    auto* list = new QLabel(unbroken(causes_), this, Qt::Popup);
    list->setAttribute(Qt::WA_DeleteOnClose);
    identify(list, "causes", "Causes");
    list->setTextFormat(Qt::PlainText);
    list->setFont(fontOf(TextRole::Body));
    list->setFrameShape(QFrame::StyledPanel);
    list->setWordWrap(true);
    list->setMargin(12);
    list->setFixedWidth(std::min(width(), 640));
    list->move(mapToGlobal(rect().bottomRight() - QPoint(list->width(), 0)));
    list->show();
}

void VerdictBanner::showIncidents(const Report& report) {
    // While a cap refuses requests, the verdict says so already.
    std::vector<Incident> others;
    std::ranges::copy_if(incidents_, std::back_inserter(others), [&](const Incident& incident) {
        return report.verdict.kind == VerdictKind::Healthy || incident.sort != Incident::Sort::Refusals;
    });
    const bool isBetween = report.verdict.isWell() && !others.empty();
    if (incident_->isHidden() == isBetween)
        update();
    incident_->setVisible(isBetween);
    if (!isBetween)
        return;
    const auto later = std::ranges::find_if(
        others, [&](const Incident& incident) { return incident.worstAtS >= report.span.toS - instantS; });
    const Incident& next = later == others.end() ? others.front() : *later;
    // The verdict is of the second before the playhead.
    nextIncidentS_ = std::min(next.worstAtS + 1, next.span.toS);
    const auto count = static_cast<double>(others.size());
    incident_->setText(qt(fmt::format("▲ The run has {}: {}", countOf(count, "incident", "incidents"),
                                      count > 1 ? "go to the next" : "go there")));
    incident_->setToolTip(
        qt(fmt::format("From {} to {}", clockText(next.span.fromS, true), clockText(next.span.toS, true))));
}

void VerdictBanner::showReport(const Report& report) {
    showIncidents(report);
    const QString headline = qt(verdictLine(report));
    const QString title = qt(verdictTitle(report.verdict.kind));
    if (text_->text() != headline)
        setToolTip(glossaryTip(title + " " + headline));
    text_->setText(headline);

    const std::vector<Cause>& causes = report.verdict.causes;
    causes_ = title + ". " + qt(verdictHeadline(report));
    for (std::size_t cause = 1; cause < causes.size(); ++cause)
        causes_ += "\n\n" + qt(verdictTitle(causes[cause].kind) + ". " + causeText(causes[cause], report));
    more_->setText(causes.size() > 1 ? QString("Why? (%1 causes)").arg(causes.size()) : "Why?");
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
    drawTextLine(painter, QRect(12, 0, verdictTitlePx - 14, height()),
                 QString(look.sign) + " " + qt(verdictTitle(*kind_)) +
                     (incident_->isHidden() || kind_ != VerdictKind::Healthy ? "" : " now"),
                 TextRole::Verdict, colour);
}

} // namespace hotlab
