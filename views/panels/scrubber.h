#pragma once

#include "views/controls/slider.h"
#include "views/intents.h"

namespace hotlab {

/// "At 30 s, over 5 s", then a line for each setting.
QString changeText(const Settings& start, const Change& change);

/// The whole run as a slider, with a diamond for each change. A diamond is moved by dragging and deleted from its
/// menu. By keyboard, Up and Down pick one, Shift with Left or Right moves it, and Delete deletes it.
class Scrubber : public Slider {
public:
    explicit Scrubber(Intents* intents);
    void showScenario(const Scenario& scenario);
    void showPlayhead(double timeS);
    QPoint pointOfTime(double timeS) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<std::size_t> changeAt(QPoint point) const;
    int positionOf(double timeS) const;
    double timeOf(int position) const;
    void moveChange(std::size_t change, double atS);
    void pickNext(int direction);

    Intents* intents_;
    Scenario scenario_;
    std::optional<std::size_t> picked_;
    std::optional<int> grabbedAtX_; // while a diamond is held
};

} // namespace hotlab
