#include "app/window/toolbar.h"

#include "app/files/files.h"
#include "app/import/import_action.h"
#include "app/window/dialog_parts.h"
#include "app/window/file_actions.h"
#include "app/window/habits.h"
#include "app/window/lab.h"
#include "views/style/glossary.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QAbstractItemView>
#include <QActionGroup>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileInfo>
#include <QMenu>
#include <QProgressBar>
#include <QTextBrowser>

namespace hotlab {
namespace {

enum class Gap : std::uint8_t { None, Small, Stretch };

struct ToolbarPlace {
    std::string_view name;
    int givesWayAt = 0; // 1 is the first to go; 0 stays
    Gap before = Gap::None;
};

/// From left to right. A gap also starts a group in the menu.
constexpr auto toolbarPlaces = std::to_array<ToolbarPlace>({
    {"menu"},
    {"brand", 1},
    {"presets"},
    {"lesson"},
    {"gallery", 3},
    {"present"},    // in the menu only
    {"addPage"},    // in the menu only
    {"editLesson"}, // in the menu only
    {"handIn"},     // in the menu only
    {"mark"},       // in the menu only
    {"undo", 2, Gap::Small},
    {"redo", 2},
    {"takeTried"},            // in the menu only
    {"new", 0, Gap::Stretch}, // in the menu only
    {"open"},                 // in the menu only
    {"import"},               // in the menu only
    {"save"},                 // in the menu only
    {"saveAs"},               // in the menu only
    {"recover"},              // in the menu only
    {"copyLink"},             // in the menu only
    {"export"},
    {"follow", 0, Gap::Small}, // in the menu only
    {"pin"},
    {"sweep"}, // in the menu only
    {"suggest"},
});

std::size_t toolbarPlaceOf(const QObject* object) {
    return static_cast<std::size_t>(
        std::ranges::find(toolbarPlaces, object->objectName().toStdString(), &ToolbarPlace::name) -
        toolbarPlaces.begin());
}

QMenu* newRecentFilesMenu(FileActions* files, QMenu* parent) {
    auto* menu = new QMenu("Open a recent file", parent);
    menu->menuAction()->setObjectName("recent");
    QObject::connect(menu, &QMenu::aboutToShow, menu, [=] {
        menu->clear();
        const QStringList paths = recentFiles();
        for (const QString& path : paths) {
            const QString text = menu->fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideMiddle, 520);
            menu->addAction(plainMenuText(text), menu, [files, path] { files->openFile(path); });
        }
        menu->addSeparator();
        menu->addAction(paths.isEmpty() ? "None yet" : "Clear this list", forgetRecentFiles)
            ->setEnabled(!paths.isEmpty());
    });
    return menu;
}

QMenu* newThemeMenu(QMenu* parent) {
    auto* themes = new QMenu("Theme", parent);
    themes->menuAction()->setObjectName("themes");
    auto* group = new QActionGroup(themes);
    const std::initializer_list<std::pair<QString, const char*>> choices{
        {"", "As the system"}, {"light", "Light"}, {"dark", "Dark"}};
    for (const auto& [name, text] : choices) {
        QAction* action = group->addAction(newAction("theme:" + name, text, {}, themes, [own = name] {
            rememberTheme(own);
            useTheme(own);
        }));
        action->setCheckable(true);
        QObject::connect(themes, &QMenu::aboutToShow, action,
                         [action, own = name] { action->setChecked(rememberedTheme() == own); });
    }
    themes->addActions(group->actions());
    return themes;
}

void showGlossary(QWidget* window) {
    QString html;
    for (const GlossaryEntry& entry : glossary())
        html += "<p><b>" + QString(entry.term) + "</b>: " + QString(entry.meaning).toHtmlEscaped() + "</p>";
    auto* dialog = new QDialog(window);
    dialog->setWindowTitle("Glossary");
    auto* text = new QTextBrowser;
    identify(text, "glossaryText", "Glossary");
    text->setFont(fontOf(TextRole::Body));
    text->setHtml(html);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->setLayout(newColumn({text, buttons}));
    resizeWithinWindow(dialog, {620, 560});
    openDialog(dialog);
}

} // namespace

