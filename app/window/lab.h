#pragma once

#include "app/window/document.h"
#include "app/window/playback.h"
#include "app/window/runner.h"
#include "views/intents.h"

namespace hotlab {

/// The window's whole state, with no widget: a scenario and a playhead. It carries out the user's intents, and keeps
/// the runner busy with whatever they change.
class Lab : public QObject {
    Q_OBJECT
public:
    Lab();

    /// Plays it from the start.
    void open(Scenario scenario, const QString& source);

    Intents* intents() { return &intents_; }
    Document* document() { return &document_; }
    Playback* playback() { return &playback_; }
    Runner* runner() { return &runner_; }
    const Scenario& scenario() const { return document_.scenario(); }
    Focus focus() const { return {playback_.timeS(), hotKey_, shard_}; }
    EditMode editMode() const { return editMode_; }
    /// What setting a value now would make of the scenario, not validated. It holds a copy, so any thread may call it.
    using Editor = std::function<Scenario(const Field&, const Value&)>;
    Editor editor() const;

signals:
    void opened();
    /// The scenario, the hot key in focus or the changes that the playhead has passed.
    void controlsChanged();
    void editModeChanged();
    void refused(const QString& message);

private:
    void connectEdits();
    void connectLooking();
    void edit(Scenario edited, const QString& what);
    void setValue(const Field& field, const Value& value);
    void focusHotKey(std::size_t hotKey);
    void follow(bool byItself);
    double editTimeS() const;

    Intents intents_;
    Document document_;
    Playback playback_;
    Runner runner_;
    QElapsedTimer sinceLook_;
    EditMode editMode_ = EditMode::WholeRun;
    std::size_t hotKey_ = 0;
    std::optional<int> shard_;
    std::ptrdiff_t changesPassed_ = 0;
};

} // namespace hotlab
