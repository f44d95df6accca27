#pragma once

#include "app/jobs/background.h"
#include "model/lesson/walk.h"
#include "views/drawing.h"

#include <QWidget>

class QHBoxLayout;

namespace hotlab {

class Lab;
class LessonPanel;
class Stage;

/// The lesson's panel, with a stage beside it in a presentation or a diagnosis. It keeps both up to date with the lab.
class LessonScreen : public QWidget {
public:
    LessonScreen(Lab* lab, bool presenting);

    LessonPanel* panel() const { return panel_; }
    void showPage(const LessonWalk& walk, const QString& onward);
    /// The scenario as it is, with the main sliders.
    void showWithoutLesson();
    void setMagnification(double pixelsPerPoint);

private:
    void arrange(Sight sight);
    void showRun();
    void showSettings();
    void judge(const DrawingPtr& drawing);
    void fillText(std::shared_ptr<const Run> pagesRun);

    Lab* lab_;
    bool presenting_;
    QHBoxLayout* row_;
    LessonPanel* panel_;
    Stage* stage_ = nullptr;
    std::optional<LessonWalk> walk_;
    double magnification_ = 0;
    bool textAsked_ = false;
    Background reports_; // a long span's percentiles would hold up a drag
};

} // namespace hotlab
