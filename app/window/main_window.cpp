#include "app/window/main_window.h"

#include "app/advice/previews.h"
#include "app/compare/compare_controller.h"
#include "app/import/import_action.h"
#include "app/jobs/waiting.h"
#include "app/lessons/lesson_controller.h"
#include "app/lessons/lesson_screen.h"
#include "app/window/file_actions.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"
#include "views/controls/setting_control.h"
#include "views/controls/sidebar.h"
#include "views/panels/detail_card.h"
#include "views/panels/notice.h"
#include "views/panels/transport.h"
#include "views/pictures/picture_tabs.h"
#include "views/plots/plots_card.h"
#include "views/plots/time_axis.h"
#include "views/run_view.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QAction>
#include <QApplication>
#include <QCloseEvent>
#include <QDialog>
#include <QFileInfo>
#include <QSettings>

namespace hotlab {
namespace {

constexpr QMargins usualMargins(8, 8, 8, 8);
constexpr const char* geometryKey = "window/geometry";
constexpr const char* moreOpenKey = "window/more_settings_open";

} // namespace

MainWindow::MainWindow(Scenario scenario, const QString& source, EngineChoice engine)
    : files_(new FileActions(&lab_, this)), sidebar_(new Sidebar(lab_.intents())),
      runView_(new RunView(lab_.intents())) {
    applyTheme();
    toolbar_ = new Toolbar(&lab_, files_);
    setMenuWidget(toolbar_);
    addAction(toolbar_->findChild<QAction*>("quit")); // its keys work while the toolbar is hidden, too
    row_ = newRow({sidebar_, {runView_, 1}}, {.margins = usualMargins, .spacing = 8});
    setCentralWidget(newPanel(row_));
    runView_->addDrawer(sidebar_->drawer());
    connectControls();
    connectRunView();
    new Previews(&lab_, sidebar_);
    QAction* follow = newAction("follow", "Follow a key to its shards", QKeySequence::Find, this);
    toolbar_->addToMenu(follow);
    comparing_ = new CompareController(&lab_, toolbar_, runView_);
    lessons_ = new LessonController(this);
    // After the lessons' own handler, which brings the pictures back into sight.
    connect(follow, &QAction::triggered, pictures(), &PictureTabs::askForKey);
    for (const auto fit : {keepHeadroomShown, addNewScenarioTool, addAdviceTools, addLessonEditor, addExportTools,
                           addHandInTool, addMarkingTool, addLinkTools, takeDroppedFiles})
        fit(this);
    lab_.intents()->engine = engine;
    connect(&lab_, &Lab::opened, this, [this] { showWorstMoment(&lab_); });
    lab_.open(std::move(scenario), source);
    setFocus(); // not a field, which would take Space for itself
}

MainWindow::~MainWindow() {
    // The widgets go first: they may still speak to the lab as they lose the focus.
    for (QDialog* dialog : findChildren<QDialog*>())
        dialog->hide();
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
    delete menuWidget();
}

PictureTabs* MainWindow::pictures() const {
    return runView_->pictures();
}

void MainWindow::showHint() {
    const SharedLesson& lesson = lab_.scenario().lesson;
    if (!lesson || lesson->hint.empty())
        return;
    runView_->showHint(qt(lesson->hint));
    connect(pictures()->details(), &DetailCard::lessonAsked, findChild<QAction*>("lesson"), &QAction::trigger);
    connect(&lab_, &Lab::opened, runView_, [this] { runView_->showHint({}); });
    if (auto* control = sidebar_->findChild<SettingControl*>(qt(lesson->hintControl));
        control != nullptr && !lesson->hintControl.empty())
        emit control->used(false);
}

/// Controls come and go, so their order is found when it is needed.
bool MainWindow::focusNextPrevChild(bool next) {
    orderTabs({menuWidget(), centralWidget()});
    return QMainWindow::focusNextPrevChild(next);
}

void MainWindow::guardWork(const QString& recoveryFolder) {
    watchDocumentFile(this);
    keepRecoveryCopies(this, recoveryFolder);
}

void MainWindow::connectControls() {
    auto* notice = new Notice(centralWidget());
    connect(&lab_, &Lab::refused, notice, &Notice::showMessage);
    connect(&lab_, &Lab::noted, notice, &Notice::showMessage);
    connect(&lab_, &Lab::scenarioChanged, notice, &QWidget::hide);
    connect(&lab_, &Lab::scenarioChanged, this, &MainWindow::showTitle);
    connect(&lab_, &Lab::fileStateChanged, this, &MainWindow::showTitle);
    connect(runView_, &RunView::drawerCrowdedOut, sidebar_, [this] { sidebar_->setMoreOpen(false); });
    connect(&lab_, &Lab::opened, sidebar_, [this] { sidebar_->startWith(lab_.scenario()); });
    connect(&lab_, &Lab::controlsChanged, sidebar_, [this] { sidebar_->showScenario(lab_.scenario(), lab_.focus()); });

    connect(lab_.runner(), &Runner::momentReady, sidebar_, &Sidebar::showMoment);
}

void MainWindow::connectRunView() {
    Playback* playback = lab_.playback();
    Transport* transport = runView_->transport();
    connect(lab_.runner(), &Runner::drawingReady, runView_, &RunView::showDrawing);

    connect(lab_.runner(), &Runner::momentReady, runView_, &RunView::showMoment);
    connect(&lab_, &Lab::opened, pictures()->plots()->timeAxis(), &TimeAxis::showAll);
    connect(&lab_, &Lab::opened, runView_, [this] { pictures()->follow({}); });
    connect(&lab_, &Lab::editModeChanged, transport, [=, this] { transport->showEditMode(lab_.editMode()); });
    connect(playback, &Playback::moved, runView_, [=, this] { runView_->showPlayhead(playback->timeS()); });
    connect(playback, &Playback::stateChanged, transport,
            [=] { transport->showPlayback(playback->isPlaying(), playback->speed(), playback->usualSpeed()); });
    connect(&lab_, &Lab::scenarioChanged, transport, [=, this] {
        transport->showScenario(lab_.scenario());
        transport->showPlayhead(playback->timeS());
    });
}

void MainWindow::showTitle() {
    const QString name = qt(lab_.scenario().start.name);
    QString title = name.isEmpty() ? QFileInfo(lab_.shown()->source()).fileName() : name;
    setWindowTitle(title.replace("[*]", "[*][*]") + (lab_.showsCopy() ? " (working copy)" : "") + "[*] – Hotlab");
    setWindowModified(lab_.document()->isModified() || lab_.copy()->isModified());
}

void MainWindow::applyTheme() {
    const QString sheet = styleSheetOf(theme());
    if (sheet == styleSheet())
        return;
    setStyleSheet(sheet);
    if (const DrawingPtr& drawing = lab_.runner()->drawing())
        runView_->showDrawing(drawing);
}

bool MainWindow::restoreLayout() {
    sidebar_->setMoreOpen(QSettings().value(moreOpenKey).toBool());
    const bool restored = restoreGeometry(QSettings().value(geometryKey).toByteArray());
    setWindowState(windowState() & ~Qt::WindowFullScreen); // that was a presentation's
    return restored;
}

void MainWindow::showOnly(const QWidget* kept) {
    for (QWidget* widget : centralWidget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly) +
                               findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (widget != kept && widget != centralWidget() && widget != toolbar_ && !widget->isHidden() &&
            !widget->isWindow() && widget->objectName() != "notice") {
            widget->hide();
            movedAside_.emplace_back(widget);
        }
}

void MainWindow::showAll() {
    for (const QPointer<QWidget>& widget : std::exchange(movedAside_, {}))
        if (widget)
            widget->show();
}

int MainWindow::spareWidth() const {
    int sparePx = width() - row_->contentsMargins().left() - row_->contentsMargins().right();
    for (const QWidget* part : std::initializer_list<const QWidget*>{sidebar_, runView_})
        sparePx -=
            (part->minimumWidth() > 0 ? part->minimumWidth() : part->minimumSizeHint().width()) + row_->spacing();
    return sparePx;
}

void MainWindow::highlight(const std::vector<Field>& fields) {
    for (SettingControl* control :
         sidebar_->findChildren<SettingControl*>() + runView_->findChildren<SettingControl*>())
        setLook(control, std::ranges::count(fields, control->field()) > 0 ? "tinted" : "");
}

void MainWindow::makeRoom(bool on) {
    row_->setContentsMargins(on ? QMargins() : usualMargins);
    toolbar_->setVisible(!on);
}

void MainWindow::setFullScreen(bool on) {
    if (on)
        stateBeforeFullScreen_ = windowState();
    makeRoom(on);
    setWindowState(on ? stateBeforeFullScreen_ | Qt::WindowFullScreen : stateBeforeFullScreen_);
}

void MainWindow::waitUntilDrawn() {
    waitWhile([this] {
        return lab_.runner()->isBusy() || comparing_->isBusy() ||
               (lessons_->screen() != nullptr && lessons_->screen()->isBusy());
    });
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ApplicationPaletteChange)
        applyTheme();
    constexpr int roomyWidthPx = 1200;
    if (event->type() == QEvent::Resize)
        sidebar_->setRoomy(width() >= roomyWidthPx);
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->mayClose());
    if (!event->isAccepted())
        return;
    QSettings().setValue(geometryKey, saveGeometry());
    QSettings().setValue(moreOpenKey, sidebar_->isMoreOpen());
    emit lab_.closing();
}

/// Keys that the focused control has no use for.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    TimeAxis* axis = pictures()->plots()->timeAxis();
    const int key = event->key();
    if (key == Qt::Key_Space)
        emit lab_.intents()->togglePlaying();
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        axis->zoom(key == Qt::Key_Minus ? 2 : 0.5, lab_.playback()->timeS());
    else if (key == Qt::Key_0)
        axis->showAll();
    else
        QMainWindow::keyPressEvent(event);
}

} // namespace hotlab
