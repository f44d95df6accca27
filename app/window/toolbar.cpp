#include "app/window/toolbar.h"

#include "app/files/files.h"
#include "app/import/import_action.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>
#include <QProgressBar>

namespace hotlab {

Toolbar::Toolbar(Lab* lab, FileActions* files)
    : lab_(lab), row_(new QHBoxLayout(this)), presets_(new ChoiceBox), exportMenu_(new QMenu(this)) {
    setObjectName("toolbar");
    setLook(this, "bar");
    row_->setContentsMargins(16, 6, 10, 7);
    row_->setSpacing(6);
    auto* brand = new QLabel("Hotlab");
    brand->setFont(fontOf(TextRole::Brand));
    row_->addWidget(brand);
    row_->addSpacing(12);

    identify(presets_, "presets", "Preset");
    presets_->setFixedWidth(300);
    presets_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    for (const QString& name : presetNames())
        presets_->addItem(qt(loadPreset(name).start.name), name);
    presetCount_ = presets_->count();
    row_->addWidget(presets_);
    connect(presets_, &QComboBox::activated, this, [this, files](int index) {
        if (index < presetCount_ && !files->openPreset(presets_->itemData(index).toString()))
            showSource();
    });
    connect(lab->document(), &Document::sourceChanged, this, &Toolbar::showSource);

    row_->addSpacing(12);
    addFileButtons(files);
    row_->addSpacing(12);
    addHistoryButtons();
    addProgress();
}

void Toolbar::addButton(QAction* action, const QString& text) {
    QPushButton* button = newButton(action->objectName(), text);
    const auto follow = [action, button] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(
            plainTip(action->iconText() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")"));
    };
    follow();
    connect(action, &QAction::changed, button, follow);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    addAction(action);
    row_->addWidget(button);
}

void Toolbar::addFileButtons(FileActions* files) {
    const auto actionFor = [&](const char* name, const char* text, const QKeySequence& keys,
                               bool (FileActions::*slot)()) {
        auto* action = new QAction(text, this);
        action->setObjectName(name);
        action->setShortcut(keys);
        connect(action, &QAction::triggered, files, slot);
        return action;
    };
    addButton(actionFor("open", "Open a scenario", QKeySequence::Open, &FileActions::open), "Open…");
    addButton(newImportAction(lab_, files, this), "Import keys…");
    addButton(actionFor("save", "Save the scenario", QKeySequence::Save, &FileActions::save), "Save");
    exportMenu_->addAction(actionFor("exportScenario", "A copy of the scenario, as JSON…", Qt::CTRL | Qt::Key_E,
                                     &FileActions::exportScenario));
    exportMenu_->addAction(
        actionFor("saveAs", "Save under another name…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, &FileActions::saveAs));
    addActions(exportMenu_->actions());
    QPushButton* exports = newButton("export", "Export  ▾");
    exports->setAccessibleName("Export");
    exports->setMenu(exportMenu_);
    row_->addWidget(exports);
}

void Toolbar::addHistoryButtons() {
    QUndoStack* history = lab_->document()->history();
    QAction* undo = history->createUndoAction(this);
    undo->setObjectName("undo");
    undo->setShortcuts(QKeySequence::Undo);
    addButton(undo, "Undo");
    QAction* redo = history->createRedoAction(this);
    redo->setObjectName("redo");
    redo->setShortcuts(QKeySequence::Redo);
    addButton(redo, "Redo");
}

void Toolbar::addProgress() {
    auto* bar = new QProgressBar;
    identify(bar, "progress", "Progress of the run");
    bar->setTextVisible(false);
    bar->setFixedSize(140, 6);
    auto* label = new QLabel("Running…");
    label->setFont(fontOf(TextRole::Small));
    row_->addSpacing(12);
    row_->addWidget(label);
    row_->addWidget(bar);
    row_->addStretch();
    const auto showShare = [bar, label](double share) {
        bar->setValue(qRound(share * 100));
        bar->setVisible(share >= 0);
        label->setVisible(share >= 0);
    };
    showShare(-1);
    connect(lab_->runner(), &Runner::progressed, bar, showShare);
    connect(lab_->runner(), &Runner::drawingReady, bar, [showShare] { showShare(-1); });
    connect(lab_->runner(), &Runner::failed, bar, [showShare] { showShare(-1); });
}

/// A file stands after the presets for as long as it is open.
void Toolbar::showSource() {
    const QString& source = lab_->document()->source();
    presets_->removeItem(presetCount_);
    if (presets_->findData(source) < 0)
        presets_->addItem(QFileInfo(source).fileName(), source);
    presets_->setCurrentIndex(presets_->findData(source));
}

} // namespace hotlab
