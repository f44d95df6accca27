#include "app/lessons/editor/page_list.h"

#include "app/window/dialog_parts.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QListWidget>

namespace hotlab {

PageList::PageList()
    : list_(new QListWidget), up_(newDialogButton("pageUp", "Move up")),
      down_(newDialogButton("pageDown", "Move down")), remove_(newDialogButton("removePage", "Remove")) {
    identify(list_, "lessonPages", "Pages");
    list_->setFont(fontOf(TextRole::Body));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setLayout(newRow({{list_, 1}, newColumn({up_, down_, remove_, SpareSpace{}})}, {.margins = {}}));

    connect(list_, &QListWidget::currentRowChanged, this,
            [this](int page) { emit chosen(static_cast<std::size_t>(page)); });
    connect(up_, &QPushButton::clicked, this, [this] { emit moved(-1); });
    connect(down_, &QPushButton::clicked, this, [this] { emit moved(1); });
    connect(remove_, &QPushButton::clicked, this, &PageList::removed);
}

void PageList::showPages(const QStringList& names, std::size_t open) {
    const QSignalBlocker quiet(list_);
    while (list_->count() > names.size())
        delete list_->takeItem(list_->count() - 1);
    while (list_->count() < names.size())
        list_->addItem("");
    for (int page = 0; page < list_->count(); ++page)
        list_->item(page)->setText(names[page]);
    const auto row = static_cast<int>(open);
    list_->setCurrentRow(row);
    for (const auto& [button, enabled] :
         {std::pair{up_, row > 1}, std::pair{down_, row > 0 && row + 1 < list_->count()},
          std::pair{remove_, row > 0}}) {
        if (!enabled && button->hasFocus())
            list_->setFocus(); // or Qt would pass it on to Remove, and the next Space would press that
        button->setEnabled(enabled);
    }
}

} // namespace hotlab
