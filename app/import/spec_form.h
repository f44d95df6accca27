#pragma once

#include "model/import/read_spec.h"

#include <QWidget>

class QGridLayout;

namespace hotlab {

class ChoiceBox;
class ValueField;

/// Shows how a file is read, and lets the user overrule each part.
class SpecForm : public QWidget {
    Q_OBJECT

public:
    SpecForm();

    /// The spec that came of these options. It hides what the format has no use for.
    void showSpec(const ReadSpec& spec, const ReadOptions& options);

signals:
    void edited(const hotlab::ReadOptions& options);

private:
    struct TopicRow {
        const ImportTopic* topic;
        QWidget* label;
        ChoiceBox* list = nullptr;
        ValueField* field = nullptr; // for a topic with no choices
    };

    QWidget* addCell(std::string_view label, QWidget* input, int place);
    void answer(const ImportTopic& topic, const std::string& text);
    void chooseColumn(ColumnRole role, int index);
    void chooseDate(int index);
    void showColumns(const ReadSpec& spec);

    QGridLayout* grid_;
    std::vector<TopicRow> topics_;
    std::array<std::pair<QWidget*, ChoiceBox*>, ColumnRoleCount> roles_{}; // each one's label and list
    ChoiceBox* date_;
    QWidget* dateName_ = nullptr;
    ValueField* keyLabel_; // of Prometheus's series
    QWidget* keyLabelName_ = nullptr;
    ReadOptions options_;
    bool isWide_ = false;
};

} // namespace hotlab
