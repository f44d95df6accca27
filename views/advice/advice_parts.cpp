#include "views/advice/advice_parts.h"

#include "model/advice/fix_words.h"
#include "model/base/quantity.h"
#include "model/wording/headroom_words.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QGridLayout>

namespace hotlab {
namespace {

/// The layout of a new card.
QGridLayout* newCardGrid(const QString& objectName, const QString& accessibleName) {
    auto* grid = new QGridLayout;
    grid->setContentsMargins(12, 9, 12, 9);
    identify(newPanel(grid, "card"), objectName, accessibleName);
    return grid;
}

} // namespace

QWidget* newFixCard(const Fix& fix, int rank, const std::function<void()>& apply) {
    QPushButton* button = newButton("apply", fix.kind == Fix::Kind::If ? "It is: apply" : "Apply",
                                    rank == 1 && fix.kind == Fix::Kind::Sure ? "primary" : "", apply);
    button->setAccessibleName("Apply: " + qt(fix.title));
    button->setAutoDefault(false);

    auto* prices = new QGridLayout;
    prices->setVerticalSpacing(0);
    int at = 0;
    std::vector<PriceRow> rows = priceRowsOf(fix.price);
    rows.push_back({"headroom", "Headroom", headroomFigure(fix.headroom)});
    for (const PriceRow& row : rows) {
        prices->addWidget(newProse("", qt(row.label), fontOf(TextRole::Small), "muted"), 0, at);
        prices->addWidget(newProse(qt(row.id), qt(row.value), fontOf(row.paid ? TextRole::Title : TextRole::Body),
                                   row.paid ? "" : "muted"),
                          1, at);
        prices->setColumnStretch(at++, 1);
    }

    QGridLayout* grid = newCardGrid("fix" + QString::number(rank), qt(fix.title));
    grid->setVerticalSpacing(5);
    grid->addWidget(newProse("title", QString::number(rank) + ".  " + qt(warningOf(fix.kind)) + qt(fix.title),
                             fontOf(TextRole::Verdict)),
                    0, 0);
    grid->addLayout(prices, 1, 0);
    grid->addWidget(newProse("reasons", qt(fix.reasonsBeyondRows()), fontOf(TextRole::Body), "muted"), 2, 0, 1, 2);
    grid->addWidget(button, 0, 1, 2, 1, Qt::AlignTop);
    grid->setColumnStretch(0, 1);
    return grid->parentWidget();
}

QWidget* newQuestionCard(QLabel* question, const std::function<void(Data)>& answered) {
    constexpr std::array examplesInOrderOfData{"likes, views", "messages, events", "members, scores",
                                               "a profile, a position", "a lock, a balance"};
    QGridLayout* grid = newCardGrid("dataQuestion", "What the keys hold");
    grid->addWidget(question, 0, 0, 1, static_cast<int>(knownData.size()));
    for (const Data kind : knownData) {
        const auto at = static_cast<int>(kind);
        const Choice& choice = fieldAt("/workload/data").setting->choices.at(at);
        QPushButton* button = newButton(qt(choice.name), qt(choice.label), "", [=] { answered(kind); });
        button->setAutoDefault(false);
        button->setAccessibleDescription(examplesInOrderOfData.at(at));
        QLabel* examples = newProse("", examplesInOrderOfData.at(at), fontOf(TextRole::Small), "muted");
        examples->setAlignment(Qt::AlignHCenter);
        grid->addWidget(button, 1, at);
        grid->addWidget(examples, 2, at);
        grid->setColumnStretch(at, 1);
    }
    return grid->parentWidget();
}

QWidget* newBoundsEditor(Bounds& bounds, bool billedByUnit, const std::function<void()>& changed,
                         const std::function<void(const QString& message)>& refused) {
    QBoxLayout* row = newRow({}, {.margins = {}, .spacing = 10});
    const auto addField = [&](const char* name, const QString& label, std::optional<double>& bound, Unit unit) {
        auto* field = new ValueField;
        identify(field, name, label + ", at most");
        field->setPlaceholderText("any");
        const auto showBound = [field, &bound, unit] {
            field->showValue(bound ? qt(formatQuantity(*bound, unit)) : "");
        };
        showBound();
        row->addLayout(newColumn({newPlainLabel("", label, TextRole::Small, "muted"), field}, {.spacing = 2}), 1);
        QObject::connect(field, &ValueField::typed, field, [=, &bound](const QString& text) {
            const std::optional<double> typed = parseQuantity(text.toStdString(), unit);
            const bool none = text.trimmed().isEmpty() || text.trimmed() == field->placeholderText();
            if (!none && typed.value_or(-1) < 0) {
                refused(label + ": must be a number from 0, or empty for no limit, not \"" + text + '"');
                return;
            }
            bound = typed;
            showBound();
            changed();
        });
    };
    (billedByUnit ? bounds.shards : bounds.usdPerMonth).reset(); // a bound that is out of sight must not bind
    addField("maxFanOut", "Keys for one read", bounds.fanOut, Unit::None);
    addField("maxStaleness", "Staleness", bounds.stalenessS, Unit::Seconds);
    addField("maxAtRisk", "Writes at risk", bounds.writesAtRisk, Unit::None);
    if (billedByUnit)
        addField("maxUsd", "Dollars a month", bounds.usdPerMonth, Unit::Dollars);
    else
        addField("maxShards", "Servers in all", bounds.shards, Unit::None);

    QCheckBox* order = newCheckBox("keepOrder", "Keep each key's writes in order", bounds.keepOrder);
    row->addWidget(order, 0, Qt::AlignBottom);
    QObject::connect(order, &QCheckBox::toggled, order, [&bounds, changed](bool on) {
        bounds.keepOrder = on;
        changed();
    });
    return newPanel(row);
}

} // namespace hotlab
