#pragma once

#include "model/lesson/hand_in.h"
#include "model/scenario/scenario.h"

#include <QDialog>

class QLineEdit;
class QListWidget;

namespace hotlab {

/// Asks a student for their name, and which lessons' answers to hand in.
class HandInDialog : public QDialog {
public:
    /// The result of the button that forgets the answers.
    static constexpr int forgetAsked = 2;

    /// `open` is the lesson of the scenario that is shown, and may be null.
    HandInDialog(std::vector<Work> work, const SharedLesson& open, QWidget* window);

    HandIn handIn() const;

private:
    void listLessons(const SharedLesson& open);

    std::vector<Work> work_;
    QLineEdit* student_;
    QListWidget* lessons_;
};

} // namespace hotlab
