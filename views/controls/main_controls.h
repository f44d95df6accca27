#pragma once

#include "model/results/moment.h"
#include "views/intents.h"

#include <QWidget>

class QHBoxLayout;
class QMenu;
class QPushButton;
class QSpacerItem;
class QVBoxLayout;

namespace hotlab {

class ChoiceBox;
class IdleSettings;

class PlainLabel;
class SettingControl;

/// The controls that are always in sight: the traffic, the four fixes and the cluster. Only the one in use has its
/// caption.
class MainControls : public QWidget {
public:
    explicit MainControls(Intents* intents);

    /// Whether a setting has its only control here.
    static bool holds(const Setting& setting);

    /// Gives the rate slider to the busiest hot key's busier operation.
    void startWith(const Scenario& scenario);
    void spreadOver(int heightPx);
    void showSettings(const Settings& settings, Subscripts followed);
    void showMoment(const Moment& moment, const IdleSettings& idle);

private:
    /// Returns the row of its heading.
    QHBoxLayout* addSection(const QString& heading);
    SettingControl* addControl(std::string_view pointer, int captionLines);
    void addGap();
    void addCluster();
    void use(SettingControl* used, bool isDragging);
    void showRates();
    void showFamily();
    void chooseRate(const Field& field);
    void fillSaltedMenu(QMenu* menu);

    Intents* intents_;
    QVBoxLayout* column_;
    std::vector<SettingControl*> controls_;
    std::vector<QSpacerItem*> gaps_;
    SettingControl* rate_ = nullptr;
    SettingControl* kind_ = nullptr;
    SettingControl* size_ = nullptr;
    SettingControl* skew_ = nullptr;
    ChoiceBox* rateChoice_;
    ChoiceBox* familyChoice_;
    PlainLabel* barsNote_;
    QPushButton* cluster_;
    QPushButton* salted_;
    std::vector<Field> rates_; // as rateChoice_ lists them
    Settings settings_;
    Subscripts followed_;
};

} // namespace hotlab
