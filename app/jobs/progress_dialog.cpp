#include "app/jobs/progress_dialog.h"

#include "app/window/dialog_parts.h"
#include "app/window/messages.h"

#include <QProgressBar>
#include <QProgressDialog>

namespace hotlab {
namespace {

struct WorkDialog : QProgressDialog {
    using QProgressDialog::QProgressDialog;
    DialogBackground background{new Background};
};

} // namespace

QDialog* runWithProgressDialog(QWidget* window, const LongTask& task,
                               std::function<Background::Delivery(const Checkpoint&)> work) {
    auto* dialog = new WorkDialog(frontmostOver(window));
    Background* background = dialog->background.get();
    dialog->setWindowTitle("Hotlab");
    dialog->setLabelText(task.label);
    // The bar is set directly, since QProgressDialog::setValue handles events before it returns.
    auto* bar = new QProgressBar;
    bar->setRange(0, task.progress == Progress::Known ? 100 : 0);
    dialog->setBar(bar);
    if (task.progress == Progress::Known)
        QObject::connect(background, &Background::progressed, bar, &QProgressBar::setValue);
    QObject::connect(dialog, &QProgressDialog::canceled, dialog, &QDialog::reject);
    QObject::connect(background, &Background::failed, dialog, [dialog, window, task](const QString& cause) {
        dialog->reject();
        warn(window, task.failure + "\n\n" + cause);
    });
    background->start([dialog, window, task, work = std::move(work)](const Checkpoint& checkpoint) {
        return [dialog, window, task, deliver = work(checkpoint)] {
            dialog->accept();
            attempt(window, task.failure, deliver);
        };
    });
    openDialog(dialog, [background](int) { background->cancel(); });
    return dialog;
}

} // namespace hotlab
