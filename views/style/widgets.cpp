#include "views/style/widgets.h"

#include <QApplication>
#include <QHelpEvent>
#include <QMenu>
#include <QPainter>
#include <QPointer>
#include <QRegularExpression>
#include <QStyle>
#include <QToolTip>

namespace hotlab {
namespace {

struct TipFilter : QObject {
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ToolTip)
            return false;
        const auto* help = static_cast<QHelpEvent*>(event);
        const std::optional<QString> tip = tipAt(help->pos());
        if (tip)
            QToolTip::showText(help->globalPos(), tip->isEmpty() ? *tip : plainTip(*tip),
                               qobject_cast<QWidget*>(watched));
        return tip.has_value();
    }

    std::function<std::optional<QString>(QPoint)> tipAt;
};

} // namespace

void setTipAt(QWidget* widget, std::function<std::optional<QString>(QPoint)> tipAt) {
    auto* filter = new TipFilter(widget);
    filter->tipAt = std::move(tipAt);
    widget->installEventFilter(filter);
}

QString plainTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString unbroken(QString text) {
    static const QRegularExpression joints(R"((?<=\S[:#])(?=\w)|(?<=\d )(?=(?:m?s|min|[MG]B)\b))");
    return text.replace(joints, QChar(0x2060));
}

QString plainMenuText(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

void setLook(QWidget* widget, const char* look) {
    if (widget->property("look").toString() == look)
        return;
    widget->setProperty("look", look);
    widget->setAttribute(Qt::WA_StyledBackground);
    if (widget->testAttribute(Qt::WA_WState_Polished))
        widget->style()->polish(widget);
}

void identify(QWidget* widget, const QString& objectName, const QString& accessibleName) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
}

QPushButton* newButton(const QString& objectName, const QString& text, const char* look,
                       const std::function<void()>& onClick) {
    auto* button = new QPushButton(plainMenuText(text));
    identify(button, objectName, text);
    button->setFont(fontOf(TextRole::Body));
    button->setFocusPolicy(Qt::TabFocus);
    setLook(button, look);
    if (onClick)
        QObject::connect(button, &QPushButton::clicked, button, onClick);
    return button;
}

void setButtonMenu(QPushButton* button, QMenu* menu) {
    button->setMenu(menu);
    QObject::disconnect(button, &QPushButton::pressed, button, nullptr);
    QObject::connect(button, &QPushButton::pressed, menu, [button, menu] {
        menu->setNoReplayFor(button); // or a click on the button would close the menu and open it again
        menu->popup(button->mapToGlobal(QPoint(0, button->height())));
    });
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] { button->setDown(false); });
}

void drawTextLine(QPainter& painter, const QRectF& box, const QString& text, TextRole role, const QColor& colour,
                  Qt::Alignment side) {
    painter.setFont(fontOf(role));
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, qCeil(box.width())));
}

void drawBox(QPainter& painter, const QRectF& box, const QPen& edge, const QColor& fill, double radius) {
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, radius, radius);
}

int widthOf(const QString& text, TextRole role) {
    return QFontMetrics(fontOf(role)).horizontalAdvance(text) + 1;
}

QString elidedName(std::string_view name, TextRole role, int widthPx) {
    return QFontMetrics(fontOf(role)).elidedText(qt(name), Qt::ElideMiddle, widthPx);
}

QRectF pillBox(QPointF centre, const QString& text) {
    const QFontMetrics metrics(fontOf(TextRole::Small));
    QRectF box(0, 0, std::min(metrics.horizontalAdvance(text) + 16, mostPillPx), metrics.height() + 4);
    box.moveCenter(centre);
    return box;
}

QRectF drawPill(QPainter& painter, QPointF centre, const QString& text, const QColor& colour) {
    const QRectF box = pillBox(centre, text);
    drawBox(painter, box, colour, theme().card, box.height() / 2);
    drawTextLine(painter, box.adjusted(6, 0, -6, 0), text, TextRole::Small, colour, Qt::AlignHCenter);
    return box;
}

PlainLabel::PlainLabel(TextRole role, const char* look, int lines) {
    setTextFormat(Qt::PlainText);
    setFont(fontOf(role));
    setLines(lines);
    setLook(this, look);
}

void PlainLabel::setLines(int lines) {
    lines_ = lines;
    setAlignment(Qt::AlignLeft | (lines > 1 ? Qt::AlignTop : Qt::AlignVCenter));
    setFixedHeight(fontMetrics().size(0, QString(lines - 1, '\n') + "x").height());
}

bool PlainLabel::fits() const {
    const QRect needed =
        fontMetrics().boundingRect(rect(), lines_ > 1 ? Qt::TextWordWrap : Qt::TextSingleLine, unbroken(text()));
    return needed.width() <= width() && needed.height() <= height();
}

