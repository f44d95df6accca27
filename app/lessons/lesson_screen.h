#pragma once

#include "app/jobs/background.h"
#include "app/lessons/page_evidence.h"
#include "views/lessons/lesson_panel.h"
#include "views/lessons/page_view.h"

class QBoxLayout;

namespace hotlab {

class Lab;
class Previews;

/// The lesson's panel, with the page's view beside it. It keeps both up to date with the lab.
class LessonScreen : public QWidget {
    Q_OBJECT

public:
    LessonScreen(Lab* lab, bool presenting);

    LessonPanel* panel() const { return panel_; }
    void showPage(const LessonWalk& walk, const LessonPanel::Surroundings& around);
    /// The scenario as it is, with the main sliders and this picture.
    void showWithoutLesson(const QString& picture);
    /// The view gives way to the window's own controls and plots. In a narrow window the panel does too, and leaves
    /// only a button that brings it back.
    enum class Form : std::uint8_t { Whole, PanelOnly, Folded };
    void setForm(Form form);
    void setMagnification(double pixelsPerPoint);
    /// Whether figures or a ghost are still to come.
    bool isBusy() const { return reports_.isBusy() || evidence_.isBusy(); }
    Previews* previews() const { return previews_; }

signals:
    /// An attempt that keeps to the controls has met every goal, and both engines have had their say.
    void solved(const hotlab::Scenario& attempt);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void setView(std::optional<PageView::Parts> parts);
    void arrange();
    void showDrawing(const DrawingPtr& drawing);
    void showMoment(const Moment& moment);
    void showPlayback();
    void showSettings();
    void judge(const DrawingPtr& drawing);
    void fillText(const DrawingPtr& pagesOwn);
    void findEvidence(const DrawingPtr& known);

    Lab* lab_;
    bool presenting_;
    QBoxLayout* row_ = nullptr;
    LessonPanel* panel_;
    QPushButton* unfold_;
    PageView* view_ = nullptr;
    Previews* previews_ = nullptr;
    std::optional<LessonWalk> walk_;
    DrawingPtr lastPage_; // the latest finished run of a page's own settings, which the next page shows as a ghost
    double magnification_ = 0;
    Form form_ = Form::Whole;
    bool viewHasDrawing_ = false;
    bool textAsked_ = false;
    Background reports_; // a long span's percentiles would hold up a drag
    Background evidence_;
};

} // namespace hotlab
