#pragma once

#include "model/lesson/figures.h"
#include "model/lesson/walk.h"
#include "views/style/theme.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace hotlab {

/// The words of one page of a lesson: its text, its question or the explanations, and its goals.
class PageText : public QWidget {
    Q_OBJECT
public:
    /// `brief` leaves out what a teacher would say aloud.
    PageText(const LessonWalk& walk, bool brief);

    /// Of the run that the page itself sets.
    void showFigures(const Figures& figures);
    /// Of the run as the student has it now. An attempt is not fair if more than the free controls have changed.
    /// Returns whether it meets every goal.
    bool showAttempt(const Figures& figures, bool fair, bool sawSolution);
    /// For the lesson's author.
    void showFault(const QString& fault);

signals:
    void answered(std::size_t choice);

private:
    void addText(const QString& name, const std::string& text, const QFont& font, const char* look = "");
    void addChoices();
    void addFindings(std::optional<std::size_t> choice);
    void addExplanations(std::optional<std::size_t> choice);
    void addGoals();

    QFont readingFont(TextRole role = TextRole::Body) const;

    LessonStep page_;
    Settings settings_;
    int extraPx_;
    QBoxLayout* column_;
    std::vector<std::pair<QLabel*, std::string>> texts_;
    std::vector<QLabel*> goals_;
    QLabel* outcome_ = nullptr;
    QLabel* fault_; // tells the author that a claim does not hold
};

} // namespace hotlab
