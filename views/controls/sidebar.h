#pragma once

#include "model/results/moment.h"
#include "model/wording/no_effect.h"
#include "views/intents.h"

#include <QWidget>

class QBoxLayout;
class QMenu;
class QPushButton;
class QSpacerItem;

namespace hotlab {

class ChoiceBox;
class MoreSettings;
class PlainLabel;
class SettingControl;

/// The card with the controls that are always in sight: the traffic, the four fixes and the cluster. Only the one in
/// use has its caption.
class Sidebar : public QWidget {
public:
    explicit Sidebar(Intents* intents);

    /// Gives the rate slider to the busiest hot key's busier operation.
    void startWith(const Scenario& scenario);
    /// The controls show the values that govern the focus's time.
    void showScenario(const Scenario& scenario, const Focus& focus);
    void showMoment(const Moment& moment);

    /// In a wide window, where longer names of keys can have their room.
    void setRoomy(bool roomy) { setFixedWidth(roomy ? 284 : 256); }
    void setMoreOpen(bool open);
    bool isMoreOpen() const { return moreOpen_; }
    /// The card with the other settings. The window finds it a place, so that the main controls stay in sight.
    QWidget* drawer() const { return drawer_; }

protected:
    bool event(QEvent* event) override;

private:
    void addTraffic();
    void addFixes();
    void addCluster();
    /// Returns the row of its heading.
    QBoxLayout* addSection(const QString& heading);
    SettingControl* addControl(std::string_view pointer, int captionLines);
    void addGap();
    void spreadOver(int heightPx);
    void use(SettingControl* used, bool isDragging);
    void showSettings();
    void showRates();
    void showFamily();
    void chooseRate(const Field& field);
    void fillSaltedMenu(QMenu* menu);

    Intents* intents_;
    QBoxLayout* column_;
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
    QPushButton* moreButton_;
    QWidget* drawer_;
    bool moreOpen_ = false;
    MoreSettings* more_ = nullptr; // made when it is first opened, which keeps the start quick

    Scenario scenario_;
    Settings settings_;
    IdleSettings idle_;
    ListIndexes followed_;
    std::vector<Field> rates_; // as rateChoice_ lists them
};

} // namespace hotlab
