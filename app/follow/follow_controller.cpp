#include "app/follow/follow_controller.h"

#include "app/window/lab.h"
#include "app/window/toolbar.h"
#include "model/base/zipf.h"
#include "views/follow/follow_card.h"
#include "views/follow/path_map.h"
#include "views/run_view.h"
#include "views/style/widgets.h"

#include <QAction>

namespace hotlab {

FollowController::FollowController(Lab* lab, Toolbar* toolbar, RunView* runView)
    : QObject(runView), lab_(lab), action_(newAction("follow", "Follow a key to its shards", QKeySequence::Find, this)),
      card_(new FollowCard(lab->intents())), refresher_([this] { return nextJob(); }) {
    runView->addPage(card_);
    action_->setCheckable(true);
    toolbar->addButton(action_, "Follow a key");
    const auto refresh = [this] { refresher_.refresh(); };
    connect(action_, &QAction::toggled, this, &FollowController::setShown);
    connect(card_, &FollowCard::closeAsked, action_, &QAction::toggle);
    connect(card_, &FollowCard::keyTyped, this, refresh);
    connect(lab->runner(), &Runner::momentReady, this, refresh);
    connect(lab->playback(), &Playback::moved, card_->map(), &PathMap::advance);
    connect(lab, &Lab::opened, this, [this] {
        action_->setChecked(false);
        card_->setKey({});
    });
}

void FollowController::follow(const QString& key) {
    card_->setKey(key);
    action_->setChecked(true);
}

void FollowController::setShown(bool shown) {
    card_->setVisible(shown);
    (shown ? card_ : card_->window())->setFocus();
    refresher_.refresh();
}

Refresher::Job FollowController::nextJob() {
    const Runner* runner = lab_->runner();
    if (!action_->isChecked() || !runner->drawing())
        return {};
    const Moment& moment = runner->moment();
    QStringList keys;
    for (const HotKey& key : moment.settings.workload.hotKeys)
        keys.push_back(qt(key.key));
    card_->suggestKeys(keys << qt(backgroundKey(1)));
    const std::string key = card_->typedKey().isEmpty() ? moment.key : card_->typedKey().toStdString();
    return [this, key, timeS = moment.timeS, run = runner->drawing()->run]() -> Background::Delivery {
        return [this, path = pathOf(*run, timeS, key)] { card_->showPath(path); };
    };
}

} // namespace hotlab
