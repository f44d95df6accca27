#pragma once

#include "model/scenario/setting.h"

#include <QDialog>
#include <QPushButton>
#include <functional>

namespace hotlab {

enum class OnceClosed : std::uint8_t { Delete, Keep };

/// Shows a dialog that was made with `new` over its parent, and returns at once. When the dialog has closed, `then`
/// gets its result, and may still read it. If the parent is destroyed first, `then` is never called.
void openDialog(QDialog* dialog, std::function<void(int result)> then = {}, OnceClosed fate = OnceClosed::Delete);

/// The dialog that is open over this window, or else the window: the parent for one more dialog.
QWidget* frontmostOver(QWidget* window);

/// Gives a dialog this size, or less where its window is smaller.
void resizeWithinWindow(QDialog* dialog, QSize wanted);

/// Gives a dialog its names, its title and the window's look.
void dressDialog(QDialog* dialog, const QString& objectName, const QString& title);

/// A button that Enter in one of the dialog's fields does not press.
QPushButton* newDialogButton(const QString& objectName, const QString& text, const char* look = "",
                             const std::function<void()>& onClick = {});
/// One that rejects the dialog. Its object name is its text in lower case.
QPushButton* newRejectButton(QDialog* dialog, const QString& text);

/// Every field of these settings in the order in which a dialog lists them: the mitigations first.
std::vector<Field> fieldsToOffer(const Settings& settings);

} // namespace hotlab
