#pragma once

#include "model/import/imported_scenario.h"
#include "views/intents.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace hotlab {

class ChoiceBox;
class SettingControl;

/// Asks for what a measurement does not give: its open questions, and the cluster.
class ImportForm : public QWidget {
    Q_OBJECT
public:
    ImportForm();

    /// Keeps what was said of the cluster, and the answers too if it is the same file read again.
    void startWith(const Measurement& measurement, const Answers& ofReading, bool isSameFile);
    void startOver();
    /// It replaces what was set by hand.
    void takeCluster(const ClusterFacts& facts, const QString& sourceName);
    /// Throws InputError while an answer is missing or wrong.
    Imported imported() const { return importer()(measurement_); }
    /// The same for another key of the same file, on any thread. It asks again what that key leaves open.
    std::function<Imported(const Measurement&)> importer() const;
    const Answers& answers() const { return answers_; }
    /// Empty for none.
    void showPlan(const QString& name);
    void focusFirstQuestion();

signals:
    void changed();
    void clusterFileWanted();
    /// To choose a plan, or to drop the one that there is.
    void planClicked();
    void refused(const QString& message);

private:
    struct QuestionRow {
        const ImportTopic* topic;
        QWidget* box;
        QLabel* why;
        QLineEdit* field = nullptr; // for a number
        ChoiceBox* list = nullptr;  // for a choice

        std::string text() const;
    };
    /// What some keys hold. With no prefix, it is about all that no other row is.
    struct DataRow {
        QWidget* box;
        QLabel* label;
        ChoiceBox* list;
        std::optional<std::string> prefix = {};
    };

    QWidget* newQuestionRow(const ImportTopic& topic);
    QWidget* newDataRow();
    void showDataQuestions();
    void edit(const Field& field, const Value& value);
    void refresh();
    void answered();
    void showQuestions();
    void showCluster();

    Intents intents_;
    QWidget* questionsHeading_;
    QLabel* clusterHint_;
    std::vector<QuestionRow> questions_;
    std::vector<DataRow> dataRows_;
    QLabel* dataHint_;
    QPushButton* plan_;
    std::vector<SettingControl*> controls_;
    Measurement measurement_;
    std::optional<ClusterFacts> clusterFile_;
    QString clusterFileName_;
    Kind kind_ = Kind::Hash;
    Kind chosenKind_ = Kind::Hash;               // by hand; it holds for a file that does not tell
    std::vector<std::pair<Field, Value>> edits_; // of the kind's template
    Settings settings_;
    Answers ofReading_;
    Answers answers_;
    std::string problem_;
};

/// Import's messages and notes name options of the command line. This names the dialog's fields in their place.
QString withFieldNames(QString text);

} // namespace hotlab
