#include "tests/monkey/monkey.h"

#include "app/files/files.h"
#include "model/systems/validation.h"
#include "tests/monkey/own_work.h"

#include <QtWidgets>

namespace hotlab::test {
namespace {

Q_LOGGING_CATEGORY(trail, "monkey", QtWarningMsg)

constexpr int mostTriesToLeave = 50; // far more than dialogs ever nest

/// Closing a question about unsaved work means Cancel, which returns to the dialog that asked it.
void dismiss(QWidget* front) {
    const auto* question = qobject_cast<QMessageBox*>(front);
    if (question && question->button(QMessageBox::Discard))
        question->button(QMessageBox::Discard)->click();
    else
        front->close();
}

void scrollTo(QWidget* widget) {
    for (QWidget* parent = widget->parentWidget(); parent; parent = parent->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(parent))
            area->ensureWidgetVisible(widget);
}

} // namespace

Monkey::Monkey(MainWindow* window, quint32 seed) : window_(window), random_(seed) {
    for (const QString name : {"saved/0.1.0/token-ring.json", "saved/0.1.0/flash-sale.json", "import/key-rates.csv",
                               "import/key-counts.csv", "import/redis-monitor.txt", "placement/redis.json"})
        if (!QFile::copy(HOTLAB_SOURCE_DIR "/tests/data/" + name, folder_.filePath(QFileInfo(name).fileName())))
            throw std::runtime_error("cannot copy " + name.toStdString());
}

void Monkey::play(int steps) {
    for (int taken = 0; taken < steps; ++taken) {
        step();
        QTest::qWait(2);
        if (const QStringList waiters = loops_.waiters(); !waiters.isEmpty())
            throw std::runtime_error("an event loop of its own in " + waiters.front().toStdString());
    }
    leaveDialogs(dismiss);
    saveAndCheck();
}

void Monkey::leaveDialogs(const std::function<void(QWidget*)>& leave) {
    for (int tries = 0; frontOf(window_) != window_; ++tries) {
        QWidget* front = frontOf(window_);
        qCDebug(trail) << "leave" << front;
        if (tries == mostTriesToLeave)
            throw std::runtime_error("a dialog does not close: " + front->windowTitle().toStdString());
        leave(front);
    }
}

void Monkey::step() {
    ++steps_;
    const OwnWork before = ownWorkIn(window_);
    const bool wasTeaching = isTeaching(window_);
    const int savesBefore = saves_;
    // The user may ask for a change to their own work even in a lesson: from a menu, a dialog or the list of presets.
    const QWidget* front = frontOf(window_);
    const bool mayAsk = (front != window_ && front->objectName() != "galleryDialog") ||
                        window_->focusWidget() == window_->findChild<QWidget*>("presets") ||
                        (!wasTeaching && hasTypedText(window_));
    act();
    validate(window_->lab()->scenario());
    const OwnWork after = ownWorkIn(window_);
    const bool reloaded = window_->lab()->document()->history()->undoText() == "Reload the file"; // after an export
    const bool madeNew =
        window_->lab()->document()->source().startsWith("new-") && window_->lab()->document()->history()->count() == 0;
    const bool asked = mayAsk || reloaded || madeNew || saves_ != savesBefore;
    if ((wasTeaching || isTeaching(window_)) && !asked && after != before)
        throw std::runtime_error("a lesson or a presentation altered the document");
    if (!isTeaching(window_) && window_->lab()->scenario() != after.scenario)
        throw std::runtime_error("the window shows something other than the document");
}

/// What was last edited is what is shown, or else the document behind a page that the user has left alone.
void Monkey::saveAndCheck() {
    qCDebug(trail) << "save and check";
    ++saves_;
    namedForSave_.clear();
    Lab* lab = window_->lab();
    const OwnWork own = ownWorkIn(window_);
    const bool ownIsMoreThanAPreset = lab->document()->hasFile() || lab->document()->isModified();
    window_->findChild<QAction*>("save")->trigger();
    leaveDialogs([this](QWidget* dialog) { helpToSave(dialog); });
    if (hasTypedText(window_))
        throw std::runtime_error("Save left typed text in a field");
    const bool savesShown = !isTeaching(window_) || lab->shown()->hasFile() || !ownIsMoreThanAPreset;
    const Document* saved = savesShown ? lab->shown() : lab->document();
    if (lab->shown()->isModified() || saved->isModified() || loadScenario(saved->source()) != saved->scenario() ||
        (!namedForSave_.isEmpty() && namedForSave_ != saved->source()))
        throw std::runtime_error("Save did not write the scenario that was last edited");
    if (isTeaching(window_) && savesShown && ownWorkIn(window_) != own)
        throw std::runtime_error("saving a lesson's page altered the document");
}

/// Gives a new name when asked for one, and replaces a file that an export has changed.
void Monkey::helpToSave(QWidget* dialog) {
    if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
        namedForSave_ = folder_.filePath(QString("saved%1.json").arg(saves_));
        giveName(files, namedForSave_);
    } else if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
        (box->button(QMessageBox::Yes) ? box->button(QMessageBox::Yes) : box->defaultButton())->click();
    } else {
        dialog->close(); // such as the list of names that a file dialog offers
    }
}

