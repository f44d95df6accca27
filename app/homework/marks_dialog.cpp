#include "app/files/files.h"
#include "app/homework/mark_files.h"
#include "app/jobs/progress_dialog.h"
#include "app/window/dialog_parts.h"
#include "app/window/file_actions.h"
#include "app/window/main_window.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QTreeWidget>

namespace hotlab {
namespace {

constexpr std::size_t maxMarksShownAtOnce = 20;

QTreeWidgetItem* newMarkItem(const QStringList& texts, const QColor& result) {
    auto* item = new QTreeWidgetItem(texts);
    for (int column = 0; column < texts.size(); ++column)
        item->setToolTip(column, plainTip(texts[column]));
    item->setForeground(1, result);
    return item;
}

QTreeWidgetItem* newStudentItem(std::span<const Mark> marks) {
    const QString file = QFileInfo(qt(marks.front().file)).fileName();
    const QString student = qt(marks.front().student);
    if (marks.front().isOfWholeFile())
        return newMarkItem({student.isEmpty() ? file : student, qt(totalOf(marks)), qt(marks.front().why)},
                           theme().hot);
    const bool isWhole = std::ranges::all_of(marks, [](const Mark& mark) { return mark.passes.has_value(); });
    QTreeWidgetItem* item = newMarkItem({student, qt(totalOf(marks)), file}, isWhole ? theme().text : theme().hot);
    item->setFont(0, fontOf(TextRole::Title));
    for (const Mark& mark : marks)
        item->addChild(newMarkItem({(mark.page ? QString("Page %1 of ").arg(*mark.page) : "") + qt(mark.lesson),
                                    qt(resultOf(mark)), qt(mark.why)},
                                   mark.passes == true ? theme().good : theme().hot));
    return item;
}

/// A line for each student with their total, which opens to show each page.
void showMarks(MainWindow* window, const std::vector<Mark>& marks) {
    auto* dialog = new QDialog(window);
    dressDialog(dialog, "marksDialog", "Marks");
    resizeWithinWindow(dialog, {1100, 640});

    auto* tree = new QTreeWidget;
    identify(tree, "marks", "Marks");
    tree->setHeaderLabels({"Student", "Result", "File, and why"});
    tree->setUniformRowHeights(true);
    tree->setColumnWidth(0, 280);
    tree->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    const std::vector<std::span<const Mark>> files = marksByFile(marks);
    for (const std::span<const Mark> file : files)
        tree->addTopLevelItem(newStudentItem(file));
    if (marks.size() <= maxMarksShownAtOnce)
        tree->expandAll();

    QPushButton* exports = newDialogButton("exportMarks", "Export as CSV…", "primary", [=] {
        window->files()->exportFile(
            {"Export the marks", "Tables (*.csv)", "-marks.csv", "The marks were not exported."},
            [=](const QString& path) { saveFile(path, marksCsv(marks)); });
    });
    const QString count = files.size() == 1 ? "1 file: " : QString("%1 files: ").arg(files.size());
    QLabel* total = newProse("marksTotal", count + qt(totalOf(marks)), fontOf(TextRole::Title));
    dialog->setLayout(newColumn({total, {tree, 1}, newRow({SpareSpace{}, newRejectButton(dialog, "Close"), exports})}));
    openDialog(dialog);
}

} // namespace

/// A preset that happens to be open was not set, so nobody fails for leaving it out.
void markHandInFiles(MainWindow* window, const QStringList& paths) {
    std::vector<SharedLesson> set;
    if (const SharedLesson& own = window->lab()->document()->scenario().lesson; own && presetWith(*own).isEmpty())
        set.push_back(own);
    const LongTask task{"Running each answer again…", "Nothing was marked.", Progress::Known};
    runWithProgressDialog(window, task, [=](const Checkpoint& checkpoint) {
        return [window, marks = markFiles(paths, set, checkpoint)] { showMarks(window, marks); };
    });
}

void addMarkingTool(MainWindow* window) {
    window->toolbar()->addToMenu(newAction("mark", "Mark homework…", {}, window, [window] {
        chooseFilesToOpen(window, {"The hand-ins to mark", "Hand-ins (*.json);;All files (*)"},
                          [window](const QStringList& paths) { markHandInFiles(window, paths); });
    }));
}

} // namespace hotlab
