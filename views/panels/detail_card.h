#pragma once

#include "model/results/moment.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace hotlab {

class ShardKeysView;

/// The card under the picture: what the fixes cost, the keys on a shard, and a first step for a new user.
class DetailCard : public QWidget {
    Q_OBJECT

public:
    DetailCard();

    /// Under the flow it is always shown, and lists the hottest shard's keys while it has nothing else to say.
    /// Elsewhere it is a low strip, which shows itself only for a fix, a picked shard or a hint.
    void setUnderFlow(bool under);
    /// Empty for none.
    void showHint(const QString& hint);
    void showMoment(const Moment& moment);

signals:
    void lessonAsked();
    void hintClosed();

private:
    void arrange();

    QWidget* costs_;
    QLabel* costsText_;
    QLabel* invitation_;
    ShardKeysView* keys_;
    QWidget* hint_;
    QLabel* hintText_;
    QBoxLayout* parts_;
    bool isUnderFlow_ = true;
    bool isPicked_ = false;
};

} // namespace hotlab
