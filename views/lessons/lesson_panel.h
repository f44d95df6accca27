#pragma once

#include "model/results/moment.h"
#include "model/wording/no_effect.h"
#include "views/intents.h"
#include "views/lessons/page_text.h"

class QBoxLayout;
class QLabel;
class QPushButton;
class QScrollArea;

namespace hotlab {

class PlainLabel;
class SettingControl;

/// The few controls that a page is about, highlighted. They edit the scenario as those in the sidebar do.
class PageControls : public QWidget {
public:
    PageControls(const std::vector<Field>& fields, Intents* intents, bool captions);

    /// The controls show the values that govern this time.
    void showScenario(const Scenario& scenario, double timeS);
    void showMoment(const Moment& moment);

private:
    std::vector<SettingControl*> controls_;
    IdleSettings idle_;
    bool captions_;
};

/// A page of a lesson with its controls, and the buttons that turn it.
class LessonPanel : public QWidget {
    Q_OBJECT
public:
    /// A presentation's panel is brief.
    LessonPanel(Intents* intents, bool brief);

    /// What the panel needs to know beyond the page itself.
    struct Surroundings {
        QString onward;              // what the Next button says on the last page
        bool followsAnother = false; // another lesson comes before, and Back goes there from page 1
        bool wasSolved = false;
    };
    void showPage(const LessonWalk& walk, const Surroundings& around);
    /// For presenting a scenario with no lesson.
    void showOnlyControls(const QString& title, const std::vector<Field>& fields);
    /// `edited` if they are no longer as the page sets them.
    void showScenario(const Scenario& scenario, double timeS, bool edited);
    void showSidebarOpen(bool open);
    /// How wide it should be in a window of this width: `alone`, or beside a picture.
    int widthIn(int roomPx, bool alone) const;
    static constexpr int narrowestPx = 322;

    PageText* text() const { return text_; } // null with no lesson
    PageControls* controls() const { return controls_; }

signals:
    void back();
    void next();
    void answered(std::size_t choice);
    void restore();
    void solve();
    void openSidebar(bool open);
    void leave();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void placeControls();
    void showBody(QWidget* words, const std::vector<Field>& fields);

    Intents* intents_;
    bool brief_;
    bool restorable_ = false;
    QBoxLayout* column_ = nullptr;
    PlainLabel* position_;
    QScrollArea* scroll_;
    QLabel* span_;
    PageText* text_ = nullptr;
    PageControls* controls_ = nullptr;
    QPushButton* sidebar_;
    QPushButton* restore_;
    QPushButton* solve_;
    QPushButton* back_;
    QPushButton* next_;
};

} // namespace hotlab
