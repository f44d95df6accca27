#pragma once

#include "app/jobs/background.h"
#include "model/import/imported_scenario.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QTableWidget;

namespace hotlab {

/// The keys with their rates, and under them how a rollout differs from its plan and what was assumed.
class ImportPreview : public QWidget {
public:
    ImportPreview();

    /// The prediction beside any measured failures, and the verdict on a rollout, follow once it has run.
    void showImported(const Imported& imported, bool isARollout);
    /// While a question is open, only the keys' names are known.
    void showNames(const Measurement& measurement);

private:
    void setRow(int row, const QStringList& texts, bool bold);
    void showPeaks(bool shown);
    void showNotes(const ImportNotes& assumed, const ImportNotes& findings = {});

    QTableWidget* table_;
    QLabel* rollout_;
    QLabel* failures_;
    QLabel* notesHeading_;
    QPlainTextEdit* notes_;
    Background job_;
};

} // namespace hotlab
