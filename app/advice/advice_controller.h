#pragma once

#include "model/advice/advisor.h"

#include <QObject>

namespace hotlab {

class AdviceDialog;
class FileActions;
class Lab;
class Toolbar;

/// The window's way to the sweep, the advisor and the report.
class AdviceController : public QObject {
public:
    AdviceController(Lab* lab, FileActions* files, Toolbar* toolbar);

private:
    /// Advice that the user took. The report is on it for as long as the scenario is what it made.
    struct Taken {
        Scenario before;
        Scenario after;
        Bounds bounds;
        Advice advice;
        std::size_t fix;
    };

    void sweep();
    void suggest();
    void applyFixOf(const AdviceDialog& dialog);
    void exportReport();
    void writeReport(const QString& path);

    Lab* lab_;
    FileActions* files_;
    QWidget* window_;
    Bounds bounds_;
    std::optional<Taken> taken_;
};

} // namespace hotlab
