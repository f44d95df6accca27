#include "app/import/import_preview.h"

#include "app/import/import_form.h"
#include "model/base/text.h"
#include "model/import/summary.h"
#include "model/scenario/profile.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTableWidget>

namespace hotlab {

ImportPreview::ImportPreview()
    : table_(new QTableWidget(0, 8)), rollout_(newParagraph("rollout")), failures_(newParagraph("failures")),
      notesHeading_(newSectionHeading("Assumed")), notes_(new QPlainTextEdit) {
    identify(table_, "keys", "The keys and their rates");
    table_->setFont(fontOf(TextRole::Body));
    table_->setHorizontalHeaderLabels(
        {"Key", "Reads /s", "Writes /s", "Peak /s", "Peak at", "Data", "Size", "To salt"});
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setMinimumSectionSize(48);
    table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    table_->horizontalHeaderItem(0)->setTextAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeaderItem(7)->setToolTip(plainTip(
        "The keys that the slider for N will salt: the heaviest, and any that takes half of a shard's limit."));
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(table_->fontMetrics().height() + 8);
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setTabKeyNavigation(false);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    showPeaks(false);
    identify(notes_, "notes", "What was found and assumed");
    notes_->setFont(fontOf(TextRole::Small));
    notes_->setReadOnly(true);
    notes_->setAcceptDrops(false);
    notes_->setPlaceholderText("Nothing.");

    connect(&job_, &Background::failed, this,
            [this](const QString& cause) { (rollout_->isHidden() ? failures_ : rollout_)->setText(cause); });

    setLayout(newColumn({{table_, 3}, rollout_, failures_, notesHeading_, {notes_, 2}}, {.margins = {}}));
}

void ImportPreview::setRow(int row, const QStringList& texts, bool bold) {
    QFont font = table_->font();
    font.setBold(bold);
    for (int column = 0; column < texts.size(); ++column) {
        auto* item = new QTableWidgetItem(texts[column]);
        item->setFont(font);
        item->setTextAlignment((column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
        if (column == 0)
            item->setToolTip(plainTip(texts[column]));
        table_->setItem(row, column, item);
    }
}

void ImportPreview::showPeaks(bool shown) {
    for (const int column : {3, 4})
        table_->setColumnHidden(column, !shown);
}

void ImportPreview::showNotes(const ImportNotes& assumed, const ImportNotes& findings) {
    notesHeading_->setText(findings.empty() ? "ASSUMED" : "DIFFERENCES FROM THE PLAN");
    QStringList lines;
    for (const std::string& finding : findings)
        lines.push_back("• " + withFieldNames(qt(finding)));
    if (!findings.empty() && !assumed.empty())
        lines.push_back("\nAssumed:");
    for (const std::string& note : assumed)
        lines.push_back("• " + withFieldNames(qt(note)));
    notes_->setPlainText(lines.join('\n'));
}

void ImportPreview::showImported(const Imported& imported, bool isARollout) {
    const std::vector<PreviewRow> rows = previewRows(imported.scenario);
    showPeaks(variesOverTime(imported.scenario.start));
    table_->setRowCount(static_cast<int>(rows.size()));
    int at = 0;
    for (const PreviewRow& row : rows)
        setRow(at++,
               {qt(row.name), qt(formatCount(row.readsPerS)), qt(formatCount(row.writesPerS)),
                qt(formatCount(row.peakPerS)), qt(peakTimeOf(row)), qt(row.data),
                row.itemBytes > 0 ? qt(formatQuantity(row.itemBytes, Unit::Bytes)) : "", row.salted ? "yes" : ""},
               !row.isKey);
    showNotes(imported.notes, imported.findings);
    failures_->setVisible(static_cast<bool>(imported.scenario.measuredFailures));
    failures_->setText("Predicting the failures…");
    job_.cancel();
    if (imported.scenario.measuredFailures)
        job_.start([this, imported](const Checkpoint& checkpoint) -> Background::Delivery {
            return [this, text = failuresSentence(imported, checkpoint)] { failures_->setText(qt(text)); };
        });
    rollout_->setVisible(isARollout);
    rollout_->setText("Judging the rollout…");
    if (isARollout)
        job_.start([this, imported](const Checkpoint& checkpoint) -> Background::Delivery {
            return [this, text = rolloutSentence(imported.scenario, checkpoint)] { rollout_->setText(qt(text)); };
        });
}

void ImportPreview::showNames(const Measurement& measurement) {
    showPeaks(false);
    rollout_->hide();
    failures_->hide();
    table_->setRowCount(static_cast<int>(measurement.busiest.size()));
    int at = 0;
    for (const MeasuredKey& measured : measurement.busiest)
        setRow(at++, {qt(printable(measured.key)), "?", "?", "", "", "", "", ""}, false);
    showNotes(measurement.notes);
}

} // namespace hotlab
