#pragma once

#include "model/wording/flow.h"

#include <QRectF>

namespace hotlab {

/// Where the parts of a flow stand in a view of some size. From left to right: the app servers, the cache, the stored
/// names and the queues. A pool's row locks come after its connections, and a log's consumers after its partitions.
struct FlowLayout {
    struct Row {
        QRectF queue;
        // Each of these is empty where the row does not have it.
        QRectF badge = {};
        QRectF server = {}; // a pool's connections, or a log's consumer
        QRectF heat = {};
        QRectF load = {};
    };

    /// What stands to the right of the flow.
    struct Neighbour {
        bool isAHeatmap = false;       // which gives the loads, so the flow need not
        std::vector<QRectF> rows = {}; // the heatmap's, where they are tall enough for a queue each

        bool operator==(const Neighbour&) const = default;
    };

    FlowLayout() = default;
    FlowLayout(const Flow& flow, QSizeF size, const Neighbour& neighbour);

    static FlowRoom roomIn(QSizeF size, const Neighbour& neighbour, bool isSorted);

    QRectF body; // between the headings and the footer
    QRectF footer;
    QRectF apps;
    QRectF rates; // under the app servers
    QRectF others;
    QRectF cache;        // empty where there is none
    PerOp<QPointF> fork; // where the lines to the names start
    std::vector<QRectF> names;
    QRectF namesColumn;
    std::vector<Row> rows;
    bool hasDetails = false; // there is room for a second line under each heading
    bool hasRateDetails = false;

private:
    void placeQueues(const Flow& flow, const std::vector<QRectF>& bands, const Neighbour& neighbour);
    void placePartitions(const Flow& flow, const std::vector<QRectF>& bands);
    void placePools(const Flow& flow, const std::vector<QRectF>& bands);
    void placeApplication(const Flow& flow, double untilX);
};

constexpr double flowLinePx = 15;

inline QPointF leftOf(const QRectF& box) {
    return {box.left(), box.center().y()};
}

inline QPointF rightOf(const QRectF& box) {
    return {box.right(), box.center().y()};
}

} // namespace hotlab
