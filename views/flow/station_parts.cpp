#include "model/base/quantity.h"
#include "views/flow/flow_scene.h"
#include "views/panels/ring_geometry.h"
#include "views/style/widgets.h"

#include <numbers>

namespace hotlab {
namespace {

constexpr double waiterPitchPx = 8;

double keysShareOf(const FlowRow& row) {
    const double keyPerS = row.waitingPerS[Read] + row.waitingPerS[Write];
    return keyPerS > 0 ? keyPerS / (keyPerS + row.othersPerS) : 0;
}

/// Whose request stands at a place in a row's queue. A bystander is shown wherever there are any.
Mark markInQueue(const FlowRow& row, double place) {
    constexpr double minShareShown = 0.1;
    const double others =
        row.othersPerS > 0 || keysShareOf(row) == 0 ? std::max(1 - keysShareOf(row), minShareShown) : 0;
    const double pick = place * std::numbers::phi - std::floor(place * std::numbers::phi);
    if (pick < others)
        return Mark::Other;
    const double readShare = row.waitingPerS[Read] / (row.waitingPerS[Read] + row.waitingPerS[Write]);
    return pick - others < (1 - others) * readShare ? Mark::Read : Mark::Write;
}

/// From the queue's right end, in as many lines as it has room for.
double drawWaiters(QPainter& painter, const FlowRow& row, const QRectF& queue, double fullShare, double playedS) {
    constexpr double crawlPerS = 5; // places
    const int lines = std::max(static_cast<int>((queue.height() - 8) / waiterPitchPx), 1);
    const int columns = qRound(std::min(fullShare, 1.0) * std::floor((queue.width() - 10) / waiterPitchPx));
    for (int column = 0; column < columns; ++column)
        for (int line = 0; line < lines; ++line)
            drawDot(painter,
                    {rightOf(queue) - QPointF(9 + column * waiterPitchPx, (line - (lines - 1) / 2.0) * waiterPitchPx),
                     markInQueue(row, (column + std::floor(playedS * crawlPerS)) * lines + line), false});
    return queue.right() - (columns > 0 ? 9 + columns * waiterPitchPx : 0);
}

/// A pool's connections, by what they do. Each stands for several where the pool has more than are shown.
struct Connections {
    Connections(const Flow& flow, const FlowRow& row, const StationState& state, int shown) {
        const auto scaled = [&](double connections) { return qRound(connections * shown / flow.connections); };
        // A key with connections of its own can fill only those.
        waiters = flow.reserved > 0 ? std::min(state.lockWaiters, flow.reserved - 1.0) : state.lockWaiters;
        reserved = scaled(flow.reserved);
        const int working = scaled(state.working);
        const double keysPart = keysShareOf(row) * working;
        ofTheKey = state.byLock && keysShareOf(row) > 0 && state.working > 0 ? std::max(qRound(keysPart), 1)
                                                                             : qRound(keysPart);
        waiting = std::min(scaled(waiters), shown - ofTheKey);
        othersFrom = std::max(reserved, ofTheKey + waiting);
        othersTo = othersFrom + std::max(working - ofTheKey, 0);
    }

    bool isOfTheKey(int connection) const { return connection < ofTheKey + waiting; }
    bool isBusy(int connection) const {
        return isOfTheKey(connection) || (connection >= othersFrom && connection < othersTo);
    }

    void draw(QPainter& painter, int connection, const QRectF& cell) const {
        const Theme& colours = theme();
        drawBox(painter, cell, connection < reserved ? colours.key : colours.border, colours.page, cell.width() / 6);
        if (!isBusy(connection))
            return;
        const bool waits = connection >= ofTheKey && connection < ofTheKey + waiting;
        const QColor colour = isOfTheKey(connection) ? colours.key : mixed(colours.card, colours.muted, 0.6);
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(waits ? colours.card : colour);
        painter.drawEllipse(cell.center(), cell.width() / 4, cell.width() / 4);
    }

