#pragma once

#include "model/results/moment.h"

#include <QWidget>

namespace hotlab {

/// The busiest names on the shard in focus, as many as fit, and the rest together. Each has its share of the load.
class ShardKeysView : public QWidget {
public:
    ShardKeysView();
    void showMoment(const Moment& moment);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ShardContents contents_;
    QString subtitle_;
    QString note_;
};

} // namespace hotlab
