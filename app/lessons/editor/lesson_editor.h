#pragma once

#include "app/exports/handout.h"
#include "app/jobs/background.h"
#include "app/window/pause_timer.h"
#include "model/lesson/figure_names.h"

#include <QDialog>
#include <QJsonArray>

class QCheckBox;
class QLabel;
class QLineEdit;
class QScrollArea;

namespace hotlab {

class ChoiceBox;
class Lab;
class PageForm;
class PageList;
class PagePreview;

/// Writes the pages of the open scenario's lesson. Keeping them is one undo step.
class LessonEditor : public QDialog {
public:
    LessonEditor(Lab* lab, QWidget* window);

    /// The scenario as it is now, up to the playhead if that is paused, with this picture.
    void addState(const QString& picture);
    void showPage(std::size_t index);
    /// Takes up a recovered Document::lessonDraft.
    void resume(const QJsonObject& draft);
    void reject() override;

private:
    QLayout* newPreviewColumn();
    QLayout* newTakeawayRow();
    LessonStep& pageAt(std::size_t index) { return index == 0 ? lesson_.opening : lesson_.steps.at(index - 1); }
    /// Of the opening and the steps, each with the number that its page has.
    QStringList pageNames() const;
    void showProblem(const std::string& message);
    void addPage(const QString& picture, double toS);
    void noteEdit();
    bool takeForm();
    void listPages();
    void movePage(int places);
    void askToRemovePage();
    void removePage();
    /// Throws InputError if it would not open from a file.
    Scenario written() const;
    void check();
    void showPreview();
    void keep();

    Lab* lab_;
    Lesson lesson_;
    FigureNames takeawayNames_;
    /// The pages added, typed into, moved and removed, in order. A half-written lesson cannot be read from a file, so a
    /// draft is recovered by doing these again.
    QJsonArray actions_;
    std::size_t index_ = 0;
    bool edited_ = false;
    bool formEdited_ = false; // a page that is only looked at stays exactly as it is
    bool previewsTakeaway_ = false;
    std::optional<LessonWalk> asked_; // the previewed page, before any answer
    std::optional<FinishedPage> finished_;
    PagePreview* preview_;
    QCheckBox* beforeAnswer_;
    PageList* pages_;
    QScrollArea* scroll_;
    PageForm* form_ = nullptr;
    QLineEdit* takeaway_;
    ChoiceBox* takeawayStep_;
    QLabel* problem_;
    PauseTimer pause_{std::chrono::milliseconds(250), [this] { check(); }};
    Background runs_;
};

} // namespace hotlab