    double waiters = 0; // for a lock, in the whole pool
    // Of those that are shown.
    int reserved = 0;
    int ofTheKey = 0; // that do its work
    int waiting = 0;
    int othersFrom = 0;
    int othersTo = 0;
};

/// The load stands by whichever is fuller: the lock or the pool.
void drawPool(QPainter& painter, const FlowScene& scene, std::size_t index, const StationState& state) {
    constexpr int maxShown = 100;
    const Theme& colours = theme();
    const FlowRow& row = scene.flow.rows[index];
    const QRectF& pool = scene.layout.rows[index].server;
    const int shown = std::min(scene.flow.connections, maxShown);
    const Connections connections(scene.flow, row, state, shown);
    const std::vector<QRectF> cells = gridCells(static_cast<std::size_t>(shown), pool, 56);
    for (int connection = 0; connection < shown; ++connection)
        connections.draw(painter, connection, cells[static_cast<std::size_t>(connection)]);

    const QColor loadsColour = row.load > 1 ? colours.hot : colours.text;
    const bool isAtLock = state.byLock && row.isMarked && keysShareOf(row) > 0;
    QRectF under(pool.left() - 30, cells.back().bottom() + 4, pool.width() + 60, flowLinePx);
    const double waiters = std::round(connections.waiters);
    if (!isAtLock) {
        drawTextLine(painter, under, qt(row.loadLabel), TextRole::Title, loadsColour, Qt::AlignHCenter);
        return;
    }
    if (waiters > 0)
        drawTextLine(painter, under, qt(countOf(waiters, "waits", "wait")) + " for a lock", TextRole::Section,
                     colours.key, Qt::AlignHCenter);
    under = {QPointF(scene.layout.namesColumn.left() - 8, scene.layout.names.back().bottom() + 3),
             QSizeF(scene.layout.namesColumn.width() + 12, flowLinePx)};
    drawTextLine(painter, under, "one at a time", TextRole::Small, colours.muted, Qt::AlignHCenter);
    drawTextLine(painter, under.translated(0, flowLinePx), qt(row.loadLabel), TextRole::Title, loadsColour,
                 Qt::AlignHCenter);
}

/// Among many servers, a pool is a few squares at the right of its queue. Returns what is left of that for the waiters.
QRectF drawSmallPool(QPainter& painter, const FlowScene& scene, std::size_t row, const StationState& state) {
    constexpr int maxShown = 10;
    const QRectF& queue = scene.layout.rows[row].queue;
    const int shown = std::min(scene.flow.connections, maxShown);
    const Connections connections(scene.flow, scene.flow.rows[row], state, shown);
    for (int connection = 0; connection < shown; ++connection) {
        const QColor busy = connections.isOfTheKey(connection) ? theme().key : theme().muted;
        painter.fillRect(QRectF(queue.right() - 10 - connection * 5, queue.center().y() - 3, 4, 6),
                         connections.isBusy(connection) ? busy : theme().border);
    }
    return queue.adjusted(0, 0, -5 - shown * 5, 0);
}

double perSOf(const FlowRow& row) {
    return row.waitingPerS[Read] + row.waitingPerS[Write] + row.othersPerS;
}

/// A consumer's lag is shared among its partitions by the rates at which their messages came.
double drawPartition(QPainter& painter, const FlowScene& scene, std::size_t index, const StationState& state) {
    const Theme& colours = theme();
    const auto& [drawing, flow, layout, streams, size, neighbour] = scene;
    const FlowRow& row = flow.rows[index];
    double serverPerS = 0;
    for (const FlowRow& other : flow.rows)
        serverPerS += other.server == row.server ? perSOf(other) : 0;

    const QRectF& queue = layout.rows[index].queue;
    const QRectF& server = layout.rows[row.server].server;
    painter.setPen(QPen(colours.border, 1.5));
    painter.drawPolyline(curve(rightOf(queue), leftOf(server)));
    // The partitions that have no row of their own may belong to any consumer, also to one that is drawn already.
    if (row.station.shards.size() > 1) {
        drawBox(painter, server, QPen(colours.border, 1, Qt::DashLine), colours.card, 4);
        drawTextLine(painter, server, "any", TextRole::Small, colours.muted, Qt::AlignHCenter);
        return queue.right();
    }
    if (row.server == index) {
        drawBox(painter, server, Qt::NoPen, shardColour(row.load), 4);
        drawTextLine(painter, server, qt(row.loadLabel), row.isMarked ? TextRole::Section : TextRole::Small,
                     inkOn(shardColour(row.load)), Qt::AlignHCenter);
    }

    QRectF unread = queue;
    const double share = serverPerS > 0 ? perSOf(row) / serverPerS : 1;
    unread.setLeft(queue.right() - queue.width() * std::min(state.waitS / flow.fullWaitS, 1.0) * share);
    painter.fillRect(unread, mixed(colours.card, colours.muted, 0.6));
    painter.fillRect(unread.adjusted(0, 0, -unread.width() * (1 - keysShareOf(row)), 0), colours.key);
    return unread.left();
}

/// On the partition that is furthest behind: inside its unread messages where they have room.
void drawLag(QPainter& painter, const FlowScene& scene, std::size_t index, const Frame& frame, double unreadX) {
    const auto behind = [&](const FlowRow& row) {
        return std::tuple(row.station.shards.size() == 1, stateOf(row.station, *scene.drawing->run, frame).waitS,
                          perSOf(row));
    };
    const std::vector<FlowRow>& rows = scene.flow.rows;
    if (&*std::ranges::max_element(rows, {}, behind) != &rows[index])
        return;
    const QRectF& queue = scene.layout.rows[index].queue;
    const QString text = qt(scene.flow.trouble);
    QRectF box(0, queue.center().y() - 7, widthOf(text, TextRole::Section) + 8, 14);
    box.moveRight(std::min(std::max(unreadX - 2, queue.left() + box.width() + 2), queue.right()));
    drawBox(painter, box, Qt::NoPen, theme().card, 4);
    drawTextLine(painter, box, text, TextRole::Section, theme().hot, Qt::AlignHCenter);
}

void drawBadge(QPainter& painter, const FlowRow& row, const QRectF& badge, double load, bool isColoured) {
    const bool isFilled = isColoured && row.isInUse;
    if (isFilled)
        drawBox(painter, badge, row.isMarked ? QPen(theme().text, 1.5) : QPen(Qt::NoPen), shardColour(load), 4);
    const QColor plain = row.isMarked ? theme().text : theme().muted;
    drawTextLine(painter, badge, qt(row.name), isFilled || row.isMarked ? TextRole::Section : TextRole::Small,
                 isFilled ? inkOn(shardColour(load)) : plain, Qt::AlignHCenter);
}

} // namespace

double drawStation(QPainter& painter, const FlowScene& scene, std::size_t index, const Frame& frame, double playedS) {
    const Theme& colours = theme();
    const Flow& flow = scene.flow;
    const FlowRow& row = flow.rows[index];
    const FlowLayout::Row& place = scene.layout.rows[index];
    const StationState state = stateOf(row.station, *scene.drawing->run, frame);
    QRectF queue = place.queue;
    if (!place.badge.isEmpty())
        drawBadge(painter, row, place.badge, state.load, flow.form != Flow::Form::Log);

    const bool isSquare = flow.form == Flow::Form::Tokens || flow.form == Flow::Form::Log;
    const double radius = isSquare ? 3 : std::min(queue.height() / 2, 12.0);
    if (!row.isInUse) {
        drawBox(painter, queue, QPen(colours.border, 1, Qt::DashLine), colours.card, radius);
        return queue.right();
    }
    drawBox(painter, queue, state.fails ? QPen(colours.hot, 1.5) : QPen(colours.border), colours.page, radius);

    if (flow.form == Flow::Form::Tokens) {
        queue.adjust(2, 2, -2, -2);
        queue.setLeft(queue.right() - queue.width() * state.tokensLeft);
        painter.fillRect(queue, mixed(colours.card, colours.good, 0.6));
        return queue.left();
    }
    if (flow.form == Flow::Form::Log) {
        const double unreadX = drawPartition(painter, scene, index, state);
        if (!flow.trouble.empty() && state.waitS > 0 && scene.hasTroubleInRow())
            drawLag(painter, scene, index, frame, unreadX);
        return state.waitS > 0 ? queue.left() : unreadX;
    }
    if (flow.form == Flow::Form::Pool)
        drawPool(painter, scene, index, state);
    else if (flow.connections > 0)
        queue = drawSmallPool(painter, scene, index, state);
    return drawWaiters(painter, row, queue, state.waitS / flow.fullWaitS, playedS);
}

} // namespace hotlab
