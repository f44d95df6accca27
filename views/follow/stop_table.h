#pragma once

#include "model/wording/key_path.h"

#include <QWidget>

namespace hotlab {

/// Stops on a key's way, one to a row, with their writes and reads as figures and bars.
class StopTable : public QWidget {
public:
    /// Stages follow each other, and are joined by a line; names stand side by side.
    explicit StopTable(bool joined);
    void showStops(const QString& title, std::vector<PathStop> stops);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    QRect rowBox(std::size_t row) const;
    void drawStop(QPainter& painter, std::size_t row) const;

    bool joined_;
    int rowPx_;
    std::vector<PathStop> stops_;
    double fullPerS_ = 0;
};

/// Writes and reads each keep one colour wherever a key is followed.
QColor colourOf(Op op);
/// The highest rate at any stop, which bars and lines are drawn against.
double busiestOf(const std::vector<PathStop>& stops);

} // namespace hotlab
