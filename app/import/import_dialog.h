#pragma once

#include "app/import/measurement_file.h"
#include "app/jobs/background.h"

#include <QDialog>

class QLabel;
class QMimeData;
class QProgressBar;
class QStackedWidget;

namespace hotlab {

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
    const QString& sourceName() const { return sourceName_; }
    void accept() override;
    void reject() override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* newSourceRow();
    QWidget* newResultPage();
    QLayout* newButtonRow();
    void chooseFile();
    void readMimeData(const QMimeData* mime);
    void startReading(const QString& name, std::function<Measurement(const Checkpoint&)> read);
    void showReading(bool reading);
    void showMeasurement(const Measurement& measurement);
    void showResult();

    Background job_;
    std::optional<Measurement> measurement_;
    std::optional<Scenario> scenario_;
    QString sourceName_;
    QString readingName_;
    QLabel* source_;
    QLabel* problem_;
    QProgressBar* progress_;
    QPushButton* stop_;
    QPushButton* open_;
    QStackedWidget* pages_;
    ImportPreview* preview_;
    ImportForm* form_;
    bool refusedValue_ = false;
};

} // namespace hotlab
