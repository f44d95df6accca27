#include "app/links/link_actions.h"
#include "app/window/dialog_parts.h"

#include <QInputDialog>
#include <QSettings>

namespace hotlab {

void findSiteAddress(QWidget* window, const std::function<void(const QString&)>& then) {
    static constexpr const char* siteKey = "site_address";
    auto* dialog = new QInputDialog(frontmostOver(window));
    dialog->setObjectName("siteDialog");
    dialog->setWindowTitle("Copy link");
    dialog->setLabelText("A link opens Hotlab in a browser. Where is its site published?\n"
                         "For example: https://example.org/hotlab/");
    dialog->setTextValue(QSettings().value(siteKey).toString());
    dialog->setOkButtonText("Copy link");
    openDialog(dialog, [dialog, then](int result) {
        if (result != QDialog::Accepted)
            return;
        QSettings().setValue(siteKey, dialog->textValue());
        then(dialog->textValue());
    });
}

} // namespace hotlab
