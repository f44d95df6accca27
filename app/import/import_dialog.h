#pragma once

#include "app/import/measurement_file.h"
#include "app/jobs/background.h"

#include <QDialog>

class QLabel;
class QMimeData;
class QProgressBar;
class QStackedWidget;
class QTabBar;

namespace hotlab {

class KeyComparison;
class SpecForm;
struct KeyQuestion;
class ImportForm;
class ImportPreview;

/// Takes a measurement that is chosen, dropped or pasted, asks what it leaves open, and previews the scenario.
class ImportDialog : public QDialog {
public:
    explicit ImportDialog(QWidget* parent);

    /// Several are one measurement.
    void readFiles(const QStringList& paths);
    /// Forgets the measurement, the cluster and the plan.
    void startOver();
    /// There is one whenever the dialog has been accepted.
    const std::optional<Scenario>& scenario() const { return candidate_ ? candidate_ : scenario_; }
    /// The file's name, without its folder.
    QString sourceName() const { return shown_.spec ? shown_.input.name() : QString(); }
    void accept() override;
    void reject() override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// What came of reading an input.
    struct Reading {
        ImportInput input;
        ReadOptions options = {};
        std::optional<ReadSpec> spec = {};
        std::optional<Measurement> measurement = {};
        std::optional<ClusterFacts> cluster = {}; // where the input turns out to describe one
        QString problem = {};
    };
    static Reading read(Reading reading, const Checkpoint& checkpoint);

    QLayout* newSourceRow();
    QWidget* newResultPage();
    void chooseFile();
    void chooseClusterFile();
    void choosePlan();
    void compareKeys(const KeyQuestion& question);
    void showProblem(const QString& problem);
    void readMimeData(const QMimeData* mime);
    void startReading(const ImportInput& input, const ReadOptions& options);
    /// With the plan that has been chosen, and no other options.
    void startReading(const ImportInput& input);
    void showReading(bool reading);
    void take(const Reading& reading);
    void showResult();

    Background job_;
    Reading shown_;

    std::optional<Scenario> scenario_;
    std::optional<Scenario> candidate_; // that was opened in its place
    QString readingName_;
    QLabel* source_;
    QLabel* problem_;
    QProgressBar* progress_;
    QPushButton* stop_;
    QPushButton* open_;
    QStackedWidget* pages_;
    SpecForm* spec_;
    QTabBar* tabs_;
    KeyComparison* comparison_;
    ImportPreview* preview_;
    ImportForm* form_;
    bool refusedValue_ = false;
};

} // namespace hotlab
