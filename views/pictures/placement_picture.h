#pragma once

#include "views/pictures/picture.h"

namespace hotlab {

class KeyMapView;
class PlainLabel;
class StopList;

/// Where a key's names land, beside the arithmetic that takes each name to its shard, and the stages that
/// the key's requests pass on the way.
class PlacementPicture : public Picture {
public:
    PlacementPicture(Intents* intents, bool withStages);

    void showDrawing(const DrawingPtr& drawing) override { drawing_ = drawing; }
    void showMoment(const Moment& moment) override;

private:
    KeyMapView* map_;
    PlainLabel* title_;
    PlainLabel* summary_;
    StopList* names_;
    StopList* stages_;
    DrawingPtr drawing_;
};

} // namespace hotlab
