#pragma once

#include "model/advice/advisor.h"

#include <QWidget>

namespace hotlab {

/// One fix: what to do, what it rests on, and its price as a row of figures that line up from card to card.
class FixCard : public QWidget {
    Q_OBJECT
public:
    /// `rank` counts from 1. The note follows the fix's own text.
    FixCard(const Fix& fix, int rank, const QString& note);

signals:
    void applied();
};

} // namespace hotlab
