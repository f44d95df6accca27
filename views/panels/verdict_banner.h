#pragma once

#include "model/results/report.h"
#include "views/drawing.h"

#include <QWidget>

class QPushButton;

namespace hotlab {

class Intents;
class PlainLabel;

/// The verdict as a sign, a word and one short sentence, so that it does not rely on colour. One link gives
/// every cause in full, and another names the engine and lets the user choose. Between incidents, a third goes to the
/// next.
class VerdictBanner : public QWidget {
public:
    explicit VerdictBanner(Intents* intents);

    void showDrawing(const Drawing& drawing);

    void showReport(const Report& report);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void chooseEngine(Intents* intents);
    void listCauses();
    void showIncidents(const Report& report);

    std::optional<VerdictKind> kind_;
    QString causes_; // each under its title
    std::vector<Incident> incidents_;
    double nextIncidentS_ = 0;
    PlainLabel* text_;
    QPushButton* engine_;
    QPushButton* more_;
    QPushButton* incident_;
};

} // namespace hotlab
