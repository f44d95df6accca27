#pragma once

#include <QList>
#include <QWidget>

namespace hotlab {

/// Makes Tab go through these parts in turn, and through each as its layouts stand: in the order of reading.
void orderTabs(const QList<QWidget*>& parts);

} // namespace hotlab
