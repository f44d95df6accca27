#include "app/import/import_dialog.h"

#include "app/files/files.h"
#include "app/import/import_form.h"
#include "app/import/import_preview.h"
#include "app/import/key_comparison.h"
#include "app/import/spec_form.h"
#include "app/window/dialog_parts.h"
#include "app/window/file_dialogs.h"
#include "model/base/input_error.h"
#include "model/base/text.h"
#include "model/import/summary.h"
#include "model/wording/vocabulary.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QProgressBar>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

namespace hotlab {
namespace {

constexpr const char* importInvitation =
    "Drop files here, choose some, or paste their text. Rotated logs and .gz files work too.\n\n"
    "A log of requests, or any table of keys:  CSV, JSON lines, psql, MySQL, uniq -c\n"
    "A web server:  its access log\n"
    "Series over time:  Grafana's CSV, a Prometheus range, CloudWatch's metric data\n"
    "Redis:  redis-cli monitor\n"
    "Cassandra and ScyllaDB:  nodetool toppartitions\n"
    "DynamoDB:  aws cloudwatch get-insight-rule-report\n"
    "Kafka:  two snapshots of kafka-consumer-groups --describe";

} // namespace

ImportDialog::ImportDialog(QWidget* parent)
    : QDialog(parent), source_(newParagraph("source")), problem_(newParagraph("problem", "hot")),
      progress_(new QProgressBar), stop_(newDialogButton("stop", "Stop")),
      open_(newDialogButton("openImported", "Open in the lab", "", [this] { accept(); })), pages_(new QStackedWidget),
      spec_(new SpecForm), tabs_(new QTabBar), comparison_(new KeyComparison), preview_(new ImportPreview),
      form_(new ImportForm) {
    dressDialog(this, "importDialog", "Import keys");
    setAcceptDrops(true);
    resizeWithinWindow(this, {1120, 660});
    QLabel* invitation = newParagraph("invitation", "card");
    invitation->setText(importInvitation);
    invitation->setAlignment(Qt::AlignCenter);
    pages_->addWidget(invitation);
    pages_->addWidget(newResultPage());
    QLayout* buttons = newRow({{problem_, 1}, newRejectButton(this, "Cancel"), open_});
    setLayout(newColumn({newSourceRow(), {pages_, 1}, buttons}, {.spacing = 10}));

    connect(&job_, &Background::progressed, progress_, &QProgressBar::setValue);
    connect(&job_, &Background::failed, this, [this](const QString& message) {
        showReading(false);
        showProblem(message);
    });
    connect(spec_, &SpecForm::edited, this,
            [this](const ReadOptions& options) { startReading(shown_.input, options); });
    connect(comparison_, &KeyComparison::asked, this, &ImportDialog::compareKeys);
    connect(comparison_, &KeyComparison::chosen, this, [this](const Scenario& scenario) {
        candidate_ = scenario;
        QDialog::accept();
    });
    connect(form_, &ImportForm::planClicked, this, &ImportDialog::choosePlan);
    connect(form_, &ImportForm::clusterFileWanted, this, &ImportDialog::chooseClusterFile);
    connect(form_, &ImportForm::changed, this, [this] {
        comparison_->showKeys({}, {});
        // Running totals become rates as they are read.
        ReadOptions options = shown_.options;
        const bool areCounters = form_->answers().values == "counters";
        options.answers.values = areCounters ? form_->answers().values : std::nullopt;
        if (options.answers.values != shown_.options.answers.values)
            startReading(shown_.input, options);
        else
            showResult();
    });
    connect(form_, &ImportForm::refused, this, [this](const QString& message) {
        refusedValue_ = true;
        problem_->setText(message);
    });
    showReading(false);
    setFocus();
}

QLayout* ImportDialog::newSourceRow() {
    QPushButton* choose = newDialogButton("chooseFile", "Choose files…", "", [this] { chooseFile(); });
    QPushButton* paste = newDialogButton(
        "paste", "Paste", "", [this] { readClipboard(this, [this](const QMimeData* mime) { readMimeData(mime); }); });
    QPushButton* again = newDialogButton("startOver", "Start over", "", [this] { startOver(); });
    again->setToolTip(plainTip("Forget the measurement, the cluster and the plan"));
    connect(stop_, &QPushButton::clicked, this, [this] {
        job_.cancel();
        showReading(false);
    });
    identify(progress_, "readProgress", "Progress of the reading");
    progress_->setTextVisible(false);
    progress_->setFixedSize(180, 6);
    return newRow({choose, paste, {source_, 1}, progress_, stop_, again});
}

QWidget* ImportDialog::newResultPage() {
    QScrollArea* scroll = newScrollArea(form_);
    scroll->setFixedWidth(330);
    identify(tabs_, "importTabs", "The keys as they are, or other keys");
    tabs_->addTab("Traffic");
    tabs_->addTab("Which key?");
    tabs_->setFont(fontOf(TextRole::Body));
    tabs_->setExpanding(false);
    tabs_->setDrawBase(false);
    auto* views = new QStackedWidget;
    views->addWidget(preview_);
    views->addWidget(comparison_);
    connect(tabs_, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);
    return newPanel(newRow({scroll, {newColumn({spec_, tabs_, {views, 1}}), 1}}, {.spacing = 14}), "card");
}

void ImportDialog::chooseFile() {
    chooseFilesToOpen(this, {"Import keys"}, [this](const QStringList& paths) { readFiles(paths); });
}

void ImportDialog::chooseClusterFile() {
    chooseFileToOpen(this, {"Take the cluster from a file"}, [this](const QString& path) {
        const ImportInput input{{path}};
        try {
            take({.input = input, .cluster = input.cluster()});
        } catch (const InputError& error) {
            problem_->setText(error.what());
        }
    });
}

/// The same button takes a plan away again.
void ImportDialog::choosePlan() {
    const auto readWithPlanAt = [this](const QString& path) {
        ReadOptions options = shown_.options;
        try {
            options.answers.plan = path.isEmpty() ? nullptr : planOf(loadScenario(path));
            startReading(shown_.input, options);
        } catch (const InputError& error) {
            problem_->setText(error.what());
        }
    };
    if (shown_.options.answers.plan)
        readWithPlanAt({});
    else
        chooseFileToOpen(this, {"The plan that was rolled out", "Scenarios (*.json)"}, readWithPlanAt);
}

void ImportDialog::startOver() {
    job_.cancel();
    shown_ = {};
    candidate_.reset();
    form_->startOver();
    pages_->setCurrentIndex(0);
    showReading(false);
}

void ImportDialog::readFiles(const QStringList& paths) {
    startReading({paths});
}

void ImportDialog::readMimeData(const QMimeData* mime) {
    const QList<QUrl> urls = mime ? mime->urls() : QList<QUrl>();
    QStringList paths;
    for (const QUrl& url : urls)
        paths.push_back(url.toLocalFile());
    if (paths.contains(QString()))
        problem_->setText("Import files from this computer.");
    else if (!paths.isEmpty())
        readFiles(paths);
    else if (mime == nullptr || mime->text().isEmpty())
        problem_->setText("There is no text to paste.");
    else
        startReading({{}, mime->text()});
}

ImportDialog::Reading ImportDialog::read(Reading reading, const Checkpoint& checkpoint) {
    ReadSpec& spec = reading.spec.emplace();
    try {
        reading.measurement = reading.input.read(reading.options, spec, checkpoint).front();
    } catch (const InputError& error) {
        reading.problem = spec.roles.ambiguity.empty()
                              ? error.what()
                              : qt(capitalized(spec.roles.ambiguity)) + ". Choose the columns above.";
    }
    try {
        if (!reading.measurement && spec.describesCluster()) {
            reading.cluster = reading.input.cluster();
            reading.problem.clear();
        }
    } catch (const InputError& error) {
        reading.problem = error.what();
    }
    return reading;
}

void ImportDialog::startReading(const ImportInput& input) {
    startReading(input, {.answers = {.plan = shown_.options.answers.plan}});
}

void ImportDialog::startReading(const ImportInput& input, const ReadOptions& options) {
    readingName_ = input.name();
    showReading(true);
    job_.cancel();
    job_.start([this, wanted = Reading{input, options}](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, reading = read(wanted, checkpoint)] { take(reading); };
    });
}

