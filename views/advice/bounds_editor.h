#pragma once

#include "model/advice/advisor.h"
#include "model/scenario/quantity.h"

#include <QWidget>

namespace hotlab {

/// The most that a fix may cost, as a row of fields. An empty one bounds nothing.
class BoundsEditor : public QWidget {
    Q_OBJECT
public:
    /// Dollars stand in the place of servers where the system is metered.
    BoundsEditor(const Bounds& bounds, Kind kind);
    const Bounds& bounds() const { return bounds_; }

signals:
    void changed();
    void refused(const QString& message);

private:
    void addField(const char* name, const QString& label, std::optional<double>& bound, Unit unit);

    Bounds bounds_;
};

} // namespace hotlab
