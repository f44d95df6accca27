#include "tests/monkey/own_work.h"

#include "views/style/widgets.h"

namespace hotlab::test {

OwnWork ownWorkIn(MainWindow* window) {
    Document* document = window->lab()->document();
    const QUndoStack* history = document->history();
    return {document->scenario(), document->source(), history->index(), history->count() - history->index()};
}

bool isTeaching(const MainWindow* window) {
    return window->findChild<QWidget*>("lessonScreen") != nullptr ||
           window->findChild<QWidget*>("presentation") != nullptr;
}

bool hasTypedText(const MainWindow* window) {
    return std::ranges::any_of(window->findChildren<ValueField*>(), &ValueField::isModified);
}

} // namespace hotlab::test
