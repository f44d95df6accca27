#pragma once

#include "app/jobs/background.h"
#include "model/scenario/scenario.h"

#include <QDialog>

class QGridLayout;

namespace hotlab {

class GalleryCard;

/// The presets in teaching order, by theme, and then their challenges.
class Gallery : public QDialog {
    Q_OBJECT
public:
    explicit Gallery(QWidget* window);

signals:
    void chosen(const QString& preset, std::size_t page);

private:
    void addHeading(const QString& text);
    GalleryCard* addCard(GalleryCard* card, const QString& preset, std::size_t page);
    void addChallenges(const QString& preset, const Scenario& scenario);
    void drawLater(GalleryCard* card, const Scenario& scenario);

    QGridLayout* grid_ = nullptr;
    int cells_ = 0;
    Background runs_;
};

} // namespace hotlab
