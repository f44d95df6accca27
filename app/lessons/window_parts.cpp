#include "app/lessons/window_parts.h"

#include "views/controls/setting_control.h"
#include "views/pictures/picture_tabs.h"
#include "views/run_view.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QMainWindow>

namespace hotlab {

WindowParts::WindowParts(QMainWindow* window, QWidget* sidebar, RunView* runView)
    : window_(window), sidebar_(sidebar), runView_(runView) {}

void WindowParts::addFirst(QWidget* widget) {
    qobject_cast<QBoxLayout*>(window_->centralWidget()->layout())->insertWidget(0, widget);
}

void WindowParts::showOnly(const QWidget* kept) {
    const QWidget* centre = window_->centralWidget();
    for (QWidget* widget : centre->findChildren<QWidget*>(Qt::FindDirectChildrenOnly) +
                               window_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (widget != kept && widget != centre && widget != window_->menuWidget() && !widget->isHidden() &&
            !widget->isWindow() && widget->objectName() != "notice") {
            widget->hide();
            hidden_.emplace_back(widget);
        }
}

int WindowParts::spareWidth() const {
    const QLayout* row = window_->centralWidget()->layout();
    int sparePx = window_->width() - row->contentsMargins().left() - row->contentsMargins().right();
    for (const QWidget* part : std::initializer_list<const QWidget*>{sidebar_, runView_})
        sparePx -= (part->minimumWidth() > 0 ? part->minimumWidth() : part->minimumSizeHint().width()) + row->spacing();
    return sparePx;
}

void WindowParts::showAll() {
    for (const QPointer<QWidget>& widget : std::exchange(hidden_, {}))
        if (widget)
            widget->show();
}

QString WindowParts::chosenPicture() const {
    return runView_->pictures()->chosen();
}

void WindowParts::highlight(const std::vector<Field>& fields) {
    for (SettingControl* control :
         sidebar_->findChildren<SettingControl*>() + runView_->findChildren<SettingControl*>())
        setLook(control, std::ranges::count(fields, control->field()) > 0 ? "tinted" : "");
}

void WindowParts::makeRoom(bool on) {
    QLayout* row = window_->centralWidget()->layout();
    if (on)
        marginsBefore_ = row->contentsMargins();
    row->setContentsMargins(on ? QMargins() : marginsBefore_);
    window_->menuWidget()->setVisible(!on);
}

void WindowParts::setFullScreen(bool on) {
    if (on)
        stateBefore_ = window_->windowState();
    makeRoom(on);
    window_->setWindowState(on ? stateBefore_ | Qt::WindowFullScreen : stateBefore_);
}

} // namespace hotlab
