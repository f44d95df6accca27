#pragma once

#include "app/jobs/background.h"
#include "model/results/sweep.h"

#include <QDialog>

class QLayout;
class QLineEdit;

namespace hotlab {

class ChoiceBox;
class FileActions;
class Lab;
class PlainLabel;
class SweepPlot;

/// One setting against what it gains and costs. Each point is a run of the edit that a click on it makes.
class SweepDialog : public QDialog {
    Q_OBJECT
public:
    SweepDialog(Lab* lab, FileActions* files, QWidget* window);
    bool isBusy() const { return background_->isBusy(); }

private:
    QLayout* newChoices();
    const Field& field() const;
    std::vector<Value> values() const;
    void start();
    void showPoints();
    void showCursor();
    void showProblem(const QString& problem);
    void apply(std::size_t point);

    Lab* lab_;
    std::vector<Field> fields_; // as setting_ lists them
    std::vector<SweepPoint> points_;
    bool hasProblem_ = false; // which stays in sight while points arrive
    ChoiceBox* setting_;
    QLineEdit* values_;
    ChoiceBox* span_;
    PlainLabel* range_;
    PlainLabel* detail_;
    SweepPlot* plot_;
    DialogBackground background_{new Background(Background::Pace::SideBySide)};
};

} // namespace hotlab
