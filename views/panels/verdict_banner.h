#pragma once

#include "model/results/moment.h"
#include "model/results/report.h"
#include "views/drawing.h"

#include <QWidget>

class QPushButton;

namespace hotlab {

class Intents;
class PlainLabel;

/// The verdict as a sign, a word and one short sentence, so that it does not rely on colour. One link gives
/// every cause in full. Between incidents, another goes to the next.
class VerdictBanner : public QWidget {
public:
    explicit VerdictBanner(Intents* intents);

    void showDrawing(const DrawingPtr& drawing);
    void showMoment(const Moment& moment);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void listCauses();
    /// Returns the incidents that the verdict of this span would hide.
    std::vector<Incident> showIncidents(const Report& report);

    std::optional<VerdictKind> kind_;
    QString causes_; // each under its title
    QString title_;
    DrawingPtr drawing_;
    double nextIncidentS_ = 0;
    PlainLabel* text_;
    PlainLabel* checking_;
    QPushButton* more_;
    QPushButton* incident_;
};

} // namespace hotlab