void Monkey::act() {
    QWidget* top = frontOf(window_);
    const int way = random_.bounded(20);
    if (auto* dialog = qobject_cast<QFileDialog*>(top)) {
        answerFileDialog(dialog);
    } else if (top != window_ && way < 3) {
        qCDebug(trail) << "close" << top;
        top->close();
    } else if (top == window_ && way < 3) {
        triggerAction();
    } else if (top == window_ && way == 3) {
        switchKind();
    } else if (top == window_ && way == 4) {
        saveAndCheck();
    } else if (way < 8) {
        pressKey(top->windowHandle());
    } else {
        useWidget(top);
    }
}

/// Events go to the window, so that Qt finds the widget as it would for a person.
void Monkey::useWidget(QWidget* top) {
    QList<QWidget*> widgets{top};
    for (QWidget* widget : top->findChildren<QWidget*>()) {
        if (!widget->isVisible() || !widget->isEnabled() || widget->window() != top || qobject_cast<QLabel*>(widget))
            continue;
        widgets.append(QList<QWidget*>(widget->focusPolicy() == Qt::NoFocus ? 1 : 4, widget));
    }
    QWidget* widget = anyOf(widgets);
    qCDebug(trail) << "use" << widget << "in" << widget->parent();
    scrollTo(widget);
    const QPoint from = pointIn(widget);
    const QPoint to = pointIn(widget);
    const bool isButton =
        widget->inherits("QAbstractButton") || widget->inherits("QComboBox") || top->windowType() == Qt::Popup;
    if (qobject_cast<QLineEdit*>(widget) || qobject_cast<QPlainTextEdit*>(widget))
        type(widget);
    else if (isButton || oneIn(4))
        QTest::mouseClick(top->windowHandle(), Qt::LeftButton, {}, from);
    else if (oneIn(8))
        QTest::mouseDClick(top->windowHandle(), Qt::LeftButton, {}, from);
    else
        drag(top->windowHandle(), from, to);
}

QPoint Monkey::pointIn(const QWidget* widget) {
    const QPoint inside{random_.bounded(widget->width() + 1), random_.bounded(widget->height() + 1)};
    const QWidget* top = widget->window();
    const QPoint point = widget->mapTo(top, inside);
    const QSize room = top->windowHandle()->size().expandedTo({2, 2}); // std::clamp needs a range
    // To Qt Test, 0, 0 means the middle.
    return {std::clamp(point.x(), 1, room.width() - 1), std::clamp(point.y(), 1, room.height() - 1)};
}

