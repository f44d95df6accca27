#include "app/window/dialog_parts.h"

#include "views/style/widgets.h"

#include <algorithm>

namespace hotlab {

QPushButton* newDialogButton(const QString& objectName, const QString& text, const char* look) {
    QPushButton* button = newButton(objectName, text, look);
    button->setAutoDefault(false);
    return button;
}

std::vector<Field> fieldsToOffer(const Settings& settings) {
    std::vector<Field> fields = fieldsOf(settings);
    std::stable_partition(fields.begin(), fields.end(),
                          [](const Field& field) { return field.setting->pointer.starts_with("/mitigations"); });
    return fields;
}

} // namespace hotlab
