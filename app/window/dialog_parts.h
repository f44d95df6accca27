#pragma once

#include "model/scenario/setting.h"

#include <QPushButton>

namespace hotlab {

/// A button that Enter in one of the dialog's fields does not press.
QPushButton* newDialogButton(const QString& objectName, const QString& text, const char* look = "");

/// Every field of these settings in the order in which a dialog lists them: the mitigations first.
std::vector<Field> fieldsToOffer(const Settings& settings);

} // namespace hotlab
