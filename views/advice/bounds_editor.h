#pragma once

#include "model/advice/advisor.h"
#include "model/base/quantity.h"

#include <QWidget>

namespace hotlab {

/// The most that a fix may cost, as a row of fields. An empty one bounds nothing.
class BoundsEditor : public QWidget {
    Q_OBJECT
public:
    /// Dollars stand in the place of servers where capacity is billed by the unit.
    BoundsEditor(const Bounds& bounds, bool billedByUnit);
    const Bounds& bounds() const { return bounds_; }

signals:
    void changed();
    void refused(const QString& message);

private:
    void addField(const char* name, const QString& label, std::optional<double>& bound, Unit unit);

    Bounds bounds_;
};

} // namespace hotlab
