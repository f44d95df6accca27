#include "views/controls/entry_chooser.h"

#include "model/wording/vocabulary.h"
#include "views/style/widgets.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace hotlab {
namespace {

struct ListWords {
    const char* choice; // object names
    const char* entry;
    const char* label;
};

const ListWords& wordsFor(List list) {
    static constexpr std::array<ListWords, 3> inOrderOfList{{{"familyChoice", "Family", "Family"},
                                                             {"hotKeyChoice", "HotKey", "Hot key"},
                                                             {"indexChoice", "Index", "Index"}}};
    return inOrderOfList.at(static_cast<std::size_t>(list));
}

std::string nameOfEntry(const Settings& settings, List list, Subscripts at) {
    if (list == List::Indexes)
        return capitalized(indexName(settings.cluster, at.index));
    return list == List::Families ? familyName(settings, at.family) : sourceAt(settings, at).name();
}

} // namespace

EntryChooser::EntryChooser(List list, Intents* intents)
    : list_(list), choice_(new ChoiceBox), remove_(newButton(QString("remove") + wordsFor(list).entry, "Remove")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    QPushButton* add = newButton(QString("add") + wordsFor(list).entry, "Add");
    identify(choice_, wordsFor(list).choice, wordsFor(list).label);
    choice_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    row->addWidget(choice_, 1);
    row->addWidget(remove_);
    row->addWidget(add); // last, so that Remove does not appear under a pointer that has just added
    connect(choice_, &QComboBox::activated, this, [this, intents](int entry) {
        emit intents->follow(withEntry(followed_, list_, static_cast<std::size_t>(entry)));
    });
    connect(add, &QPushButton::clicked, this, [this, intents] { emit intents->addEntry(list_); });
    connect(remove_, &QPushButton::clicked, this, [this, intents] { emit intents->removeEntry(list_); });
}

void EntryChooser::showSettings(const Settings& settings, Subscripts followed) {
    followed_ = followed;
    QStringList names;
    for (std::size_t entry = 0; entry < sizeOf(settings, list_, followed); ++entry)
        names.push_back(qt(nameOfEntry(settings, list_, withEntry(followed, list_, entry))));
    choice_->setItems(names);
    choice_->setCurrentIndex(static_cast<int>(entryOf(followed, list_)));
    choice_->setVisible(!names.isEmpty());
    const bool mayGoAlone =
        list_ == List::HotKeys || (list_ == List::Indexes && settings.cluster.indexes[0].key != IndexKey::None);
    remove_->setVisible(names.size() > (mayGoAlone ? 0 : 1));
}

} // namespace hotlab
