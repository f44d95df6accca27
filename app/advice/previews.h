#pragma once

#include "app/jobs/background.h"
#include "app/window/lab.h"
#include "app/window/pause_timer.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

namespace hotlab {

class PreviewSlider;
class SettingControl;

/// Fills the bars over the sliders, each from a run of the edit that dragging there would make. It starts once the
/// main run is drawn, gives up at the next edit, and does nothing while the bars are true.
class Previews : public QObject {
    Q_OBJECT
public:
    /// Takes the preview sliders that are inside `controls`.
    Previews(Lab* lab, QWidget* controls);

    bool isBusy() const { return lab_->runner()->isBusy() || pause_.isActive() || background_.isBusy(); }
    /// Handles events until the bars are filled, or the time is up. Only for a paused window.
    void waitUntilFilled(QDeadlineTimer deadline) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Row {
        const SettingControl* control;
        Field field;
        PreviewSlider* slider;
        std::vector<double> stops;
        /// The edit to the first stop. While it stays the same, as in a drag of this slider, so do all the others.
        std::optional<Scenario> firstEdit = {};
        std::vector<bool> filled = {};
    };
    struct Request;

    void dropOutdated(bool all);
    bool hasMovedOn() const;
    void startSoon();
    void start();
    void startBar(const std::shared_ptr<const Request>& request, Row& row, std::size_t stop, bool patient);

    Lab* lab_;
    QWidget* controls_;
    std::vector<Row> rows_;
    PauseTimer pause_;
    QElapsedTimer sinceStart_;
    // The moment that the bars are of.
    double timeS_ = -1;
    Settings settings_;
    double hottest_ = 0;
    Background background_{Background::Pace::SideBySide};
};

} // namespace hotlab