QAction* newAction(const QString& objectName, const QString& text, const QKeySequence& keys, QObject* parent,
                   const std::function<void()>& act) {
    auto* action = new QAction(text, parent);
    action->setObjectName(objectName);
    action->setShortcut(keys);
    QObject::connect(action, &QAction::triggered, &ValueField::enterTypedText);
    if (act)
        QObject::connect(action, &QAction::triggered, parent, act);
    return action;
}

Toolbar::Toolbar(Lab* lab, FileActions* files)
    : lab_(lab), presets_(new ChoiceBox), exportMenu_(new QMenu(this)), progress_(new QProgressBar(this)) {
    identify(this, "toolbar", "Toolbar");
    setLook(this, "bar");
    QBoxLayout* row = newRow({}, {.margins = {8, 6, 8, 7}, .spacing = 5});
    setLayout(row);
    row->setSizeConstraint(QLayout::SetNoConstraint);
    for (const ToolbarPlace& place : toolbarPlaces) {
        if (place.before != Gap::None)
            row->addSpacing(6);
        if (place.before == Gap::Stretch)
            row->addStretch(1);
        places_.push_back({new QHBoxLayout});
        row->addLayout(places_.back().box, place.name == "presets" ? 100 : 0);
    }
    addMenu(files);
    auto* brand = new QLabel("Hotlab");
    brand->setObjectName("brand");
    brand->setFont(fontOf(TextRole::Brand));
    brand->setContentsMargins(4, 0, 8, 0);
    put(brand);
    addPresets(files);
    addFileButtons(files);
    addHistoryButtons();
    addProgress();
}

Toolbar::Place& Toolbar::put(QWidget* widget) {
    Place& place = places_.at(toolbarPlaceOf(widget));
    place.widget = widget;
    place.box->addWidget(widget);
    return place;
}

void Toolbar::addButton(QAction* action, const QString& text) {
    QPushButton* button = newButton(action->objectName(), text);
    button->setCheckable(action->isCheckable());
    const auto follow = [action, button] {
        button->setEnabled(action->isEnabled());
        button->setChecked(action->isChecked());
        button->setToolTip(
            plainTip(action->iconText() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")"));
    };
    follow();
    connect(action, &QAction::changed, button, follow);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    addAction(action);
    put(button).action = action;
}

void Toolbar::addToMenu(QAction* action) {
    addAction(action);
    places_.at(toolbarPlaceOf(action)).action = action;
}

void Toolbar::addLessonExport(QAction* action) {
    exportMenu_->addAction(action);
    connect(lab_, &Lab::scenarioChanged, action,
            [this, action] { action->setEnabled(lab_->scenario().lesson != nullptr); });
}

/// It has every action, whether or not that has a button with room.
void Toolbar::addMenu(FileActions* files) {
    auto* menu = new QMenu(this);
    menu->setAccessibleName("Menu");
    QMenu* recent = newRecentFilesMenu(files, menu);
    QMenu* themes = newThemeMenu(menu);
    QAction* glossary = newAction("glossary", "Glossary", Qt::Key_F1, this, [this] { showGlossary(window()); });
    QAction* quit = newAction("quit", "Quit", {}, this, [this] { window()->close(); });
    quit->setShortcuts({Qt::CTRL | Qt::Key_Q, Qt::CTRL | Qt::Key_W});
    addActions({glossary, quit});
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        menu->clear();
        for (std::size_t index = 0; index < places_.size(); ++index) {
            if (toolbarPlaces.at(index).before != Gap::None)
                menu->addSeparator();
            if (places_[index].action)
                menu->addAction(places_[index].action);
            if (toolbarPlaces.at(index).name == "open")
                menu->addMenu(recent);
        }
        menu->addSeparator();
        menu->addActions({themes->menuAction(), glossary, quit});
    });
    QPushButton* button = newButton("menu", "☰");
    button->setAccessibleName("Menu");
    button->setToolTip("New, open, import, save, present, and every other tool (F10)");
    button->setShortcut(Qt::Key_F10);
    setButtonMenu(button, menu);
    button->setFixedWidth(36);
    put(button);
}