void ImportDialog::compareKeys(const KeyQuestion& question) {
    ValueField::enterTypedText();
    ReadOptions options = shown_.options;
    std::function<Imported(const Measurement&)> import;
    try {
        options.candidates = question.keysToRead();
        import = form_->importer();
    } catch (const InputError& error) {
        showProblem(error.what());
        return;
    }
    readingName_ = sourceName();
    showReading(true);
    job_.cancel();
    job_.start([this, question, options, import, input = shown_.input,
                answers = form_->answers()](const Checkpoint& checkpoint) -> Background::Delivery {
        ReadSpec spec;
        const std::vector<Measurement> measurements = input.read(options, spec, checkpoint.part(0, 0.7));
        // With no key chosen, the form has not been able to ask about the measurement yet.
        if (!openQuestions(measurements.front(), answers).empty())
            return [this, measurement = measurements.front()] {
                form_->startWith(measurement, shown_.options.answers, true);
                showReading(false);
                problem_->setText("Answer the questions about the measurement, then compare again.");
                form_->focusFirstQuestion();
            };
        const std::vector<JudgedKey> keys = judgeKeys(question, measurements, import, {}, checkpoint.part(0.7, 0.95));
        std::vector<Heat> heats;
        heats.reserve(keys.size());
        for (const JudgedKey& key : keys)
            heats.push_back(heatOverTheLog(key, checkpoint.part(0.95, 1)));
        return [this, keys, heats] {
            showReading(false);
            problem_->clear();
            comparison_->showKeys(keys, heats);
        };
    });
}

