#include "app/advice/previews.h"

#include "app/jobs/waiting.h"
#include "model/results/preview.h"
#include "model/results/totals.h"
#include "model/systems/validation.h"
#include "views/controls/preview_slider.h"
#include "views/controls/setting_control.h"
#include "views/controls/slider_stops.h"

#include <QEvent>
#include <map>

namespace hotlab {
namespace {

constexpr std::chrono::milliseconds pauseBeforePreviews(150); // so that none starts between two moves of a drag
constexpr qint64 quickPreviewMs = 200;                        // a slower bar waits for all the others
constexpr qint64 allPreviewsMs = 20'000;                      // after which the slow ones are left out
constexpr qint64 refreshPreviewsMs = 1000;                    // at most this often while playing

} // namespace

struct Previews::Request {
    Lab::Editor edit;
    double timeS;
    QDeadlineTimer deadline;
};

Previews::Previews(Lab* lab, QWidget* controls)
    : QObject(controls), lab_(lab), controls_(controls), pause_(pauseBeforePreviews, [this] { start(); }) {
    for (const SettingControl* control : controls->findChildren<SettingControl*>())
        if (auto* slider = dynamic_cast<PreviewSlider*>(control->findChild<QSlider*>()))
            rows_.push_back({control, control->field(), slider, sliderStops(*control->field().setting)});
    sinceStart_.start();
    controls->installEventFilter(this);
    connect(lab->runner(), &Runner::settled, this, &Previews::startSoon);
    for (Row& row : rows_)
        connect(row.control, &SettingControl::fieldChanged, this, [this, &row] {
            row.field = row.control->field();
            dropOutdated(true);
            startSoon();
        });
    connect(lab, &Lab::scenarioChanged, this, [this] { dropOutdated(false); });
    connect(lab, &Lab::editModeChanged, this, [this] {
        dropOutdated(true);
        startSoon();
    });
    connect(lab->playback(), &Playback::moved, this, [this](bool byItself) {
        if (!byItself && lab_->playback()->timeS() != timeS_)
            dropOutdated(true);
    });
}

bool Previews::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Show)
        startSoon();
    return false;
}

void Previews::dropOutdated(bool all) {
    background_.cancel();
    pause_.stop();
    const Lab::Editor edit = lab_->editor();
    for (Row& row : rows_)
        if (all || !row.field.existsIn(lab_->scenario().start) || row.firstEdit != edit(row.field, row.stops.front())) {
            row.firstEdit.reset();
            row.slider->fadeBars();
        }
}

/// While the run plays, the bars follow it only as far as something happens.
bool Previews::hasMovedOn() const {
    const Moment& now = lab_->runner()->moment();
    if (!lab_->playback()->isPlaying())
        return lab_->playback()->timeS() != timeS_;
    if (background_.isBusy() || !sinceStart_.hasExpired(refreshPreviewsMs))
        return false;
    // Caches fill and splits come due with no sign in this run, ever more slowly.
    const bool muchLater = now.timeS > 2 * timeS_ + 1;
    return muchLater || now.timeS < timeS_ || now.settings != settings_ ||
           std::abs(now.report.load.peak - hottest_) > 0.1 * hottest_;
}

void Previews::startSoon() {
    const bool outdated = std::ranges::any_of(rows_, [](const Row& row) { return !row.firstEdit; });
    const bool unfinished = !background_.isBusy() && std::ranges::any_of(rows_, [](const Row& row) {
        return std::ranges::count(row.filled, false) > 0;
    });
    if (controls_->isVisible() && !pause_.isActive() && (outdated || unfinished || hasMovedOn()))
        pause_.start();
}

void Previews::start() {
    if (lab_->runner()->awaitsPicture())
        return; // it says when it has settled
    background_.cancel();
    const Moment& now = lab_->runner()->moment();
    const bool moved = timeS_ != lab_->playback()->timeS();
    timeS_ = lab_->playback()->timeS();
    settings_ = now.settings;
    hottest_ = now.report.load.peak;
    sinceStart_.start();

    // A change at the playhead shows only after it, and the tiles then look ahead too.
    constexpr double minAheadS = 3;
    const double durationS = lab_->scenario().start.durationS;
    const double frameS = durationS / RunOptions().frames;
    double atS = now.timeS == timeS_ && now.drawnAtS > timeS_ ? now.report.span.toS : timeS_;
    if (lab_->editMode() == EditMode::FromNowOn)
        atS = timeS_ + std::max(minAheadS, frameS + tileSpanS(frameS, 0));
    const auto request = std::make_shared<const Request>(
        Request{lab_->editor(), std::min(atS, durationS), QDeadlineTimer(allPreviewsMs)});
    // The bars beside each handle come first, since a drag goes there next.
    std::multimap<int, std::pair<Row*, int>> bars;
    for (Row& row : rows_) {
        if (!row.field.existsIn(lab_->scenario().start))
            continue;
        if (moved || !row.firstEdit)
            row.filled.assign(row.stops.size(), false);
        row.firstEdit = request->edit(row.field, row.stops.front());
        for (int stop = 0; stop < std::ssize(row.stops); ++stop)
            if (!row.filled[stop])
                bars.insert({std::abs(stop - row.slider->value()), {&row, stop}});
    }
    for (const auto& [distance, bar] : bars)
        startBar(request, *bar.first, bar.second, false);
}

void Previews::startBar(const std::shared_ptr<const Request>& request, Row& row, std::size_t stop, bool patient) {
    const Field field = row.field;
    const auto show = [&row, stop](std::optional<double> load) -> Background::Delivery {
        return [&row, stop, load] {
            row.filled[stop] = true;
            row.slider->showBar(stop, load);
        };
    };
    background_.start([=, this, &row](const Checkpoint& checkpoint) -> Background::Delivery {
        if (request->deadline.hasExpired())
            return show({});
        const QDeadlineTimer deadline = patient ? request->deadline : QDeadlineTimer(quickPreviewMs);
        try {
            const Scenario edited = request->edit(field, row.stops[stop]);
            validate(edited);
            return show(hottestLoadAt(edited, request->timeS, Checkpoint([&](double share) {
                                          checkpoint.pass(share);
                                          if (deadline.hasExpired())
                                              throw Abandoned();
                                      })));
        } catch (const Abandoned&) {
            if (patient)
                return show({});
        } catch (const std::exception&) {
            return show({}); // dragging there gives the message
        }
        return [=, this, &row] { startBar(request, row, stop, true); };
    });
}

void Previews::waitUntilFilled(QDeadlineTimer deadline) const {
    waitWhile([this] { return isBusy(); }, deadline);
}

} // namespace hotlab
