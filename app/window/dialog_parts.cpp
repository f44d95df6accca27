#include "app/window/dialog_parts.h"

#include "views/style/widgets.h"

#include <algorithm>

namespace hotlab {

void openDialog(QDialog* dialog, std::function<void(int result)> then, OnceClosed fate) {
    const auto finish = [dialog, fate, then = std::move(then)](int result) {
        if (then)
            then(result);
        if (fate == OnceClosed::Delete)
            dialog->deleteLater();
    };
    // Not queued, so that no click and no timer comes between an answer and what follows from it.
    QObject::connect(dialog, &QDialog::finished, dialog, finish, Qt::SingleShotConnection);
    QWidget* focused = dialog->focusWidget();
    dialog->open();
    if (focused != nullptr) // in a browser, Qt has passed the focus on to the next control
        focused->setFocus();
}

QWidget* frontmostOver(QWidget* window) {
    for (QDialog* dialog : window->findChildren<QDialog*>(Qt::FindDirectChildrenOnly))
        if (dialog->isVisible() && dialog->isModal())
            return frontmostOver(dialog);
    return window;
}

void resizeWithinWindow(QDialog* dialog, QSize wanted) {
    constexpr QSize frameRoom(40, 50); // for the dialog's title bar and edges
    dialog->resize(wanted.boundedTo(dialog->parentWidget()->window()->size() - frameRoom));
}

void dressDialog(QDialog* dialog, const QString& objectName, const QString& title) {
    identify(dialog, objectName, title);
    dialog->setWindowTitle(title);
    setLook(dialog, "page");
}

QPushButton* newDialogButton(const QString& objectName, const QString& text, const char* look,
                             const std::function<void()>& onClick) {
    QPushButton* button = newButton(objectName, text, look, onClick);
    button->setAutoDefault(false);
    return button;
}

QPushButton* newRejectButton(QDialog* dialog, const QString& text) {
    return newDialogButton(text.toLower(), text, "", [dialog] { dialog->reject(); });
}

std::vector<Field> fieldsToOffer(const Settings& settings) {
    std::vector<Field> fields = fieldsOf(settings);
    std::stable_partition(fields.begin(), fields.end(),
                          [](const Field& field) { return field.setting->pointer.starts_with("/mitigations"); });
    return fields;
}

} // namespace hotlab