void ImportDialog::showProblem(const QString& problem) {
    problem_->setText(withFieldNames(problem));
}

void ImportDialog::showReading(bool reading) {
    progress_->setValue(0);
    progress_->setVisible(reading);
    if (stop_->hasFocus()) // or Start over would get it, and with it a key that was meant for Stop
        setFocus();
    stop_->setVisible(reading);
    form_->setEnabled(!reading);
    source_->setText(sourceName() + (shown_.measurement ? "\n" + qt(rowsSentence(*shown_.measurement)) : QString()));
    if (!reading) {
        showResult();
        return;
    }
    source_->setText("Reading " + readingName_ + "…");
    problem_->clear();
    scenario_.reset();
    open_->setEnabled(false);
}

/// Another input that cannot be read leaves the last good one as it was, unless saying how to read it would help.
void ImportDialog::take(const Reading& reading) {
    const bool isSameFile = shown_.spec && reading.input == shown_.input;
    const ReadSpec spec = reading.spec.value_or(ReadSpec());
    const bool asksHowToRead = !spec.roles.ambiguity.empty() || reading.problem.contains(" give --");
    const bool mayBeTraffic = spec.holdsTraffic() || spec.format == Format::Unknown;
    if (reading.cluster) {
        form_->takeCluster(*reading.cluster, reading.input.name());
        comparison_->showKeys({}, {});
    } else if (reading.measurement || isSameFile || (mayBeTraffic && (asksHowToRead || !shown_.measurement))) {
        shown_ = reading;
        form_->startWith(reading.measurement.value_or(Measurement()), reading.options.answers, isSameFile);
        form_->showPlan(reading.options.answers.plan ? "The plan " + qt(cited(reading.options.answers.plan->name))
                                                     : QString());
        comparison_->startWith(spec, isSameFile);
        const bool hasColumns = spec.hasRows() && spec.roles.series.empty();
        tabs_->setVisible(hasColumns);
        tabs_->setCurrentIndex(hasColumns && isSameFile ? tabs_->currentIndex() : 0);
        pages_->setCurrentIndex(1);
    }
    showReading(false);
    if (reading.cluster && pages_->currentIndex() == 0)
        source_->setText(reading.input.name() + " describes the cluster. Now choose a measurement of its traffic.");
    else if (!reading.problem.isEmpty())
        showProblem(reading.problem);
    if (reading.measurement && !isSameFile)
        form_->focusFirstQuestion();
}

void ImportDialog::showResult() {
    scenario_.reset();
    showProblem(shown_.problem);
    spec_->showSpec(shown_.spec.value_or(ReadSpec()), shown_.options);
    try {
        if (shown_.measurement) {
            const Imported imported = form_->imported();
            preview_->showImported(imported, form_->answers().plan != nullptr);
            scenario_ = imported.scenario;
        }
    } catch (const InputError& error) {
        showProblem(qt(error.what()));
    }
    if (!scenario_)
        preview_->showNames(shown_.measurement.value_or(Measurement()));
    open_->setEnabled(scenario_.has_value());
}

void ImportDialog::accept() {
    refusedValue_ = false;
    candidate_.reset();
    ValueField::enterTypedText();
    if (scenario_ && !refusedValue_)
        QDialog::accept();
}

void ImportDialog::reject() {
    if (job_.isBusy())
        stop_->click();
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
