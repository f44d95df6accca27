#pragma once

#include "model/results/moment.h"
#include "model/results/sweep.h"
#include "model/scenario/lesson.h"
#include "views/drawing.h"
#include "views/intents.h"

#include <QWidget>

namespace hotlab {

/// Which picture, and how it is shown.
struct PictureChoice {
    QString id;                     // of lesson/evidence.h, or a plot's
    std::optional<Span> shown = {}; // the whole run by default
    std::optional<Callout> callout = {};
    std::optional<Field> swept = {};
    bool isOnAPage = false; // of a lesson, which has room for less
};

PictureChoice pictureOn(const LessonStep& page, const Scenario& scenario);

/// Whether the callout points at a time in the picture. Any other callout is shown above the picture.
bool pointsIntoPicture(const PictureChoice& choice);

/// What a picture may show beside its own run.
struct Backdrop {
    DrawingPtr ghost = {}; // an earlier or pinned run, drawn pale for comparison
    QString ghostName = {};
    std::vector<SweepPoint> sweep = {};
};

/// One way to look at a run. The window, a lesson's page, an export and a handout all use these.
class Picture : public QWidget {
public:
    virtual void showDrawing(const DrawingPtr& drawing) = 0;
    /// Of the drawing that was shown last.
    virtual void showMoment(const Moment& moment) = 0;
    virtual void showPlayhead(double /*timeS*/) {}
    virtual void showBackdrop(const Backdrop& /*backdrop*/) {}
    /// Shows this key instead of the key in focus, from the next showMoment on. An empty key undoes that.
    void follow(const QString& key) { followed_ = key.toStdString(); }

protected:
    const std::string& keyAt(const Moment& moment) const { return followed_.empty() ? moment.key : followed_; }

private:
    std::string followed_;
};

Picture* newPicture(const PictureChoice& choice, Intents* intents);

} // namespace hotlab
