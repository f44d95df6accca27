#include "app/import/import_dialog.h"

#include "app/import/import_form.h"
#include "app/import/import_preview.h"
#include "model/base/input_error.h"
#include "model/import/summary.h"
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

constexpr const char* importInvitation = "Drop a file here, choose one, or paste its text.\n\n"
                                         "CSV of rates:  key,reads_per_s,writes_per_s\n"
                                         "CSV of counts:  key,reads,writes\n"
                                         "CSV of single requests:  time,key,op\n"
                                         "Redis:  redis-cli monitor\n"
                                         "Cassandra:  nodetool toppartitions\n"
                                         "DynamoDB:  aws cloudwatch get-insight-rule-report";

/// Return in a field must not press whichever button comes first.
QPushButton* newDialogButton(const QString& objectName, const QString& text) {
    QPushButton* button = newButton(objectName, text);
    button->setAutoDefault(false);
    return button;
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent)
    : QDialog(parent), source_(newParagraph("source")), problem_(newParagraph("problem", "hot")),
      progress_(new QProgressBar), stop_(newDialogButton("stop", "Stop")),
      open_(newDialogButton("openImported", "Open in the lab")), pages_(new QStackedWidget),
      preview_(new ImportPreview), form_(new ImportForm) {
    setObjectName("importDialog");
    setWindowTitle("Import keys");
    setAcceptDrops(true);
    resize(940, 620);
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
    row->addWidget(preview_, 1);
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

void ImportDialog::readFile(const QString& path) {
    startReading(QFileInfo(path).fileName(),
                 [path](const Checkpoint& checkpoint) { return readMeasurementFile(path, checkpoint); });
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
        startReading("pasted text", [text = mime->text()](const Checkpoint& checkpoint) {
            return readMeasurementText(text, checkpoint);
        });
}

void ImportDialog::startReading(const QString& name, std::function<Measurement(const Checkpoint&)> read) {
    readingName_ = name;
    progress_->setValue(0);
    showReading(true);
    job_.cancel();
    job_.start([this, read = std::move(read)](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, measurement = read(checkpoint)] { showMeasurement(measurement); };
    });
}

/// A read that fails or is stopped leaves the last good one as it was.
void ImportDialog::showReading(bool reading) {
    progress_->setVisible(reading);
    stop_->setVisible(reading);
    pages_->setEnabled(!reading);
    source_->setText(measurement_ ? sourceName_ + "\n" + qt(rowsSentence(*measurement_)) : QString());
    showResult();
    if (reading) {
        source_->setText("Reading " + readingName_ + "…");
        problem_->clear();
        open_->setEnabled(false);
    }
}

void ImportDialog::showMeasurement(const Measurement& measurement) {
    measurement_ = measurement;
    sourceName_ = readingName_;
    form_->startWith(measurement, sourceName_);
    pages_->setCurrentIndex(1);
    showReading(false);
    form_->focusFirstQuestion();
}

void ImportDialog::showResult() {
    scenario_.reset();
    problem_->clear();
    if (measurement_) {
        try {
            const Imported imported = form_->imported();
            preview_->showImported(imported);
            scenario_ = imported.scenario;
        } catch (const InputError& error) {
            preview_->showNames(*measurement_);
            problem_->setText(qt(error.what()));
        }
    }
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
