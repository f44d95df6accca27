#include "app/import/import_dialog.h"

#include "app/import/column_lists.h"
#include "app/import/import_form.h"
#include "app/import/import_preview.h"
#include "app/window/dialog_parts.h"
#include "model/base/input_error.h"
#include "model/import/summary.h"
#include "model/wording/vocabulary.h"
#include "views/style/cards.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QProgressBar>
#include <QScrollArea>
#include <QStackedWidget>

namespace hotlab {
namespace {

constexpr const char* importInvitation =
    "Drop a file here, choose one, or paste its text.\n\n"
    "A log of requests, or any table of keys:  CSV, JSON lines, psql, MySQL, uniq -c\n"
    "Series over time:  Grafana's CSV, a Prometheus range, CloudWatch's metric data\n"
    "Redis:  redis-cli monitor\n"
    "Cassandra and ScyllaDB:  nodetool toppartitions\n"
    "DynamoDB:  aws cloudwatch get-insight-rule-report\n"
    "Kafka:  two snapshots of kafka-consumer-groups --describe";

} // namespace

ImportDialog::ImportDialog(QWidget* parent)
    : QDialog(parent), source_(newParagraph("source")), problem_(newParagraph("problem", "hot")),
      progress_(new QProgressBar), stop_(newDialogButton("stop", "Stop")),
      open_(newDialogButton("openImported", "Open in the lab")), pages_(new QStackedWidget), columns_(new ColumnLists),
      preview_(new ImportPreview), form_(new ImportForm) {
    setObjectName("importDialog");
    setWindowTitle("Import keys");
    setAcceptDrops(true);
    resize(1020, 640);
    QLabel* invitation = newParagraph("invitation", "card");
    invitation->setText(importInvitation);
    invitation->setAlignment(Qt::AlignCenter);
    pages_->addWidget(invitation);
    pages_->addWidget(newResultPage());
    auto* column = new QVBoxLayout(this);
    column->setSpacing(10);
    column->addLayout(newSourceRow());
    column->addWidget(pages_, 1);
    column->addLayout(newButtonRow());

    connect(&job_, &Background::progressed, progress_, &QProgressBar::setValue);
    connect(&job_, &Background::failed, this, [this](const QString& message) {
        showReading(false);
        problem_->setText(readingName_ + ": " + message);
    });
    connect(columns_, &ColumnLists::chosen, this, &ImportDialog::chooseColumn);
    connect(form_, &ImportForm::clusterFileWanted, this, &ImportDialog::chooseClusterFile);
    connect(form_, &ImportForm::changed, this, &ImportDialog::showResult);
    connect(form_, &ImportForm::refused, this, [this](const QString& message) {
        refusedValue_ = true;
        problem_->setText(message);
    });
    showReading(false);
    setFocus();
}

QLayout* ImportDialog::newSourceRow() {
    QPushButton* choose = newDialogButton("chooseFile", "Choose a file…");
    QPushButton* paste = newDialogButton("paste", "Paste");
    connect(choose, &QPushButton::clicked, this, &ImportDialog::chooseFile);
    connect(paste, &QPushButton::clicked, this, [this] { readMimeData(QApplication::clipboard()->mimeData()); });
    connect(stop_, &QPushButton::clicked, this, [this] {
        job_.cancel();
        showReading(false);
    });
    identify(progress_, "readProgress", "Progress of the reading");
    progress_->setTextVisible(false);
    progress_->setFixedSize(180, 6);
    auto* row = new QHBoxLayout;
    row->addWidget(choose);
    row->addWidget(paste);
    row->addWidget(source_, 1);
    row->addWidget(progress_);
    row->addWidget(stop_);
    return row;
}

QWidget* ImportDialog::newResultPage() {
    QScrollArea* scroll = newScrollArea(form_);
    scroll->setFixedWidth(330);
    auto* page = new QWidget;
    setLook(page, "card");
    auto* row = new QHBoxLayout(page);
    row->setSpacing(14);
    row->addWidget(scroll);
    auto* column = new QVBoxLayout;
    column->addWidget(columns_);
    column->addWidget(preview_, 1);
    row->addLayout(column, 1);
    return page;
}

QLayout* ImportDialog::newButtonRow() {
    QPushButton* cancel = newDialogButton("cancel", "Cancel");
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(open_, &QPushButton::clicked, this, &QDialog::accept);
    auto* row = new QHBoxLayout;
    row->addWidget(problem_, 1);
    row->addWidget(cancel);
    row->addWidget(open_);
    return row;
}

void ImportDialog::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(this, "Import keys");
    if (!path.isEmpty())
        readFile(path);
}

void ImportDialog::chooseClusterFile() {
    const QString path = QFileDialog::getOpenFileName(this, "Take the cluster from a file");
    if (path.isEmpty())
        return;
    const ImportInput input = ImportInput::ofFile(path);
    try {
        take({.input = input, .cluster = input.cluster()});
    } catch (const InputError& error) {
        problem_->setText(input.name + ": " + error.what());
    }
}

