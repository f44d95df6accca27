#include "app/lessons/editor/page_preview.h"

#include "views/lessons/lesson_panel.h"
#include "views/lessons/magnifier.h"
#include "views/lessons/page_view.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QApplication>
#include <QPainter>
#include <qcustomplot.h>

namespace hotlab {
namespace {

/// Enough for a large preview on a dense screen.
constexpr int previewPixelsPerPoint = 2;

void fillPanel(LessonPanel& panel, const LessonWalk& walk, const Figures& figures) {
    panel.setFixedWidth(panel.widthIn(Magnifier::minContentSize.width(), walk.visibility() == Visibility::Nothing));
    panel.showPage(walk, {"Finish"});
    panel.showScenario(walk.scenario(), walk.span().toS, false);
    panel.text()->showFigures(figures);
    panel.text()->showAttempt(figures, true, false);
}

void fillView(PageView& view, const FinishedPage& page, Visibility visibility) {
    view.setMagnification(previewPixelsPerPoint);
    if (visibility == Visibility::Everything)
        view.showBaseline(page.evidence.backdrop, page.evidence.baseline);
    view.showDrawing(page.drawing);
    view.showMoment(page.moment);
    view.showPlayhead(page.moment.timeS);
}

} // namespace

PagePreview::PagePreview() {
    identify(this, "pagePreview", "The page as it will look");
}

void PagePreview::showPage(const FinishedPage& page, const LessonWalk* asked) {
    const LessonWalk& walk = asked != nullptr ? *asked : page.walk;
    Intents unheard;
    QWidget slide;
    slide.setAttribute(Qt::WA_DontShowOnScreen);
    slide.setAttribute(Qt::WA_QuitOnClose, false);
    slide.setStyleSheet(styleSheetOf(theme()));
    slide.setFixedSize(Magnifier::minContentSize);
    auto* panel = new LessonPanel(&unheard, true);
    QBoxLayout* row = newRow({panel}, {.margins = {6, 6, 6, 6}, .spacing = 6});
    slide.setLayout(row);
    std::optional<PageView::Parts> parts = PageView::partsOf(walk, false);
    PageView* view = parts ? new PageView(std::move(*parts), &unheard) : nullptr;
    if (view != nullptr)
        row->addWidget(view, 1);
    slide.show();
    fillPanel(*panel, walk, Figures(page.moment.report));
    if (view != nullptr)
        fillView(*view, page, walk.visibility());
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    for (QCustomPlot* plot : slide.findChildren<QCustomPlot*>())
        plot->replot(QCustomPlot::rpQueuedRefresh); // the replot that is queued would come too late

    picture_ = QImage(slide.size() * previewPixelsPerPoint, QImage::Format_RGB32);
    picture_.setDevicePixelRatio(previewPixelsPerPoint);
    picture_.fill(theme().page);
    slide.render(&picture_, {}, {}, DrawChildren);
    QStringList words;
    for (const QLabel* label : panel->text()->findChildren<QLabel*>())
        words.push_back(label->text());
    setAccessibleDescription(words.join('\n'));
    update();
}

void PagePreview::paintEvent(QPaintEvent* /*event*/) {
    if (picture_.isNull())
        return;
    // A painter that shrinks a picture skips pixels, and small type would break up.
    QImage fitted = picture_.scaled(size() * devicePixelRatioF(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
    fitted.setDevicePixelRatio(devicePixelRatioF());
    QRectF place({}, fitted.deviceIndependentSize());
    place.moveLeft(std::floor((width() - place.width()) / 2));
    QPainter painter(this);
    painter.drawImage(place.topLeft(), fitted);
    painter.setPen(theme().border);
    painter.drawRect(place.adjusted(0, 0, -1, -1));
}

} // namespace hotlab
