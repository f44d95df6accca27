#include "views/pictures/sweep_picture.h"

#include "views/advice/sweep_plot.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

namespace hotlab {

SweepPicture::SweepPicture(const Field& field, Intents* intents)
    : field_(field), plot_(new SweepPlot), waiting_(newPlainLabel("", "Running each value…", TextRole::Body, "muted")) {
    waiting_->setAlignment(Qt::AlignCenter);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setLayout(newColumn({waiting_, {plot_, 1}}, {.margins = {}}));
    connect(plot_, &SweepPlot::picked, this, [this, intents](std::size_t point) {
        if (points_.at(point).report)
            emit intents->setValue(field_, Value(points_[point].value));
    });
}

void SweepPicture::showMoment(const Moment& moment) {
    if (points_.empty() || !field_.existsIn(moment.targets))
        return;
    waiting_->hide();
    // The present value gets the tiles' own figures, whichever engine gave those.
    std::vector<SweepPoint> points = points_;
    const Value present = field_.get(moment.targets);
    const auto own = std::ranges::find(points, present, &SweepPoint::value);
    if (own != points.end() && own->report && own->report->span.fromS == moment.report.span.fromS)
        own->report = moment.report;
    // A page has room for the failures, the hottest shard and the fan-out.
    const std::vector<ComparedFigure> all = measuresFor(moment.settings);
    plot_->showPoints(*field_.setting, {all[0], all[1], all[3]}, std::move(points));
    plot_->showPresent(present);
}

} // namespace hotlab
