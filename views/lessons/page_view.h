#pragma once

#include "model/lesson/evidence.h"
#include "model/lesson/walk.h"
#include "views/pictures/picture.h"

namespace hotlab {

class TileGroup;
class Transport;

/// What a page shows beside its words: a few tiles over one picture.
class PageView : public QWidget {
public:
    struct Parts {
        PictureChoice picture;
        std::vector<std::string> figures; // for the tiles
        bool symptomsOnly = false;        // it is never given a key's name, a setting or the verdict to draw
        bool hasTransport = false;
        std::optional<Span> span = {}; // of the page's own figures
    };

    /// Nothing while the page shows no run.
    static std::optional<Parts> partsOf(const LessonWalk& walk, bool hasTransport);

    PageView(Parts parts, Intents* intents);

    /// Null without one.
    Transport* transport() const { return transport_; }
    /// Keeps the plots sharp where the whole view is drawn this much larger.
    void setMagnification(double pixelsPerPoint);

    void showDrawing(const DrawingPtr& drawing);
    void showMoment(const Moment& moment);
    void showPlayhead(double timeS);
    void showBaseline(const Backdrop& backdrop, std::optional<BaselineFigures> figures);

private:
    Parts parts_;
    TileGroup* tiles_;
    Picture* picture_;
    Transport* transport_ = nullptr;
    std::optional<Moment> moment_;
    std::optional<BaselineFigures> baseline_;
};

} // namespace hotlab
