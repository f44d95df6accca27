#pragma once

#include "app/import/measurement_file.h"
#include "app/jobs/background.h"

#include <QDialog>

class QLabel;
class QMimeData;
class QProgressBar;
class QStackedWidget;

namespace hotlab {

class ColumnLists;
class ImportForm;
class ImportPreview;

/// Takes a measurement that is chosen, dropped or pasted, asks what it leaves open, and previews the scenario.
class ImportDialog : public QDialog {
public:
    explicit ImportDialog(QWidget* parent);

    void readFile(const QString& path);
    /// There is one whenever the dialog has been accepted.
    const std::optional<Scenario>& scenario() const { return scenario_; }
    /// The file's name, without its folder.
    const QString& sourceName() const { return shown_.input.name; }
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
        ColumnChoices choices = {};
        std::optional<TableColumns> columns = {};
        std::optional<Measurement> measurement = {};
        std::optional<ClusterFacts> cluster = {}; // where the input turns out to describe one
        QString problem = {};
    };
    static Reading read(Reading reading, const Checkpoint& checkpoint);

    QLayout* newSourceRow();
    QWidget* newResultPage();
    QLayout* newButtonRow();
    void chooseFile();
    void chooseClusterFile();
    void chooseColumn(ColumnRole role, const std::string& column);
    void readMimeData(const QMimeData* mime);
    void startReading(const ImportInput& input, const ColumnChoices& choices = {});
    void showReading(bool reading);
    void take(const Reading& reading);
    void showResult();

    Background job_;
    Reading shown_;
    ColumnChoices choices_; // of the reading that is under way, or else of that which is shown
    std::optional<Scenario> scenario_;
    QString readingName_;
    QLabel* source_;
    QLabel* problem_;
    QProgressBar* progress_;
    QPushButton* stop_;
    QPushButton* open_;
    QStackedWidget* pages_;
    ColumnLists* columns_;
    ImportPreview* preview_;
    ImportForm* form_;
    bool refusedValue_ = false;
};

} // namespace hotlab
