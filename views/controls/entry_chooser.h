#pragma once

#include "views/intents.h"

#include <QWidget>

class QPushButton;

namespace hotlab {

class ChoiceBox;

/// Picks the family, the hot key or the index whose settings are shown, and adds and removes them.
class EntryChooser : public QWidget {
public:
    EntryChooser(List list, Intents* intents);

    void showSettings(const Settings& settings, Subscripts followed);

private:
    List list_;
    Subscripts followed_;
    ChoiceBox* choice_;
    QPushButton* remove_;
};

} // namespace hotlab
