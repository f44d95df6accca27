#include "tests/window/driver.h"

#include "app/files/files.h"
#include "app/window/application.h"
#include "views/controls/slider_stops.h"
#include "views/panels/scrubber.h"

#include <QtWidgets>

namespace hotlab::test {
namespace {

/// File dialogs remember their folders in QSettings.
void keepSettingsAside() {
    static const QTemporaryDir folder;
    QStandardPaths::setTestModeEnabled(true);
    for (const QSettings::Format format : {QSettings::NativeFormat, QSettings::IniFormat})
        QSettings::setPath(format, QSettings::UserScope, folder.path());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

constexpr int longestExportMs = 240'000;

bool showsProgress() {
    return qobject_cast<QProgressDialog*>(QApplication::activeModalWidget()) != nullptr;
}

/// Lets a test look at a dialog after the step that closed it.
class DeletionDelay : public QObject {
public:
    explicit DeletionDelay(QDialog* dialog) : dialog_(dialog) { dialog->installEventFilter(this); }
    ~DeletionDelay() override {
        if (isDue_)
            delete dialog_;
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const bool deletes = event->type() == QEvent::DeferredDelete;
        isDue_ = isDue_ || deletes;
        return deletes;
    }

private:
    QPointer<QDialog> dialog_;
    bool isDue_ = false;
};

} // namespace

Driver::Driver(const QStringList& settings, const QString& preset, const QString& recoveryFolder) {
    keepSettingsAside();
    dropPlatformWarnings();
    window_ = std::make_unique<MainWindow>(loadScenario(preset, settings), preset);
    window_->resize(1280, 720);
    window_->show();
    if (!QTest::qWaitForWindowActive(window_.get()))
        throw std::runtime_error("the window did not open");
    press(window_.get(), Qt::Key_Space);
    window_->lab()->playback()->seek(30);
    window_->waitUntilDrawn();
    window_->guardWork(recoveryFolder.isEmpty() ? recoveryFolder_.path() : recoveryFolder);
}

QWidget* Driver::findWidget(const QString& name, const QString& part) {
    auto* found = window_->findChild<QWidget*>(name);
    return found && !part.isEmpty() ? found->findChild<QWidget*>(part) : found;
}

void Driver::click(const QString& name, const QString& part) {
    if (findWidget(name, part) == nullptr && window_->findChild<QAction*>(name) != nullptr) {
        pickFromMenu("menu", {name});
        return;
    }
    QWidget* widget = find(name, part);
    clickAt(widget, widget->rect().center());
}

void Driver::clickAt(QWidget* widget, QPoint point) {
    QTest::mouseClick(widget, Qt::LeftButton, {}, point);
    settle();
}

void Driver::press(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(widget, key, modifiers);
    settle();
}

void Driver::shortcut(Qt::Key key, Qt::KeyboardModifiers others) {
    window_->activateWindow(); // no window manager does so after a dialog
    if (!QTest::qWaitForWindowActive(window_.get()))
        throw std::runtime_error("the window is not active");
    QWidget* focused = QApplication::focusWidget();
    press(focused ? focused : window_.get(), key, Qt::ControlModifier | others);
}

void Driver::dragAlong(QWidget* widget, QPoint from, QPoint to) {
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    for (int step = 1; step <= 4; ++step)
        QTest::mouseMove(widget, from + (to - from) * step / 4);
    QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
    settle();
}

void Driver::drag(const QString& pointer, double value) {
    auto* slider = dynamic_cast<Slider*>(find(pointer, "slider"));
    const std::size_t stop = nearestStop(sliderStops(*fieldAt(pointer.toStdString()).setting), value);
    dragAlong(slider, slider->pointOf(slider->value()), slider->pointOf(static_cast<int>(stop)));
}

void Driver::type(const QString& pointer, const QString& text) {
    typeInto(find(pointer, "field"), text);
}

void Driver::typeInto(QWidget* field, const QString& text) {
    startTyping(field, text);
    press(field, Qt::Key_Return);
}

void Driver::startTyping(QWidget* field, const QString& text) {
    field->setFocus();
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClicks(field, text);
}

void Driver::choose(QWidget* box, const QString& text) {
    auto* combo = qobject_cast<QComboBox*>(box);
    if (combo->findText(text) < 0)
        throw std::runtime_error("no choice " + text.toStdString());
    combo->showPopup();
    combo->view()->setCurrentIndex(combo->model()->index(combo->findText(text), 0));
    press(combo->view(), Qt::Key_Return);
}

void Driver::seek(double timeS) {
    auto* scrubber = dynamic_cast<Scrubber*>(find("scrubber"));
    clickAt(scrubber, scrubber->pointOfTime(timeS));
}

void Driver::pickFromMenu(const QString& button, const QStringList& items) {
    QMenu* menu = find<QPushButton>(button)->menu();
    if (menu) {
        menu->popup({});
    } else {
        click(button);
        menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    }
    if (!menu)
        throw std::runtime_error("no menu under " + button.toStdString());
    for (const QString& item : items) {
        const QList<QAction*> actions = menu->actions();
        const auto action = std::ranges::find_if(actions, [&](const QAction* listed) {
            return listed->objectName() == item || listed->text().endsWith(item);
        });
        if (action == actions.end())
            throw std::runtime_error("no menu item " + item.toStdString());
        QMenu* next = (*action)->menu();
        menu->setActiveAction(*action); // which opens a submenu
        if (next)
            menu = next;
    }
    press(menu, Qt::Key_Return);
}

QString Driver::tipAt(QWidget* widget, QPoint point) {
    QHelpEvent rest(QEvent::ToolTip, point, widget->mapToGlobal(point));
    QApplication::sendEvent(widget, &rest);
    return QToolTip::text();
}

QString Driver::text(const QString& name, const QString& part) {
    return find(name, part)->property("text").toString().remove(QChar(0x2060));
}

double Driver::figure(const QString& tile) {
    return std::stod(text("tile:" + tile, "value").remove(',').remove('<').toStdString());
}

QString Driver::verdict() {
    return find("verdict")->accessibleDescription();
}

void Driver::settle() {
    do {
        window_->waitUntilDrawn();
        if (!QTest::qWaitFor([] { return !showsProgress(); }, longestExportMs))
            throw std::runtime_error("the work behind a progress dialog does not end");
    } while (answerDialog());
    window_->waitUntilDrawn();
}

void Driver::onDialog(const std::function<void(QDialog*)>& answer) {
    answers_.push_back(answer);
    watchForDialog();
}

/// For a dialog that no step opens, such as the question about a file that has changed.
void Driver::watchForDialog() {
    QTimer::singleShot(5, window_.get(), [this] {
        if (!answers_.empty())
            watchForDialog();
        answerDialog();
    });
}

bool Driver::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (answers_.empty() || dialog == nullptr || dialog == beingAnswered_ || showsProgress())
        return false;
    const QScopedValueRollback answering(beingAnswered_, dialog);
    const DeletionDelay delay(dialog);
    answers_.takeFirst()(dialog);
    return true;
}

void Driver::onFileDialog(const QString& path) {
    onDialog([path](QDialog* dialog) {
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void Driver::onMessage(QMessageBox::StandardButton button, QString& text) {
    onDialog([button, &text](QDialog* dialog) {
        auto* box = qobject_cast<QMessageBox*>(dialog);
        text = box->textFormat() == Qt::PlainText ? box->text() : "";
        QTest::mouseClick(box->button(button), Qt::LeftButton);
    });
}

void Driver::saveAs(const QString& path) {
    onFileDialog(path);
    shortcut(Qt::Key_S, Qt::ShiftModifier);
    window_->activateWindow();
    if (!QTest::qWaitForWindowActive(window_.get()) || !QFile::exists(path))
        throw std::runtime_error("not saved: " + path.toStdString());
}

bool Driver::close() {
    window_->close();
    settle();
    return !window_->isVisible();
}

} // namespace hotlab::test
