#pragma once

#include "model/advice/fix.h"

#include <QWidget>

namespace hotlab {

/// One fix: what to do, what it rests on, and its price and headroom as a row of figures that line up from card to
/// card.
class FixCard : public QWidget {
    Q_OBJECT
public:
    /// `rank` counts from 1.
    FixCard(const Fix& fix, int rank);

signals:
    void applied();
};

} // namespace hotlab
