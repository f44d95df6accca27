#pragma once

#include "app/jobs/background.h"
#include "model/advice/advisor.h"

#include <QDialog>

class QLabel;
class QProgressBar;
class QPushButton;
class QScrollArea;

namespace hotlab {

/// Asks the advisor, again whenever a bound changes or its question is answered, and is accepted with the fix that the
/// user picks. Closing it gives up the search.
class AdviceDialog : public QDialog {
    Q_OBJECT
public:
    AdviceDialog(Scenario scenario, const Bounds& bounds, EngineChoice engine, QWidget* window);

    bool isBusy() const { return background_->isBusy(); }
    const Bounds& bounds() const { return bounds_; }
    /// With the answers that were given.
    const Scenario& scenario() const { return scenario_; }
    /// Once it is accepted.
    const Advice& advice() const { return advice_; }
    std::size_t chosen() const { return chosen_; }
    Scenario fixed() const { return withFix(scenario_, advice_.fixes.at(chosen_)); }

private:
    void search();
    void showAdvice(const Advice& advice);
    void answer(Data kind);
    void choose(std::size_t fix);
    void showProblem(const QString& problem);

    Scenario scenario_;
    Bounds bounds_;
    EngineChoice engine_;
    Advice advice_;
    std::size_t chosen_ = 0;
    QLabel* headline_;
    QLabel* summary_;
    QLabel* problem_;
    QLabel* question_;
    QWidget* questionCard_;
    QPushButton* close_;
    QProgressBar* progress_;
    QScrollArea* fixes_;
    DialogBackground background_{new Background};
};

} // namespace hotlab
