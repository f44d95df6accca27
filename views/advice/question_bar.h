#pragma once

#include "model/advice/unknown_data.h"

#include <QWidget>

class QLabel;

namespace hotlab {

/// What some keys hold, with a button for each answer.
class QuestionBar : public QWidget {
    Q_OBJECT
public:
    QuestionBar();

    /// Shows it.
    void ask(DataQuestion question);

signals:
    void answered(const std::vector<hotlab::Assignment>& answer);

private:
    DataQuestion question_;
    QLabel* text_;
};

} // namespace hotlab
