#include "views/advice/fix_card.h"

#include "model/advice/fix_words.h"
#include "model/advice/price_rows.h"
#include "model/wording/headroom_words.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {

FixCard::FixCard(const Fix& fix, int rank) {
    identify(this, "fix" + QString::number(rank), qt(fix.title));
    setLook(this, "card");
    QPushButton* apply = newButton("apply", fix.kind == Fix::Kind::If ? "It is: apply" : "Apply",
                                   rank == 1 && fix.kind == Fix::Kind::Sure ? "primary" : "");
    apply->setAccessibleName("Apply: " + qt(fix.title));
    apply->setAutoDefault(false);
    connect(apply, &QPushButton::clicked, this, &FixCard::applied);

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

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(12, 9, 12, 9);
    grid->setVerticalSpacing(5);
    grid->addWidget(newProse("title", QString::number(rank) + ".  " + qt(warningOf(fix.kind)) + qt(fix.title),
                             fontOf(TextRole::Verdict)),
                    0, 0);
    grid->addLayout(prices, 1, 0);
    grid->addWidget(newProse("reasons", qt(fix.reasonsBeyondRows()), fontOf(TextRole::Body), "muted"), 2, 0, 1, 2);
    grid->addWidget(apply, 0, 1, 2, 1, Qt::AlignTop);
    grid->setColumnStretch(0, 1);
}

} // namespace hotlab
