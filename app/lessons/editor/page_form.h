#pragma once

#include "model/lesson/figure_names.h"
#include "model/scenario/setting.h"
#include "views/style/layouts.h"

#include <QJsonObject>
#include <QWidget>

class QCheckBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;

namespace hotlab {

class ChoiceBox;

/// The fields of one page of a lesson. What a file says of the page beyond these is kept as it is.
class PageForm : public QWidget {
    Q_OBJECT

public:
    /// `pageNames` are those of the opening and all the steps, and `step` is this one's place among them. The first
    /// page cannot be a challenge, and is in every class.
    PageForm(LessonStep page, Settings settings, const QStringList& pageNames, std::size_t step);

    /// Throws InputError for a figure, a bound, a time or a solution that cannot be read.
    LessonStep page() const;
    /// Every field exactly as it is typed, whether or not it can be read.
    QJsonObject typed() const;
    void restore(const QJsonObject& typed);

signals:
    void edited();

private:
    struct TileRow {
        ChoiceBox* figure;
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
    void addRow(const QString& label, std::initializer_list<BoxItem> parts);
    QLineEdit* newLineWithFigures(const QString& name, const QString& hint, const std::string& text);
    QCheckBox* newFlag(const QString& name, const QString& label, bool checked) const;
    void insertFigure(const std::string& figure);
    std::string textWithFigures(const QString& typed) const;
    void addComparison(const QStringList& pageNames, std::size_t step);
    void addPicture();
    void addTile(const std::string& figure, bool takesGoals);
    void addControl(const std::optional<Field>& shown, bool takesGoals);
    void addQuestion();
    void readTiles(LessonStep& page) const;
    void readControls(LessonStep& page) const;
    void readQuestion(LessonStep& page) const;

    LessonStep given_;
    Settings settings_;
    FigureNames names_;
    std::vector<QLineEdit*> linesWithFigures_;
    QLineEdit* insertsInto_ = nullptr; // the one of those that last had the focus; null for the text
    QFormLayout* form_;
    QLineEdit* title_;
    QPlainTextEdit* text_;
    QLineEdit* working_;
    ChoiceBox* picture_;
    QLineEdit* callout_;
    QLineEdit* calloutAt_;
    ChoiceBox* compareWith_;
    QLineEdit* compareName_;
    QCheckBox* inClass_;
    QLineEdit* question_;
    std::vector<TileRow> tiles_;
    std::vector<Goal> otherGoals_; // that no tile's row can show
    std::vector<ControlRow> controls_;
    std::vector<AnswerRow> answers_;
};

} // namespace hotlab
