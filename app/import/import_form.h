#pragma once

#include "model/import/imported_scenario.h"
#include "views/intents.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QVBoxLayout;

namespace hotlab {

class SettingControl;

/// Asks for what a measurement does not give: its open questions, and the cluster.
class ImportForm : public QWidget {
    Q_OBJECT
public:
    ImportForm();

    /// Forgets the answers about the last file, and keeps the cluster.
    void startWith(const Measurement& measurement, const QString& sourceName);
    /// Throws InputError while an answer is missing or wrong.
    Imported imported() const;
    void focusFirstQuestion();

signals:
    void changed();
    void refused(const QString& message);

private:
    struct QuestionRow {
        const ImportTopic* topic;
        QWidget* box;
        QLineEdit* field;
        QLabel* why;
    };
    void addQuestion(const ImportTopic& topic);
    void showQuestions();
    void showCluster();

    Intents intents_;
    QVBoxLayout* column_;
    QWidget* questionsHeading_;
    QLabel* clusterHint_;
    std::vector<QuestionRow> questions_;
    std::vector<SettingControl*> controls_;
    Measurement measurement_;
    Settings settings_;
    Answers answers_;
    std::string problem_;
};

} // namespace hotlab
