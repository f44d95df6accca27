#pragma once

#include "app/window/document.h"
#include "app/window/playback.h"
#include "app/window/runner.h"
#include "model/scenario/lesson.h"
#include "views/intents.h"

#include <QUndoGroup>

namespace hotlab {

/// The window's whole state, with no widget: a scenario and a playhead. It carries out the user's intents, and keeps
/// the runner busy with whatever they change.
class Lab : public QObject {
    Q_OBJECT
public:
    Lab();

    /// Makes it the document, and plays it from the start.
    void open(Scenario scenario, const QString& source);
    /// Shows and edits a working copy in the document's place, until closeCopy or open. `name` is not a path.
    void openCopy(Scenario scenario, const QString& name, std::optional<PageSpan> page = {});
    void closeCopy();
    /// Until another scenario is opened, edits for the whole run are of the values at this time, not at the playhead.
    void editAt(double timeS) { fixedEditTimeS_ = timeS; }
    double controlsTimeS() const { return fixedEditTimeS_.value_or(playback_.timeS()); }

    Intents* intents() { return &intents_; }
    /// The user's own scenario, which a lesson or a presentation never touches.
    Document* document() { return &document_; }
    /// What a lesson or a presentation works on.
    Document* copy() { return &copy_; }
    /// The one of those two that the views show and the controls edit.
    Document* shown() { return shown_; }
    bool showsCopy() const { return shown_ == &copy_; }
    /// Undoes and redoes in the one that is shown.
    const QUndoGroup* histories() const { return &histories_; }
    Playback* playback() { return &playback_; }
    Runner* runner() { return &runner_; }
    const Scenario& scenario() const { return shown_->scenario(); }
    /// Whether that scenario's lesson is a copy for students.
    bool showsHomework() const { return scenario().lesson && scenario().lesson->isForStudents; }
    Focus focus() const { return {playback_.timeS(), followed_, shard_, page_}; }
    EngineChoice engine() const { return intents_.engine; }
    EditMode editMode() const { return editMode_; }
    /// What setting a value now would make of the scenario, not validated. It holds a copy, so any thread may call it.
    using Editor = std::function<Scenario(const Field&, const Value&)>;
    Editor editor() const;

signals:
    void opened();
    void scenarioChanged();
    /// Which of the two is shown, or either one's file state.
    void fileStateChanged();
    /// The scenario, the key that is followed or the changes that the playhead has passed.
    void controlsChanged();
    void editModeChanged();
    void lessonDraftRecovered();
    /// The window closes, and its edits are saved or dropped by the user's choice.
    void closing();
    void refused(const QString& message);
    /// Something that happened without a question, and that the user should know.
    void noted(const QString& message);

private:
    void switchTo(Document* document);
    void runScenario();
    void connectEdits();
    void connectLooking();
    void edit(Scenario edited, const QString& what);
    void setValue(const Field& field, const Value& value);
    void addEntry(List list);
    void removeEntry(List list);
    void follow(ListIndexes at);
    void followPlayhead(bool byItself);
    double editTimeS() const;

    Intents intents_;
    Document document_;
    Document copy_;
    Document* shown_ = &document_;
    QUndoGroup histories_;
    Playback playback_;
    Runner runner_;
    QElapsedTimer sinceLook_;
    EditMode editMode_ = EditMode::WholeRun;
    ListIndexes followed_;
    std::optional<int> shard_;
    std::optional<PageSpan> page_;
    std::optional<double> fixedEditTimeS_;
    std::ptrdiff_t changesPassed_ = 0;
};

} // namespace hotlab
