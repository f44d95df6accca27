#pragma once

#include "views/style/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <functional>
#include <optional>
#include <string_view>

// The small parts that every panel is made of. Text given to them is always plain text.

namespace hotlab {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

/// Escapes text for a tooltip, which would otherwise guess whether the text is HTML.
QString plainTip(const QString& text);
/// Keeps a line from breaking inside a key's name, as Qt would in `post:24`, or before a unit.
QString unbroken(QString text);
/// Escapes text for a menu or a button, which would read & as a mnemonic.
QString plainMenuText(QString text);

/// Gives a widget a tooltip that depends on the point. Where `tipAt` has none, it has its usual one.
void setTipAt(QWidget* widget, std::function<std::optional<QString>(QPoint)> tipAt);

/// See styleSheetOf.
void setLook(QWidget* widget, const char* look);
void identify(QWidget* widget, const QString& objectName, const QString& accessibleName);

/// It takes the focus from Tab only, so that Space still pauses after a click.
QPushButton* newButton(const QString& objectName, const QString& text, const char* look = "",
                       const std::function<void()>& onClick = {});
/// In place of QPushButton::setMenu, which in Qt 6.4 shows the menu in an event loop of its own.
void setButtonMenu(QPushButton* button, QMenu* menu);

/// One line of text, shortened at its end to fit.
void drawTextLine(QPainter& painter, const QRectF& box, const QString& text, TextRole role, const QColor& colour,
                  Qt::Alignment side = Qt::AlignLeft);
void drawBox(QPainter& painter, const QRectF& box, const QPen& edge, const QColor& fill, double radius = 6);
int widthOf(const QString& text, TextRole role);
/// A stored name, shortened in the middle to fit, because its end holds the bucket and the salt.
QString elidedName(std::string_view name, TextRole role, int widthPx);
constexpr int mostPillPx = 320;
/// A rounded label around a point. Returns where it is.
QRectF drawPill(QPainter& painter, QPointF centre, const QString& text, const QColor& colour);
QRectF pillBox(QPointF centre, const QString& text);

/// A label whose size does not follow its text, so that nothing moves when a figure changes. What does not fit is in
/// its tooltip.
class PlainLabel : public QLabel {
public:
    explicit PlainLabel(TextRole role, const char* look = "", int lines = 1);
    QSize sizeHint() const override { return {10, height()}; }
    QSize minimumSizeHint() const override { return sizeHint(); }
    void setLines(int lines);
    bool fits() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    int lines_ = 1;
};

PlainLabel* newPlainLabel(const QString& objectName, const QString& text, TextRole role, const char* look = "",
                          int lines = 1);
PlainLabel* newSectionHeading(const QString& text);
/// The words beside a field in a dialog, which take the width that they need.
QLabel* newFieldLabel(const QString& text);
QCheckBox* newCheckBox(const QString& objectName, const QString& text, bool checked = false);

/// A combo box that leaves the wheel to the panel around it.
class ChoiceBox : public QComboBox {
public:
    ChoiceBox();
    /// Does nothing if these are its items already, so an open list stays open.
    void setItems(const QStringList& items);

protected:
    void wheelEvent(QWheelEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// A field for an exact value. What is typed is entered by Enter, by leaving the field, and outside a dialog by a
/// press on any other control, since those leave the focus where it is.
class ValueField : public QLineEdit {
    Q_OBJECT
public:
    ValueField();
    /// Leaves alone what the user is typing.
    void showValue(const QString& value);
    /// Enters what is typed in any field, as Enter would. Call it before acting on what the fields show.
    static void enterTypedText();

signals:
    void typed(const QString& text);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commit();
    void restore();

    QString value_;
};

} // namespace hotlab
