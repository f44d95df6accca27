#pragma once

#include "model/import/key_choice.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;

namespace hotlab {

/// Asks for candidate partition keys, and shows them side by side once they have been judged.
class KeyComparison : public QWidget {
    Q_OBJECT

public:
    KeyComparison();

    /// Drops the cards, and offers the table's columns as candidates unless the user has typed some.
    void startWith(const ReadSpec& spec, bool isSameFile);
    /// None, once what they were judged with has changed.
    /// With a heatmap for each.
    void showKeys(std::vector<JudgedKey> keys, std::vector<Heat> heats);

signals:
    void asked(const hotlab::KeyQuestion& question);
    void chosen(const hotlab::Scenario& scenario);

private:
    QWidget* newCard(std::size_t number);

    QLineEdit* candidates_;
    QLineEdit* queries_;
    QLabel* hint_;
    QBoxLayout* cards_;
    std::vector<JudgedKey> keys_;
    std::vector<Heat> heats_;
};

} // namespace hotlab
