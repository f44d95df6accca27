#pragma once

#include "model/wording/flow.h"

#include <QRectF>

namespace hotlab {

/// Where the parts of a flow stand in a view of some size. From left to right: the app servers, the cache, the stored
/// names, the queues, and the heatmap's rows.
struct FlowLayout {
    struct Row {
        QRectF queue;
        QRectF note; // under the queue
        QRectF badge;
        QRectF heat; // with no width where the view is narrow
        QRectF load;
    };

    FlowLayout() = default;
    FlowLayout(const Flow& flow, QSizeF size);
    static FlowRoom roomIn(QSizeF size);

    QRectF legend;
    std::vector<QRectF> apps; // the last stands for all the rest
    QRectF others;
    QRectF junction; // where the app servers' requests meet: a point, or the cap's box
    QPointF writeFork;
    QRectF cache; // a point where there is none
    std::vector<QRectF> names;
    std::vector<Row> rows;
    QRectF namesColumn;
    double timeLabelsY = 0;
};

constexpr double flowHeadingsY = 4;

inline QPointF leftOf(const QRectF& box) {
    return {box.left(), box.center().y()};
}

inline QPointF rightOf(const QRectF& box) {
    return {box.right(), box.center().y()};
}

} // namespace hotlab
