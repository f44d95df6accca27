#pragma once

#include "app/jobs/refresher.h"

class QAction;

namespace hotlab {

class FollowCard;
class Lab;
class RunView;
class Toolbar;

/// Following a key: its button, and the card that takes the plots' place.
class FollowController : public QObject {
public:
    FollowController(Lab* lab, Toolbar* toolbar, RunView* runView);

    /// As if the user had typed it.
    void follow(const QString& key);
    bool isBusy() const { return refresher_.isBusy(); }

private:
    void setShown(bool shown);
    Refresher::Job nextJob();

    Lab* lab_;
    QAction* action_;
    FollowCard* card_;
    Refresher refresher_;
};

} // namespace hotlab