void Monkey::drag(QWindow* window, QPoint from, QPoint to) {
    const QPointer<QWindow> alive = window;
    QTest::mousePress(window, Qt::LeftButton, {}, from);
    for (int step = 1; alive && step <= 3; ++step) {
        QTest::mouseMove(window, from + (to - from) * step / 3);
        if (alive && oneIn(12))
            pressKey(window);
    }
    if (alive)
        QTest::mouseRelease(window, Qt::LeftButton, {}, to);
}

void Monkey::type(QWidget* field) {
    static const QStringList texts{"0",   "1",    "2",   "7",     "64",  "0.001",    "0.5",  "2.5k", "1e6", "-1",
                                   "nan", "10 h", "off", "1e999", "1,2", "<b>x</b>", "%1&a", "=1+1", ""};
    const QString text = anyOf(texts);
    qCDebug(trail) << "type" << text;
    const QPointer<QWindow> window = field->window()->windowHandle();
    field->setFocus();
    QMetaObject::invokeMethod(field, "selectAll");
    QTest::keyClicks(field, text);
    if (!oneIn(4) && window) // or it is left half typed
        QTest::keyClick(window, Qt::Key_Return);
}

void Monkey::pressKey(QWindow* window) {
    static constexpr std::array keys{Qt::Key_Space,    Qt::Key_Tab,      Qt::Key_Left,   Qt::Key_Right,
                                     Qt::Key_Up,       Qt::Key_Down,     Qt::Key_Home,   Qt::Key_End,
                                     Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_Plus,   Qt::Key_PageUp,
                                     Qt::Key_PageDown, Qt::Key_Escape,   Qt::Key_Delete, Qt::Key_Z,
                                     Qt::Key_Z,        Qt::Key_Z,        Qt::Key_Y,      Qt::Key_Return};
    const Qt::Key key = anyOf(keys);
    qCDebug(trail) << "press" << key;
    QTest::keyClick(window, key, key == Qt::Key_Z || key == Qt::Key_Y ? Qt::ControlModifier : Qt::NoModifier);
}

void Monkey::triggerAction() {
    QList<QAction*> actions = window_->findChildren<QAction*>();
    actions.removeIf([](const QAction* action) { return !action->isEnabled() || action->objectName().isEmpty(); });
    // The ways in and out of lessons and the other detours get as many turns as all the rest.
    static const QStringList detours{"lesson", "gallery", "present", "pin", "import", "suggest", "undo"};
    if (oneIn(2))
        actions.removeIf([](const QAction* action) { return !detours.contains(action->objectName()); });
    QAction* action = anyOf(actions);
    qCDebug(trail) << "trigger" << action->objectName();
    action->trigger();
}

void Monkey::switchKind() {
    auto* box = window_->findChild<QWidget*>("/cluster/kind")->findChild<QComboBox*>();
    qCDebug(trail) << "switch kind";
    if (box->isVisible() && box->isEnabled())
        QTest::keyClick(box, anyOf(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Home, Qt::Key_End}));
}

void Monkey::answerFileDialog(QFileDialog* dialog) {
    const QDir folder(folder_.path());
    const QString name = dialog->acceptMode() == QFileDialog::AcceptSave && !oneIn(4)
                             ? "new" + QString::number(steps_)
                             : anyOf(folder.entryList(QDir::Files));
    qCDebug(trail) << "name" << name << "to" << dialog->windowTitle();
    if (oneIn(5)) {
        dialog->close();
        return;
    }
    giveName(dialog, dialog->fileMode() == QFileDialog::Directory ? folder.path() : folder.filePath(name));
}

void Monkey::giveName(QFileDialog* dialog, const QString& path) {
    dialog->setOption(QFileDialog::DontConfirmOverwrite);        // Qt asks that in an event loop of its own
    dialog->findChild<QListView*>("listView")->clearSelection(); // a selected file would win over the name
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
    QMetaObject::invokeMethod(dialog, "accept");
}

} // namespace hotlab::test
