#pragma once

#include "views/intents.h"

#include <QWidget>
#include <functional>

class QBoxLayout;

namespace hotlab {

class PlainLabel;

/// One setting's control, made from its row of the table: a label, what edits its type, and a caption. Its object
/// name is the field's pointer; its parts are named slider, field, choice, flag, button and caption.
class SettingControl : public QWidget {
    Q_OBJECT
public:
    /// With no caption lines, the caption takes room only while it has text. A previewed slider has bars over it.
    SettingControl(Field field, Intents* intents, int captionLines = 0, bool previewed = false);

    const Field& field() const { return field_; }
    /// Points it at another field that is edited in the same way.
    void setField(const Field& field);
    void setLabel(const QString& label);
    /// Puts a widget between the label and the value, or in the label's place.
    void addBesideLabel(QWidget* widget);
    void replaceLabel(QWidget* widget);

    void showValue(const Settings& settings);
    void showCaption(const QString& caption);
    /// For a control with caption lines, which then has its caption, and is highlighted, only while it is in use.
    void setInUse(bool inUse);

signals:
    void fieldChanged();
    /// One of its editors was pressed or took the focus, or a drag of its slider ended.
    void used(bool isDragging);

protected:
    void focusInEvent(QFocusEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void describeField();
    void addTypedEditor();
    void addSlider();
    void addChoice();
    void addFlag();
    void addButton();
    void addEditor(QWidget* editor, const QString& name, int stretch);

    Field field_;
    Intents* intents_;
    PlainLabel* label_;
    PlainLabel* caption_;
    QBoxLayout* row_;
    bool captionKeepsRoom_;
    bool previewed_;
    std::vector<double> stops_;
    int draggedStop_ = 0;
    int dragStep_ = 1; // or -1: the way that the slider last went
    std::vector<QWidget*> editors_;
    std::vector<std::function<void(const Value&)>> valueSetters_; // each shows a value in one editor
};

} // namespace hotlab
