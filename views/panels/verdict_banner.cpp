#include "views/panels/verdict_banner.h"

#include "model/base/quantity.h"
#include "model/wording/judgement_words.h"
#include "model/wording/verdict_line.h"
#include "model/wording/verdict_words.h"
#include "views/intents.h"
#include "views/style/glossary.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QPainter>
#include <fmt/format.h>

namespace hotlab {
namespace {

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

/// Whether a moment's verdict would let a person miss this incident.
bool isHiddenBy(const Report& report, const Run& run, const Incident& incident) {
    if (report.verdict.isWell()) // while a cap refuses requests, the verdict says so already
        return report.verdict.kind == VerdictKind::Healthy || incident.sort != Incident::Sort::Refusals;
    return incident.sort == Incident::Sort::Overload && incident.failedShare > 0 &&
           !hasIncident(run, report.span, Thresholds::ofFailures());
}

} // namespace

VerdictBanner::VerdictBanner(Intents* intents)
    : text_(newPlainLabel("verdictText", "", TextRole::Body, "", 2)),
      checking_(newPlainLabel("checking", "", TextRole::Caption, "muted")),
      more_(newButton("why", "Why?", "link", [this] { listCauses(); })),
      incident_(newButton("nextIncident", "", "link", [this, intents] { emit intents->pauseAt(nextIncidentS_); })) {
    identify(this, "verdict", "Verdict");
    text_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    checking_->setFixedWidth(widthOf("checking…", TextRole::Caption) + 4);
    more_->setAccessibleName("The causes, and the harm done");
    incident_->setAccessibleName("Go to the next incident");
    for (QPushButton* link : {incident_, more_})
        link->setStyleSheet("background: transparent; text-align: right");
    setLayout(newRow({{text_, 1}, checking_, incident_, more_}, {.margins = {0, 3, 8, 3}, .spacing = 4}));
    incident_->hide();
}

void VerdictBanner::showDrawing(const DrawingPtr& drawing) {
    drawing_ = drawing;
    const bool isDraft = drawing->stage == Drawing::Stage::Draft;
    checking_->setText(drawing->isJudged() ? "" : isDraft ? "draft…" : "checking…");
    checking_->setToolTip(drawing->isJudged() || isDraft
                              ? ""
                              : glossaryTip("events engine", "The events engine has yet to confirm this."));
}

void VerdictBanner::listCauses() {
    // A label cannot be the popup itself: it takes the keys and clicks that would close one.
    auto* popup = new QFrame(this, Qt::Popup);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    popup->setFrameShape(QFrame::StyledPanel);
    auto* list = new QLabel(unbroken(causes_));
    identify(list, "causes", "Causes");
    list->setTextFormat(Qt::PlainText);
    list->setFont(fontOf(TextRole::Body));
    list->setWordWrap(true);
    popup->setLayout(newColumn({list}));
    const int widthPx = std::min(width(), 640);
    popup->setFixedSize(widthPx, popup->heightForWidth(widthPx));
    popup->move(mapToGlobal(rect().bottomRight() - QPoint(widthPx, 0)));
    popup->show();
}

std::vector<Incident> VerdictBanner::showIncidents(const Report& report) {
    std::vector<Incident> others;
    std::ranges::copy_if(drawing_->incidents, std::back_inserter(others),
                         [&](const Incident& incident) { return isHiddenBy(report, *drawing_->run, incident); });
    incident_->setVisible(!others.empty());
    if (others.empty())
        return {};
    const auto later = std::ranges::find_if(
        others, [&](const Incident& incident) { return incident.worstAtS >= report.span.toS - instantS; });
    const Incident& next = later == others.end() ? others.front() : *later;
    nextIncidentS_ = timeShowing(drawing_->scenario(), next);
    if (!report.verdict.isWell())
        incident_->setText("Show failures");
    else
        incident_->setText(others.size() > 1 ? QString("Next of %1").arg(others.size()) : "Show it");
    incident_->setToolTip(qt(
        fmt::format("From {} to {} into the run", clockText(next.span.fromS, true), clockText(next.span.toS, true))));
    return others;
}

void VerdictBanner::showMoment(const Moment& moment) {
    const Report& report = moment.report;
    const std::vector<Incident> others = showIncidents(report);
    const bool isLull = report.verdict.kind == VerdictKind::Healthy && !others.empty();
    const QString headline =
        qt(isLull ? calmLine(drawing_->scenario(), others, report.span) : verdictLine(report, moment.byMeanLoad));
    const QString title = qt(verdictTitle(report.verdict.kind));
    if (text_->text() != headline)
        setToolTip(glossaryTip(title + " " + headline));
    text_->setText(headline);

    const std::vector<Cause>& causes = report.verdict.causes;
    causes_ = title + ". " + qt(verdictHeadline(report));
    for (std::size_t cause = 1; cause < causes.size(); ++cause)
        causes_ += "\n\n" + qt(verdictTitle(causes[cause].kind) + ". " + causeText(causes[cause], report));
    more_->setText(causes.size() > 1 ? QString("Why? (%1 causes)").arg(causes.size()) : "Why?");
    kind_ = report.verdict.kind;
    const QString signedTitle = QString(lookOf(*kind_).sign) + " " + title + (isLull ? " now" : "");
    if (std::exchange(title_, signedTitle) == signedTitle)
        return;
    layout()->setContentsMargins(widthOf(title_, TextRole::Verdict) + 26, 3, 8, 3);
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
    drawBox(painter, QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), mixed(colours.card, colour, 0.35),
            mixed(colours.card, colour, 0.1), 8);
    drawTextLine(painter, rect().adjusted(12, 0, 0, 0), title_, TextRole::Verdict, colour);
}

} // namespace hotlab
