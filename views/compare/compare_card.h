#pragma once

#include "model/wording/tiles.h"

#include <QWidget>
#include <functional>

class QScrollArea;

namespace hotlab {

class PlainLabel;
class TileGroup;

/// What differs between the pinned run and this one: the settings, and the figures at the playhead.
class CompareCard : public QWidget {
public:
    explicit CompareCard(const std::function<void()>& unpin);
    void showSettings(const std::vector<Tile>& differences);
    /// `when` says which times the figures are of.
    void showFigures(const QString& when, const std::vector<Tile>& figures);

private:
    TileGroup* settings_;
    QScrollArea* settingsScroll_;
    PlainLabel* when_;
    TileGroup* figures_;
};

} // namespace hotlab
