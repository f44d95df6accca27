#include "app/homework/marks_dialog.h"

#include "app/homework/mark_files.h"
#include "app/window/dialog_parts.h"
#include "views/style/prose.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QHeaderView>
#include <QPushButton>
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
    if (marks.front().lesson.empty() && !marks.front().page)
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

} // namespace

QDialog* newMarksDialog(const std::vector<Mark>& marks, const std::function<void()>& exportAsked, QWidget* window) {
    auto* dialog = new QDialog(window);
    identify(dialog, "marksDialog", "Marks");
    dialog->setWindowTitle(dialog->accessibleName());
    setLook(dialog, "page");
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

    QPushButton* exports = newDialogButton("exportMarks", "Export as CSV…", "primary");
    QPushButton* close = newDialogButton("close", "Close");
    QObject::connect(exports, &QPushButton::clicked, dialog, exportAsked);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    auto* foot = new QHBoxLayout;
    foot->addStretch();
    foot->addWidget(close);
    foot->addWidget(exports);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(newProse(
        "marksTotal", (files.size() == 1 ? "1 file: " : QString("%1 files: ").arg(files.size())) + qt(totalOf(marks)),
        fontOf(TextRole::Title)));
    column->addWidget(tree, 1);
    column->addLayout(foot);
    return dialog;
}

} // namespace hotlab