/// A column has one role, so it leaves any other that was chosen for it.
void ImportDialog::chooseColumn(ColumnRole role, const std::string& column) {
    ColumnChoices choices = choices_;
    if (column != noColumn)
        std::ranges::replace(choices, std::optional(column), std::optional<std::string>());
    const bool restoresSeries = role == KeyColumn && column == noColumn && shown_.columns && shown_.columns->isWide;
    choices[role] = restoresSeries ? std::nullopt : std::optional(column);
    startReading(shown_.input, choices);
}

void ImportDialog::readFile(const QString& path) {
    startReading(ImportInput::ofFile(path));
}

void ImportDialog::readMimeData(const QMimeData* mime) {
    const QList<QUrl> urls = mime ? mime->urls() : QList<QUrl>();
    if (urls.size() == 1 && urls.front().isLocalFile())
        readFile(urls.front().toLocalFile());
    else if (!urls.isEmpty())
        problem_->setText("Import one file at a time, from this computer.");
    else if (mime == nullptr || mime->text().isEmpty())
        problem_->setText("There is no text to paste.");
    else
        startReading(ImportInput::ofText(mime->text()));
}

ImportDialog::Reading ImportDialog::read(Reading reading, const Checkpoint& checkpoint) {
    try {
        reading.columns = reading.input.columns(reading.choices);
        if (reading.columns && !reading.columns->doubt.empty())
            reading.problem = qt(capitalized(reading.columns->doubt)) + ". Choose under Columns.";
        else
            reading.measurement = reading.input.measurement(reading.choices, checkpoint);
    } catch (const InputError& error) {
        reading.problem = reading.input.name + ": " + error.what();
    }
    try {
        if (!reading.columns && !reading.measurement)
            reading.cluster = reading.input.cluster();
    } catch (const InputError&) {
        reading.cluster.reset(); // the first problem is the one to show
    }
    return reading;
}

void ImportDialog::startReading(const ImportInput& input, const ColumnChoices& choices) {
    readingName_ = input.name;
    choices_ = choices;
    progress_->setValue(0);
    showReading(true);
    job_.cancel();
    job_.start([this, wanted = Reading{input, choices}](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, reading = read(wanted, checkpoint)] { take(reading); };
    });
}

void ImportDialog::showReading(bool reading) {
    progress_->setVisible(reading);
    stop_->setVisible(reading);
    form_->setEnabled(!reading);
    source_->setText(sourceName() + (shown_.measurement ? "\n" + qt(rowsSentence(*shown_.measurement)) : QString()));
    if (!reading) {
        choices_ = shown_.choices;
        showResult();
        return;
    }
    source_->setText("Reading " + readingName_ + "…");
    problem_->clear();
    scenario_.reset();
    open_->setEnabled(false);
}

/// Another input that cannot be read leaves the last good one as it was, unless choosing its columns would help.
void ImportDialog::take(const Reading& reading) {
    const bool isSameFile = reading.input.path == shown_.input.path && reading.input.text == shown_.input.text;
    const bool needsColumns = reading.columns && (!reading.columns->doubt.empty() || !shown_.measurement || isSameFile);
    if (reading.cluster) {
        form_->takeCluster(*reading.cluster, reading.input.name);
    } else if (reading.measurement || needsColumns) {
        shown_ = reading;
        form_->startWith(reading.measurement.value_or(Measurement()), isSameFile);
        pages_->setCurrentIndex(1);
    }
    showReading(false);
    if (reading.cluster && pages_->currentIndex() == 0)
        source_->setText(reading.input.name + " describes the cluster. Now choose a measurement of its traffic.");
    else if (!reading.cluster && !reading.problem.isEmpty())
        problem_->setText(reading.problem);
    if (reading.measurement && !isSameFile)
        form_->focusFirstQuestion();
}

void ImportDialog::showResult() {
    scenario_.reset();
    problem_->setText(shown_.problem);
    columns_->showColumns(shown_.columns);
    form_->setVisible(shown_.measurement.has_value());
    try {
        if (shown_.measurement) {
            const Imported imported = form_->imported();
            preview_->showImported(imported);
            scenario_ = imported.scenario;
        }
    } catch (const InputError& error) {
        problem_->setText(qt(error.what()));
    }
    if (!scenario_)
        preview_->showNames(shown_.measurement.value_or(Measurement()));
    open_->setEnabled(scenario_.has_value());
}

void ImportDialog::accept() {
    refusedValue_ = false;
    ValueField::enterTypedText();
    if (scenario_ && !refusedValue_)
        QDialog::accept();
}

void ImportDialog::reject() {
    job_.cancel();
    QDialog::reject();
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event) {
    if (!event->mimeData()->hasUrls() && !event->mimeData()->hasText())
        return;
    event->setDropAction(Qt::CopyAction); // a move would have its source delete it
    event->accept();
}

void ImportDialog::dropEvent(QDropEvent* event) {
    readMimeData(event->mimeData());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void ImportDialog::keyPressEvent(QKeyEvent* event) {
    const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    auto* button = qobject_cast<QPushButton*>(focusWidget());
    if (event->matches(QKeySequence::Paste))
        readMimeData(QApplication::clipboard()->mimeData());
    else if (isReturn && button)
        button->click();
    else
        QDialog::keyPressEvent(event);
}

} // namespace hotlab
