#pragma once

#include "model/results/simulate.h"
#include "model/scenario/edits.h"
#include "model/scenario/setting.h"

#include <QObject>

namespace hotlab {

enum class EditMode : std::uint8_t { WholeRun, FromNowOn };

/// What the user asks for. Views emit these and change nothing themselves; they are then shown the result.
class Intents : public QObject {
    Q_OBJECT
public:
    /// The last that `chooseEngine` asked for.
    EngineChoice engine = EngineChoice::Auto;

signals:
    void setValue(const hotlab::Field& field, const hotlab::Value& value);
    /// The value that a dragged slider comes to next, if it goes on.
    void expectValue(const hotlab::Field& field, const hotlab::Value& value);
    /// One more of a Timing::Event setting, at the playhead.
    void addEvent(const hotlab::Field& field);
    void timeChange(std::size_t change, double atS, double rampS);
    void removeChange(std::size_t change);
    /// Adds an entry, and follows it.
    void addEntry(hotlab::List list);
    /// Removes the one that is followed.
    void removeEntry(hotlab::List list);
    void setEditMode(hotlab::EditMode mode);
    /// What is asked between these two is one undo step, and the playhead holds still.
    void beginDrag();
    void endDrag();
    /// Typed text that is no value.
    void refuse(const QString& message);

    void chooseEngine(hotlab::EngineChoice engine);
    void seek(double timeS);
    void pauseAt(double timeS);
    void togglePlaying();
    void setSpeed(double timesRealTime);
    /// The family, the hot key and the index that the controls and the pictures show.
    void follow(hotlab::ListIndexes at);
    /// Picking the same shard again goes back to following the hottest.
    void pickShard(int shard);
};

} // namespace hotlab
