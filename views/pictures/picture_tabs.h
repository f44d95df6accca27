#pragma once

#include "views/pictures/picture.h"

#include <map>

class QButtonGroup;
class QLineEdit;
class QStringListModel;
class QGridLayout;

namespace hotlab {

class DetailCard;
class FlowView;
class PlotsCard;

/// The window's main card: the flow beside the heatmap, or one of the other pictures, of any key that is typed.
class PictureTabs : public QWidget {

public:
    explicit PictureTabs(Intents* intents);

    /// One of `pictures::plots`, `flow`, `ring` and `skew`.
    void choose(const QString& id);
    const QString& chosen() const { return chosen_; }
    /// As if the user had typed it.
    void follow(const QString& key);
    QString followed() const;
    /// Goes to the flow, unless the key's placement is shown, and lets the user type.
    void askForKey();

    void showDrawing(const DrawingPtr& drawing);
    void showMoment(const Moment& moment);
    void showPlayhead(double timeS);

    PlotsCard* plots() const { return plots_; }

    DetailCard* details() const { return details_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();
    /// Those that are in sight.
    std::vector<Picture*> shown() const;
    void followTypedKey();
    void showAgain();

    Intents* intents_;
    QGridLayout* grid_;
    QButtonGroup* tabs_;
    QLineEdit* key_;
    QWidget* keyRow_;
    QStringListModel* suggestions_;
    FlowView* flow_;
    PlotsCard* plots_;
    DetailCard* details_;
    std::map<QString, Picture*> pictures_; // the others are made when they are first chosen
    QString chosen_;
    DrawingPtr drawing_;
    std::optional<Moment> moment_;
    std::optional<ListIndexes> at_; // of the last moment
    double timeS_ = 0;
};

} // namespace hotlab
