#include "app/jobs/background.h"
#include "app/window/main_window.h"
#include "app/window/pause_timer.h"
#include "app/window/tools.h"
#include "model/wording/headroom_words.h"
#include "views/panels/more_figures.h"
#include "views/run_view.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr std::chrono::milliseconds pauseBeforeHeadroom(100); // so that none starts between two moves of a drag

Tile headroomTileOf(const std::string& figure, const std::string& detail, bool alarming = false) {
    return {"headroom", "Headroom of the run", figure, detail, alarming};
}

class HeadroomTile : public QObject {
public:
    HeadroomTile(Lab* lab, RunView* runView) : QObject(runView), lab_(lab), card_(runView->moreFigures()) {
        connect(&runs_, &Background::failed, this,
                [this] { card_->showHeadroom(headroomTileOf("–", "could not be found")); });
        const auto outdate = [this] {
            isOutdated_ = true;
            pause_.stop();
            runs_.cancel();
            card_->showHeadroom(headroomTileOf("…", ""));
        };
        connect(lab, &Lab::scenarioChanged, this, outdate);
        connect(lab->runner(), &Runner::drawingReady, this, [lab, outdate, engine = lab->engine()]() mutable {
            if (std::exchange(engine, lab->engine()) != lab->engine())
                outdate();
        });
        const auto startSoon = [this] {
            if (isOutdated_ && card_->isVisible() && !pause_.isActive())
                pause_.start();
        };
        connect(lab->runner(), &Runner::settled, this, startSoon);
        connect(runView, &RunView::moreFiguresShown, this, startSoon);
    }

private:
    void start() {
        const DrawingPtr& drawing = lab_->runner()->drawing();
        if (!drawing || !drawing->isOf(lab_->scenario()) || drawing->stage == Drawing::Stage::Unconfirmed)
            return;
        isOutdated_ = false;
        runs_.start([this, drawing, engine = lab_->engine()](const Checkpoint& checkpoint) -> Background::Delivery {
            const Standard ofTheRun{.horizonS = drawing->scenario().start.durationS, .engine = engine};
            return [this, headroom = headroomOf(drawing->scenario(), ofTheRun, {drawing->run, drawing->incidents, {}},
                                                checkpoint)] {
                const std::string limit = shortLimitName(headroom);
                card_->showHeadroom(headroomTileOf(headroomFigure(headroom), limit.empty() ? "" : "limit: " + limit,
                                                   headroom.factor < 1),
                                    qt(headroomText(headroom)));
            };
        });
    }

    Lab* lab_;
    MoreFigures* card_;
    bool isOutdated_ = true;
    PauseTimer pause_{pauseBeforeHeadroom, [this] { start(); }};
    Background runs_;
};

} // namespace

void keepHeadroomShown(MainWindow* window) {
    new HeadroomTile(window->lab(), window->runView());
}

} // namespace hotlab
