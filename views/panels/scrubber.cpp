#include "views/panels/scrubber.h"

#include "model/scenario/edits.h"
#include "model/scenario/timeline.h"
#include "views/style/widgets.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace hotlab {
namespace {

/// More would cover the timeline and each other, so each is then a tick above it.
constexpr std::size_t maxDiamonds = 60;

} // namespace

QString changeText(const Settings& start, const Change& change) {
    QString text = "At " + qt(formatQuantity(change.atS, Unit::Seconds));
    if (change.rampS > 0)
        text += ", over " + qt(formatQuantity(change.rampS, Unit::Seconds));
    for (const std::string& entry : describeChange(start, change))
        text += "\n" + qt(entry);
    return text;
}

Scrubber::Scrubber(Intents* intents) : intents_(intents) {
    identify(this, "scrubber", "Playhead");
    setAccessibleDescription("Up and Down pick a change, Shift with Left or Right moves it, and Delete deletes it.");
    setRange(0, 6000);
    setSingleStep(100);
    setPageStep(1000);
    setMinimumHeight(26);
    setTipAt(this, [this](QPoint point) -> std::optional<QString> {
        if (const std::optional<std::size_t> change = changeAt(point))
            return changeText(scenario_.start, scenario_.changes[*change]) +
                   "\n\nDrag to move it; right-click to delete it.";
        return std::nullopt;
    });
    connect(this, &QSlider::sliderPressed, intents, &Intents::beginDrag);
    connect(this, &QSlider::sliderReleased, intents, &Intents::endDrag);
    connect(this, &QSlider::valueChanged, this, [this](int position) { emit intents_->seek(timeOf(position)); });
}

void Scrubber::showScenario(const Scenario& scenario) {
    if (scenario.changes.size() != scenario_.changes.size())
        picked_.reset();
    scenario_ = scenario;
    update();
}

void Scrubber::showPlayhead(double timeS) {
    const QSignalBlocker quiet(this);
    setValue(positionOf(timeS));
}

int Scrubber::positionOf(double timeS) const {
    return qRound(std::min(timeS / scenario_.start.durationS, 1.0) * maximum());
}

double Scrubber::timeOf(int position) const {
    return scenario_.start.durationS * position / maximum();
}

QPoint Scrubber::pointOfTime(double timeS) const {
    return pointOf(positionOf(timeS));
}

std::optional<std::size_t> Scrubber::changeAt(QPoint point) const {
    std::optional<std::size_t> nearest;
    int reachPx = 6;
    for (std::size_t index = 0; index < scenario_.changes.size(); ++index)
        if (const int distance = std::abs(pointOfTime(scenario_.changes[index].atS).x() - point.x());
            distance <= reachPx) {
            nearest = index;
            reachPx = distance;
        }
    return nearest;
}

void Scrubber::paintEvent(QPaintEvent* event) {
    Slider::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<bool> drawn(static_cast<std::size_t>(width()) + 1); // thousands of changes share a few hundred pixels
    for (std::size_t index = 0; index < scenario_.changes.size(); ++index) {
        const Change& change = scenario_.changes[index];
        const QPointF at = pointOfTime(change.atS);
        const bool picked = picked_ == index && hasFocus();
        if (drawn.at(static_cast<std::size_t>(at.x())) && !picked)
            continue;
        drawn.at(static_cast<std::size_t>(at.x())) = true;
        const QColor colour = picked ? theme().accent : theme().text;
        if (scenario_.changes.size() > maxDiamonds && !picked) {
            painter.fillRect(QRectF(at + QPointF(-0.5, -13), QSizeF(1, 4)), theme().muted);
            continue;
        }
        const double reach = picked ? 8 : 6;
        painter.setPen(QPen(colour, 1.5));
        painter.drawLine(at, pointOfTime(change.atS + change.rampS));
        painter.setPen(theme().card);
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF({{-reach, 0}, {0, -reach}, {reach, 0}, {0, reach}}).translated(at));
    }
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    picked_ = changeAt(event->pos());
    update();
    if (!picked_) {
        Slider::mousePressEvent(event);
    } else if (event->button() == Qt::LeftButton) {
        grabbedAtX_ = event->pos().x();
        emit intents_->beginDrag();
    }
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    if (!grabbedAtX_ || !picked_) {
        Slider::mouseMoveEvent(event);
    } else if (std::abs(event->pos().x() - *grabbedAtX_) > 2) { // a click with a tremble moves nothing
        grabbedAtX_ = -width();
        moveChange(*picked_, timeOf(positionAt(event->pos().x())));
    }
}

void Scrubber::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(grabbedAtX_, std::nullopt))
        emit intents_->endDrag();
    else
        Slider::mouseReleaseEvent(event);
}

void Scrubber::moveChange(std::size_t change, double atS) {
    const double durationS = scenario_.start.durationS;
    emit intents_->timeChange(change, roundedTime(std::clamp(atS, 0.0, durationS), durationS),
                              scenario_.changes[change].rampS);
}

void Scrubber::contextMenuEvent(QContextMenuEvent* event) {
    if (!picked_)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Delete this change", this, [this, change = *picked_] { emit intents_->removeChange(change); });
    menu->popup(event->globalPos());
}

void Scrubber::pickNext(int direction) {
    const std::vector<std::size_t> order = changesInOrder(scenario_);
    if (order.empty())
        return;
    const auto at = picked_ ? std::ranges::find(order, *picked_) - order.begin() + direction : 0;
    const std::size_t next = order[static_cast<std::size_t>((at + std::ssize(order)) % std::ssize(order))];
    picked_ = next;
    const Change& change = scenario_.changes[next];
    QToolTip::showText(mapToGlobal(pointOfTime(change.atS)), plainTip(changeText(scenario_.start, change)), this);
    update();
}

void Scrubber::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool nudges = (key == Qt::Key_Left || key == Qt::Key_Right) && event->modifiers().testFlag(Qt::ShiftModifier);
    if (key == Qt::Key_Up || key == Qt::Key_Down)
        pickNext(key == Qt::Key_Up ? -1 : 1);
    else if (picked_ && (key == Qt::Key_Delete || key == Qt::Key_Backspace))
        emit intents_->removeChange(*picked_);
    else if (picked_ && nudges)
        moveChange(*picked_,
                   scenario_.changes[*picked_].atS + timeOf(key == Qt::Key_Left ? -singleStep() : singleStep()));
    else
        Slider::keyPressEvent(event);
}

} // namespace hotlab
