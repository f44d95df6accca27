#include "views/pictures/time_picture.h"

#include "model/wording/vocabulary.h"
#include "views/plots/heat_plot.h"
#include "views/plots/line_plot.h"
#include "views/plots/playhead_overlay.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr int changeLabelsPx = 20;

} // namespace

/// A ring around a point of whichever plot is shown, and a few words where the plot has room.
class CalloutOverlay : public QWidget {
public:
    CalloutOverlay(std::optional<Callout> callout, QWidget* parent) : QWidget(parent), callout_(std::move(callout)) {
        setObjectName("callout");
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

    void pointInto(const TimePlot* plot) {
        plot_ = plot;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (plot_ == nullptr || !callout_ || !callout_->atS)
            return;
        constexpr double ringPx = 13;
        const QPointF target = plot_->pointOfInterest(*callout_->atS) + plot_->pos();
        const QRectF room = QRectF(plot_->geometry()).marginsRemoved(plot_->axisRect()->margins());
        const QString text = qt(callout_->text);
        QRectF words(0, 0, std::min<double>(widthOf(text, TextRole::Verdict) + 14, room.width()), 24);
        const QPointF away(target.x() > room.center().x() ? -1 : 1, target.y() > room.center().y() ? -1 : 1);
        words.moveCenter(target + QPointF(away.x() * words.width() / 3, away.y() * 58));
        words.moveLeft(std::clamp(words.left(), room.left(), std::max(room.left(), room.right() - words.width())));
        const QPointF foot(std::clamp(target.x() + away.x() * 24, words.left(), words.right()),
                           away.y() > 0 ? words.top() : words.bottom());
        QLineF leader(target, foot);
        leader.setP1(leader.pointAt(ringPx / leader.length()));

        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().text, 1.8));
        painter.drawEllipse(target, ringPx, ringPx);
        painter.drawLine(leader);
        painter.setBrush(theme().card);
        painter.setPen(theme().text);
        painter.drawRoundedRect(words, 5, 5);
        drawTextLine(painter, words, text, TextRole::Verdict, theme().text, Qt::AlignHCenter);
    }

private:
    std::optional<Callout> callout_;
    const TimePlot* plot_ = nullptr;
};

TimePicture::TimePicture(PictureChoice choice, Intents* intents)
    : choice_(std::move(choice)), axis_(new TimeAxis), ghostHeat_(new HeatPlot(axis_, intents)),
      heat_(new HeatPlot(axis_, intents)), line_(new LinePlot(axis_, intents, 36)), labelRoom_(new QWidget),
      overlay_(new PlayheadOverlay(axis_, labelRoom_, this)), callout_(new CalloutOverlay(choice_.callout, this)) {
    axis_->setParent(this);
    line_->setObjectName("linePlot");
    setLayout(newColumn({{ghostHeat_, 3}, {heat_, 8}, {line_, 8}, labelRoom_},
                        {.margins = {0, 0, 0, changeLabelsPx}, .spacing = 0}));
    for (TimePlot* plot : std::initializer_list<TimePlot*>{ghostHeat_, heat_, line_}) {
        plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        plot->setTimeLabels(true);
        plot->hide();
    }
    ghostHeat_->setTimeLabels(false);
    labelRoom_->setFixedHeight(1);
    if (choice_.id == pinnedHeatmapId)
        heat_->setRunName("Pinned");
    if (choice_.callout && choice_.callout->atS)
        heat_->makeRoomAt(*choice_.callout->atS);
    overlay_->raise();
    callout_->raise();
}

void TimePicture::showDrawing(const DrawingPtr& drawing) {
    const bool isFirst = std::exchange(drawing_, drawing) == nullptr;
    const DrawingPtr& ghost = backdrop_.ghost;
    axis_->fit(*drawing, ghost.get());
    if (isFirst && choice_.shown)
        axis_->show(*choice_.shown);

    const std::optional<PlotSpec> spec = plotNamed(choice_.id, *drawing, ghost.get());
    if (spec)
        line_->showPlot(*spec, {drawing, ghost, backdrop_.ghostName});
    heat_->showDrawing(spec ? nullptr : drawing);
    ghostHeat_->showDrawing(spec ? nullptr : ghost);
    line_->setVisible(spec.has_value());
    heat_->setVisible(!spec);
    ghostHeat_->setVisible(!spec && ghost);
    overlay_->showDrawing(*drawing);
    overlay_->showPinned(spec ? nullptr : ghost.get(), ghostHeat_);
    callout_->pointInto(spec ? static_cast<TimePlot*>(line_) : heat_);
}

void TimePicture::showMoment(const Moment& moment) {
    heat_->showMoment(moment);
    overlay_->showSpan(moment.report.span);
}

void TimePicture::showPlayhead(double timeS) {
    overlay_->showPlayhead(timeS);
}

void TimePicture::showBackdrop(const Backdrop& backdrop) {
    backdrop_ = backdrop;
    ghostHeat_->makeGhost(qt(capitalized(backdrop.ghostName.toStdString())));
    if (drawing_)
        showDrawing(DrawingPtr(drawing_));
}

void TimePicture::resizeEvent(QResizeEvent* /*event*/) {
    overlay_->setGeometry(rect());
    callout_->setGeometry(rect());
}

} // namespace hotlab