void Toolbar::addPresets(FileActions* files) {
    identify(presets_, "presets", "Preset");
    presets_->setMinimumWidth(190);
    presets_->setMaximumWidth(300);
    presets_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    presets_->view()->setMinimumWidth(300);
    for (const QString& name : presetNames())
        presets_->addItem(presetTitles()[name], name);
    presetCount_ = presets_->count();
    put(presets_);
    connect(presets_, &QComboBox::activated, this, [this, files](int index) {
        // While a question is open, the list shows what is still open too.
        if (index < presetCount_ && !files->openPreset(presets_->itemData(index).toString()))
            showSource();
    });
    connect(lab_, &Lab::fileStateChanged, this, &Toolbar::showSource);
}

void Toolbar::addFileButtons(FileActions* files) {
    addToMenu(newAction("open", "Open a scenario…", QKeySequence::Open, this, [files] { files->open(); }));
    addToMenu(newImportAction(lab_, files, this));
    addToMenu(newAction("save", "Save the scenario", QKeySequence::Save, this, [files] { files->save(); }));
    addToMenu(newAction("saveAs", "Save under another name…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
                        [files] { files->saveAs(); }));
    QAction* copy = newAction("exportScenario", "A copy of the scenario, as JSON…", Qt::CTRL | Qt::Key_E, this,
                              [files] { files->exportScenario(); });
    addAction(copy);
    exportMenu_->addAction(copy);
    QPushButton* exports = newButton("export", "Export ▾");
    exports->setAccessibleName("Export");
    setButtonMenu(exports, exportMenu_);
    put(exports);
}

void Toolbar::addHistoryButtons() {
    const auto add = [this](QAction* action, const QString& name, QKeySequence::StandardKey keys, const char* sign) {
        action->setObjectName(name.toLower());
        action->setShortcuts(keys);
        addButton(action, sign);
        QWidget* button = places_.at(toolbarPlaceOf(action)).widget;
        button->setAccessibleName(name);
        button->setFixedWidth(36);
    };
    const QUndoGroup* history = lab_->histories();
    add(history->createUndoAction(this), "Undo", QKeySequence::Undo, "↶");
    add(history->createRedoAction(this), "Redo", QKeySequence::Redo, "↷");
}

/// Along the bar's lower edge, so that it takes no button's room.
void Toolbar::addProgress() {
    identify(progress_, "progress", "Progress of the run");
    progress_->setTextVisible(false);
    progress_->hide();
    connect(lab_->runner(), &Runner::progressed, progress_, [this](int percent) {
        progress_->setValue(std::max(percent, 1));
        progress_->show();
    });
    connect(lab_->runner(), &Runner::drawingReady, progress_, &QWidget::hide);
    connect(lab_->runner(), &Runner::failed, progress_, &QWidget::hide);
}

void Toolbar::resizeEvent(QResizeEvent* /*event*/) {
    progress_->setGeometry(0, height() - 5, width(), 5);
    fitButtons();
}

void Toolbar::fitButtons() {
    const int last = std::ranges::max(toolbarPlaces, {}, &ToolbarPlace::givesWayAt).givesWayAt;
    for (int gone = 0; gone <= last; ++gone) {
        for (std::size_t index = 0; index < places_.size(); ++index)
            if (const int at = toolbarPlaces.at(index).givesWayAt; at > 0 && places_[index].widget) {
                places_[index].widget->setVisible(at > gone);
                places_[index].box->invalidate();
            }
        layout()->invalidate();
        if (layout()->minimumSize().width() <= width())
            return;
    }
}

/// A file stands after the presets for as long as it is open.
void Toolbar::showSource() {
    const QString& source = lab_->shown()->source();
    if (presets_->currentData() == source)
        return;
    presets_->removeItem(presetCount_);
    if (presets_->findData(source) < 0)
        presets_->addItem(QFileInfo(source).fileName(), source);
    presets_->setCurrentIndex(presets_->findData(source));
}

} // namespace hotlab
