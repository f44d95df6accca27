#include "views/advice/bounds_editor.h"

#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace hotlab {

BoundsEditor::BoundsEditor(const Bounds& bounds, bool billedByUnit) : bounds_(bounds) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(10);
    (billedByUnit ? bounds_.shards : bounds_.usdPerMonth).reset(); // a bound that is out of sight must not bind
    addField("maxFanOut", "Keys for one read", bounds_.fanOut, Unit::None);
    addField("maxStaleness", "Staleness", bounds_.stalenessS, Unit::Seconds);
    addField("maxAtRisk", "Writes at risk", bounds_.writesAtRisk, Unit::None);
    if (billedByUnit)
        addField("maxUsd", "Dollars a month", bounds_.usdPerMonth, Unit::Dollars);
    else
        addField("maxShards", "Servers in all", bounds_.shards, Unit::None);

    auto* order = new QCheckBox("Keep each key's writes in order");
    identify(order, "keepOrder", order->text());
    order->setFont(fontOf(TextRole::Body));
    order->setChecked(bounds_.keepOrder);
    row->addWidget(order, 0, Qt::AlignBottom);
    connect(order, &QCheckBox::toggled, this, [this](bool on) {
        bounds_.keepOrder = on;
        emit changed();
    });
}

void BoundsEditor::addField(const char* name, const QString& label, std::optional<double>& bound, Unit unit) {
    auto* heading = new PlainLabel(TextRole::Small, "muted");
    heading->setText(label);
    auto* field = new ValueField;
    identify(field, name, label + ", at most");
    field->setPlaceholderText("any");
    const auto showBound = [field, &bound, unit] { field->showValue(bound ? qt(formatQuantity(*bound, unit)) : ""); };
    showBound();
    auto* column = new QVBoxLayout;
    column->setSpacing(2);
    column->addWidget(heading);
    column->addWidget(field);
    qobject_cast<QBoxLayout*>(layout())->addLayout(column, 1);

    connect(field, &ValueField::typed, this, [=, this, &bound](const QString& text) {
        const std::optional<double> typed = parseQuantity(text.toStdString(), unit);
        const bool none = text.trimmed().isEmpty() || text.trimmed() == field->placeholderText();
        if (!none && typed.value_or(-1) < 0) {
            emit refused(label + ": must be a number from 0, or empty for no limit, not \"" + text + '"');
            return;
        }
        bound = typed;
        showBound();
        emit changed();
    });
}

} // namespace hotlab
