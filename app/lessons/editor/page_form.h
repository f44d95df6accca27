#pragma once

#include "model/lesson/figures.h"
#include "model/scenario/lesson.h"
#include "model/scenario/setting.h"

#include <QJsonObject>
#include <QWidget>

class QCheckBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace hotlab {

class ChoiceBox;

/// The fields of one page of a lesson. What a file says of the page beyond these is kept as it is.
class PageForm : public QWidget {
    Q_OBJECT

public:
    /// The first page cannot be a challenge.
    PageForm(LessonStep page, Settings settings, bool isFirst);

    /// Throws InputError for a figure, a bound, a time or a solution that cannot be read.
    LessonStep page() const;
    /// Every field exactly as it is typed, whether or not it can be read.
    QJsonObject typed() const;
    void restore(const QJsonObject& typed);
    /// Of the page's own run.
    void showFigures(const Figures& figures);

signals:
    void edited();

private:
    struct TileRow {
        ChoiceBox* figure;
        QLabel* value;
        ChoiceBox* goal;
        QLineEdit* bound;
    };
    struct ControlRow {
        ChoiceBox* setting;
        QLineEdit* solution;
    };
    struct AnswerRow {
        QCheckBox* right;
        QLineEdit* text;
        QLineEdit* why;
    };

    QLineEdit* newLine(const QString& name, const QString& hint, const std::string& text) const;
    ChoiceBox* newBox(const QString& name, const QString& label) const;
    void addRow(const QString& label, std::initializer_list<std::pair<QWidget*, int>> parts);
    void addPicture();
    void addTile(const std::string& figure, bool takesGoals);
    void addControl(const std::optional<Field>& shown, bool takesGoals);
    void addQuestion();
    void readTiles(LessonStep& page) const;
    void readControls(LessonStep& page) const;
    void readQuestion(LessonStep& page) const;

    LessonStep given_;
    Settings settings_;
    QFormLayout* form_;
    QLineEdit* title_;
    QPlainTextEdit* text_;
    QLineEdit* working_;
    ChoiceBox* picture_;
    QLineEdit* callout_;
    QLineEdit* calloutAt_;
    QLineEdit* question_;
    std::vector<TileRow> tiles_;
    std::vector<Goal> otherGoals_; // that no tile's row can show
    std::vector<ControlRow> controls_;
    std::vector<AnswerRow> answers_;
};

} // namespace hotlab
