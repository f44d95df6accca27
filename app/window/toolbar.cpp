#include "app/window/toolbar.h"

#include "app/files/files.h"
#include "app/import/import_action.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/main_menu.h"
#include "views/style/widgets.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QFileInfo>
#include <QProgressBar>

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

} // namespace

QAction* newAction(const QString& objectName, const QString& text, const QKeySequence& keys, QObject* parent) {
    auto* action = new QAction(text, parent);
    action->setObjectName(objectName);
    action->setShortcut(keys);
    QObject::connect(action, &QAction::triggered, &ValueField::enterTypedText);
    return action;
}

Toolbar::Toolbar(Lab* lab, FileActions* files)
    : lab_(lab), presets_(new ChoiceBox), exportMenu_(new QMenu(this)), progress_(new QProgressBar(this)) {
    identify(this, "toolbar", "Toolbar");
    setLook(this, "bar");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 6, 8, 7);
    row->setSpacing(5);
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

void Toolbar::addMenu(FileActions* files) {
    auto* menu = new MainMenu(files, this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        QList<QAction*> tools;
        for (std::size_t index = 0; index < places_.size(); ++index) {
            if (toolbarPlaces.at(index).before != Gap::None)
                tools.push_back(nullptr);
            if (places_[index].action)
                tools.push_back(places_[index].action);
        }
        menu->showTools(tools);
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
    const auto actionFor = [&](const char* name, const char* text, const QKeySequence& keys,
                               void (FileActions::*slot)()) {
        QAction* action = newAction(name, text, keys, this);
        connect(action, &QAction::triggered, files, slot);
        addAction(action);
        return action;
    };
    addToMenu(actionFor("new", "A new scenario…", QKeySequence::New, &FileActions::openNew));
    addToMenu(actionFor("open", "Open a scenario…", QKeySequence::Open, &FileActions::open));
    addToMenu(newImportAction(lab_, files, this));
    addToMenu(actionFor("save", "Save the scenario", QKeySequence::Save, &FileActions::save));
    addToMenu(actionFor("saveAs", "Save under another name…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, &FileActions::saveAs));
    exportMenu_->addAction(actionFor("exportScenario", "A copy of the scenario, as JSON…", Qt::CTRL | Qt::Key_E,
                                     &FileActions::exportScenario));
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
