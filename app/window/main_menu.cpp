#include "app/window/main_menu.h"

#include "app/window/dialog_parts.h"
#include "app/window/file_actions.h"
#include "app/window/habits.h"
#include "app/window/toolbar.h"
#include "model/scenario/setting.h"
#include "views/style/glossary.h"
#include "views/style/widgets.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QTextBrowser>

namespace hotlab {

MainMenu::MainMenu(FileActions* files, QWidget* toolbar)
    : QMenu(toolbar), files_(files), recent_(new QMenu("Open a recent file", this)) {
    setAccessibleName("Menu");
    recent_->menuAction()->setObjectName("recent");
    connect(recent_, &QMenu::aboutToShow, this, &MainMenu::listRecentFiles);
    addThemes();
    QAction* glossary = newAction("glossary", "Glossary", Qt::Key_F1, toolbar);
    connect(glossary, &QAction::triggered, this, &MainMenu::showGlossary);
    QAction* quit = newAction("quit", "Quit", {}, toolbar);
    quit->setShortcuts({Qt::CTRL | Qt::Key_Q, Qt::CTRL | Qt::Key_W});
    connect(quit, &QAction::triggered, toolbar, [toolbar] { toolbar->window()->close(); });
    closing_ << glossary << quit;
    toolbar->addActions({glossary, quit});
}

void MainMenu::showTools(const QList<QAction*>& tools) {
    clear();
    for (QAction* action : tools) {
        if (action)
            addAction(action);
        else
            addSeparator();
        if (action != nullptr && action->objectName() == "open")
            addMenu(recent_);
    }
    addSeparator();
    addActions(closing_);
}

void MainMenu::listRecentFiles() {
    recent_->clear();
    const QStringList paths = recentFiles();
    for (const QString& path : paths) {
        const QString text = fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideMiddle, 520);
        recent_->addAction(plainMenuText(text), this, [this, path] { files_->openFile(path); });
    }
    recent_->addSeparator();
    recent_->addAction(paths.isEmpty() ? "None yet" : "Clear this list", forgetRecentFiles)
        ->setEnabled(!paths.isEmpty());
}

void MainMenu::addThemes() {
    auto* themes = new QMenu("Theme", this);
    themes->menuAction()->setObjectName("themes");
    auto* group = new QActionGroup(themes);
    const std::initializer_list<std::pair<QString, const char*>> choices{
        {"", "As the system"}, {"light", "Light"}, {"dark", "Dark"}};
    for (const auto& [name, text] : choices) {
        QAction* action = group->addAction(newAction("theme:" + name, text, {}, themes));
        action->setCheckable(true);
        connect(themes, &QMenu::aboutToShow, action,
                [action, own = name] { action->setChecked(rememberedTheme() == own); });
        connect(action, &QAction::triggered, this, [own = name] {
            rememberTheme(own);
            useTheme(own);
        });
    }
    themes->addActions(group->actions());
    closing_.push_back(themes->menuAction());
}

void MainMenu::showGlossary() {
    QString html;
    for (const GlossaryEntry& entry : glossary())
        html += "<p><b>" + QString(entry.term) + "</b>: " + QString(entry.meaning).toHtmlEscaped() + "</p>";
    auto* dialog = new QDialog(parentWidget()->window());
    dialog->setWindowTitle("Glossary");
    auto* text = new QTextBrowser;
    identify(text, "glossaryText", "Glossary");
    text->setFont(fontOf(TextRole::Body));
    text->setHtml(html);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(text);
    column->addWidget(buttons);
    resizeWithinWindow(dialog, {620, 560});
    openDialog(dialog);
}

} // namespace hotlab
