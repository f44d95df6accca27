#pragma once

#include "model/wording/tiles.h"

#include <QWidget>

class QScrollArea;

namespace hotlab {

class PlainLabel;
class TileGroup;

/// What differs between the pinned run and this one: the settings, and the figures at the playhead.
class CompareCard : public QWidget {
    Q_OBJECT
public:
    CompareCard();
    void showSettings(const std::vector<Tile>& differences);
    /// `when` says which times the figures are of.
    void showFigures(const QString& when, const std::vector<Tile>& figures);

signals:
    void unpinAsked();

private:
    TileGroup* settings_;
    QScrollArea* settingsScroll_;
    PlainLabel* when_;
    TileGroup* figures_;
};

} // namespace hotlab