bool PlainLabel::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || fits())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTip(text()), this);
    return true;
}

void PlainLabel::paintEvent(QPaintEvent* /*event*/) {
    QString shown = text();
    const int flags = lines_ > 1 ? Qt::TextWordWrap : Qt::TextSingleLine;
    for (int room = width() * lines_; room > 0; room -= 12) {
        shown = fontMetrics().elidedText(unbroken(text()), Qt::ElideRight, room);
        if (fontMetrics().boundingRect(rect(), flags, shown).height() <= height())
            break;
    }
    QPainter painter(this);
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(rect(), static_cast<int>(alignment()) | flags, shown);
}

PlainLabel* newPlainLabel(const QString& objectName, const QString& text, TextRole role, const char* look, int lines) {
    auto* label = new PlainLabel(role, look, lines);
    label->setObjectName(objectName);
    label->setText(text);
    return label;
}

PlainLabel* newSectionHeading(const QString& text) {
    return newPlainLabel("", text.toUpper(), TextRole::Section, "muted");
}

QLabel* newFieldLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setFont(fontOf(TextRole::Body));
    return label;
}

QCheckBox* newCheckBox(const QString& objectName, const QString& text, bool checked) {
    auto* box = new QCheckBox(text);
    identify(box, objectName, text);
    box->setFont(fontOf(TextRole::Body));
    box->setChecked(checked);
    return box;
}

ChoiceBox::ChoiceBox() {
    setFont(fontOf(TextRole::Body));
    setFocusPolicy(Qt::TabFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(3);
    setMaxVisibleItems(30);
}

void ChoiceBox::setItems(const QStringList& items) {
    bool same = count() == items.size();
    for (int index = 0; same && index < count(); ++index)
        same = itemText(index) == items[index];
    if (same)
        return;
    clear();
    addItems(items);
}

void ChoiceBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

void ChoiceBox::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    style()->drawComplexControl(QStyle::CC_ComboBox, &option, &painter, this);
    const QRect box = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    drawTextLine(painter, box, currentText(), TextRole::Body, theme().text);
    drawTextLine(painter, QRect(width() - 18, 0, 14, height()), "▾", TextRole::Body, theme().muted);
}

ValueField::ValueField() {
    setFont(fontOf(TextRole::Body));
    setAlignment(Qt::AlignRight);
    connect(this, &QLineEdit::editingFinished, this, &ValueField::commit);
    connect(this, &QLineEdit::textEdited, this, [this] {
        // A dialog's buttons enter the text themselves, so that they can stop if it changes the dialog's answer.
        if (window()->windowType() != Qt::Dialog)
            qApp->installEventFilter(this);
    });
}

void ValueField::showValue(const QString& value) {
    value_ = value;
    if (!isModified() && text() != value)
        restore();
}

void ValueField::enterTypedText() {
    // In a window that is not active, a field does not hear that it lost the focus, so several may hold typing.
    QList<QPointer<ValueField>> fields; // an edit may delete other fields
    for (QWidget* widget : QApplication::allWidgets())
        if (auto* field = qobject_cast<ValueField*>(widget); field != nullptr && field->isModified())
            fields.append(field);
    for (const QPointer<ValueField>& field : fields)
        if (field) {
            field->commit();
            field->parentWidget()->setFocus(); // as Enter does
        }
}

bool ValueField::event(QEvent* event) {
    // On X11 a line edit would claim Ctrl+E, the key for Export, as a second End key.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->keyCombination() == (Qt::CTRL | Qt::Key_E))
        return false;
    // With no typing to undo, Undo and Redo are the scenario's.
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        event->type() == QEvent::ShortcutOverride && !isModified() &&
        (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)))
        return false;
    return QLineEdit::event(event);
}

/// Sees every event of the application, for as long as there is typing to enter.
bool ValueField::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress ||
        !(watched->inherits("QAbstractButton") || watched->inherits("QComboBox") || watched->inherits("QSlider")))
        return false;
    const QPointer<QObject> control = watched;
    enterTypedText();
    return control.isNull();
}

void ValueField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        restore();
    else
        QLineEdit::keyPressEvent(event);
    // The next Space should pause and the next Undo should undo the edit, not the typing.
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        parentWidget()->setFocus();
}

void ValueField::commit() {
    if (!isModified())
        return;
    const QString entered = text();
    restore();
    emit typed(entered);
}

void ValueField::restore() {
    qApp->removeEventFilter(this);
    setText(value_);
    setCursorPosition(0);
}

} // namespace hotlab
