#include "app/import/key_comparison.h"

#include "app/window/dialog_parts.h"
#include "model/base/text.h"
#include "model/wording/headroom_words.h"
#include "model/wording/vocabulary.h"
#include "views/plots/heat_bands.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollArea>

namespace hotlab {
namespace {

constexpr const char* invitationToCompare =
    "Compare runs the log on your cluster once for each candidate. Join columns "
    "with +, as in tenant+day; hour, day and month come from the time.";

/// A candidate's load by shard and time. A click on it opens the candidate, as its button does.
class SmallHeatmap : public QWidget {
public:
    SmallHeatmap(const Heat* heat, QPushButton* button) : heat_(heat), button_(button) {
        setFixedHeight(64);
        setCursor(Qt::PointingHandCursor);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).drawImage(rect(),
                                 heatImage(*heat_, 0, heat_->loads.size() / heat_->rows, {width(), height() / 2}));
    }
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { button_->click(); }

private:
    const Heat* heat_;
    QPushButton* button_;
};

std::vector<std::string> entriesOf(const QLineEdit* field) {
    std::vector<std::string> entries;
    for (const QString& entry : field->text().split(','))
        if (!entry.trimmed().isEmpty())
            entries.push_back(entry.trimmed().toStdString());
    return entries;
}

} // namespace

KeyComparison::KeyComparison()
    : candidates_(new QLineEdit), queries_(new QLineEdit),
      hint_(newProse("keysHint", invitationToCompare, fontOf(TextRole::Body), "muted")),
      cards_(newRow({}, {.margins = {}})) {
    identify(candidates_, "candidates", "Candidate keys, separated by commas");
    identify(queries_, "queries", "The columns that the application queries by, separated by commas");
    queries_->setPlaceholderText("optional");
    QPushButton* compare = newDialogButton("compareKeys", "Compare", "", [this] {
        emit asked({entriesOf(candidates_), entriesOf(queries_)});
    });
    for (QLineEdit* field : {candidates_, queries_}) {
        field->setFont(fontOf(TextRole::Body));
        field->setAcceptDrops(false);
        field->setToolTip(plainTip(field->accessibleName()));
        connect(field, &QLineEdit::returnPressed, compare, &QPushButton::click);
    }
    QLayout* row =
        newRow({newFieldLabel("Candidates"), {candidates_, 3}, newFieldLabel("Queries by"), {queries_, 1}, compare});
    QScrollArea* scroll = newScrollArea(newPanel(cards_));
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    setLayout(newColumn({row, hint_, {scroll, 1}}, {.margins = {}}));
}

void KeyComparison::startWith(const ReadSpec& spec, bool isSameFile) {
    constexpr qsizetype maxOffered = 3;
    showKeys({}, {});
    if (isSameFile && candidates_->isModified())
        return;
    QStringList offered;
    if (const std::optional<RoleColumn>& key = spec.roles.of[KeyColumn])
        offered.push_back(qt(spec.nameOf(key->index)));
    for (std::size_t column = 0; column < spec.names.size() && offered.size() < maxOffered; ++column)
        if (!spec.roles.uses(column) && !spec.examples[column].empty() && spec.examples[column] != "-" &&
            spec.format != Format::AccessLog)
            offered.push_back(qt(spec.nameOf(column)));
    candidates_->setText(offered.join(", "));
    if (!isSameFile)
        queries_->clear();
}

void KeyComparison::showKeys(std::vector<JudgedKey> keys, std::vector<Heat> heats) {
    while (cards_->count() > 0)
        retire(std::unique_ptr<QLayoutItem>(cards_->takeAt(0))->widget());
    keys_ = std::move(keys);
    heats_ = std::move(heats);
    for (std::size_t number = 0; number < keys_.size(); ++number)
        cards_->addWidget(newCard(number), 1);
    hint_->setText(keys_.empty() ? invitationToCompare : qt(measuredFailuresWarning(keys_)));
    hint_->setVisible(!hint_->text().isEmpty());
}

QWidget* KeyComparison::newCard(std::size_t number) {
    const JudgedKey& key = keys_[number];
    QLabel* title = newPlainLabel("", qt(printable(key.key)), TextRole::Title);
    QLabel* verdict =
        newProse("verdict", QString(key.passes ? "Passes" : "Fails") + ", headroom " + qt(headroomFigure(key.headroom)),
                 fontOf(TextRole::Body), key.passes ? "good" : "hot");
    verdict->setToolTip(plainTip(qt(key.verdict)));
    QPushButton* open = newDialogButton("openCandidate", "Open in the lab", "",
                                        [this, number] { emit chosen(keys_[number].imported.scenario); });
    open->setAccessibleName("Open " + title->text() + " in the lab");
    auto* heatmap = new SmallHeatmap(&heats_[number], open);
    identify(heatmap, "smallHeatmap",
             "Load by " + qt(vocabularyOf(key.imported.scenario.start.cluster.kind).shard) + " over the log's time");
    heatmap->setToolTip(plainTip(heatmap->accessibleName() + ". " + qt(key.verdict)));
    QStringList facts{qt(spreadSentence(key))};
    for (const QueryCost& query : key.queries)
        facts.push_back(qt(querySentence(query, key)));

    QLabel* details = newProse("facts", facts.join('\n'), fontOf(TextRole::Small));
    QWidget* card = newPanel(newColumn({title, verdict, heatmap, details, SpareSpace{}, open}, {.spacing = 4}), "card");
    card->setObjectName("candidate-" + QString::number(number + 1));
    card->setMinimumWidth(170);
    return card;
}

} // namespace hotlab
