#pragma once

#include "model/run/run.h"
#include "views/flow/flow_layout.h"

#include <QPolygonF>
#include <functional>

namespace hotlab {

/// What a dot stands for. Each has its own shape, so that it can be told apart without colour.
enum class Mark : std::uint8_t { Write, Read, Other, Retry, Failure, OthersFailure, Flush };

/// Level at both ends.
QPolygonF curve(QPointF from, QPointF to);

/// A line that requests move along.
struct Stream {
    QPolygonF line;
    Mark mark = Mark::Write;
    /// The rate at a time of the run, of which this line carries the share `to - from`.
    std::function<double(const Frame&)> perS;
    double steadyPerS = 0; // the same, over the moment's span
    /// A dot that leaves a line goes on along the line of the next stage that has the same seed.
    int stage = 0;
    double seed = 0;
    /// Each dot has a number from 0 to 1, and at a fork it takes the line whose range holds that number. A read
    /// goes to every salt, so each of its lines has the whole range.
    double from = 0;
    double to = 1;
    bool isDrawn = true;
    bool isSlowest = false;
    std::optional<std::size_t> intoQueue = {}; // its dots stop at the end of that row's queue
};

struct Dot {
    QPointF at;
    Mark mark;
    bool isSmall; // it stands for fewer requests than the others do
};

/// The lines of a flow, and the dots on them at any time. Dots follow from the time and the frames alone, so they stand
/// still in a pause and go back when the run does.
class Streams {
public:
    Streams() = default;
    /// `pace` is the run's seconds for each second of the usual playback. The run must outlive this.
    Streams(const Flow& flow, const FlowLayout& layout, const Run& run, double pace);

    const std::vector<Stream>& all() const { return streams_; }
    double requestsInADot() const { return requestsInADot_; }
    /// From 0 to 1, at the steady rate.
    double weightOf(const Stream& stream) const { return weightAt(stream, stream.steadyPerS); }
    double weightAt(const Stream& stream, double perS) const;
    /// `queueEndsX` has the left end of what waits in each row's queue.
    std::vector<Dot> dotsAt(double timeS, const std::vector<double>& queueEndsX) const;
    /// The app servers whose buffers are drawn.
    std::size_t buffers() const { return buffers_; }
    /// How far an app server is through its flush interval; nothing where that is too short to see.
    std::optional<double> flushPhase(std::size_t app, double timeS) const;

private:
    static Stream ofKey(const Flow& flow, Op op, OfGroup point, int stage, QPolygonF line);
    void addApplication(const Flow& flow, const FlowLayout& layout, Op op);
    void addNames(const Flow& flow, const FlowLayout& layout, Op op);
    void addRow(const Flow& flow, const FlowLayout& layout, std::size_t row);
    void addDotsOf(const Stream& stream, double timeS, std::vector<Dot>& dots) const;

    const Run* run_ = nullptr;
    double pace_ = 1;
    double requestsInADot_ = 1;
    double flushS_ = 0;
    std::size_t buffers_ = 1;
    std::vector<Stream> streams_;
};

} // namespace hotlab
