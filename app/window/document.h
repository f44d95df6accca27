#pragma once

#include "model/scenario/scenario.h"

#include <QJsonObject>
#include <QUndoStack>
#include <optional>

namespace hotlab {

struct SavedScenario;

/// What another program has done to a document's file.
enum class OutsideChange : std::uint8_t {
    None,
    Reloaded,   // only the file had changed, and the document now holds the same
    Removed,    // deleted, or moved away
    Unreadable, // it no longer holds a valid scenario
    Conflict,   // both have changed
};

/// A scenario, which is always valid, with its history and its file.
class Document : public QObject {
    Q_OBJECT
public:
    Document();
    ~Document() override;

    const Scenario& scenario() const { return scenario_; }
    /// A file's whole path, or else a name, such as a preset's.
    const QString& source() const { return source_; }
    bool hasFile() const;
    /// What the source held when it was last read or written, if that is known.
    const std::optional<Scenario>& saved() const { return saved_; }
    bool isModified() const { return !history_.isClean(); }
    /// Edits to the scenario, or a draft in the lesson editor.
    bool hasUnsavedWork() const { return isModified() || !lessonDraft_.isEmpty(); }
    QUndoStack* history() { return &history_; }
    /// What the lesson editor holds and has not yet kept, for the recovery copy. It need not make a valid lesson.
    const QJsonObject& lessonDraft() const { return lessonDraft_; }
    void setLessonDraft(QJsonObject draft);

    /// Starts afresh, with no history.
    void open(Scenario scenario, const QString& source);
    /// Says that the scenario just opened is not what its source held.
    void markUnsaved(std::optional<Scenario> saved);
    /// One undo step, unless nothing differs. Throws InputError, and changes nothing, if the scenario is not valid.
    void edit(Scenario edited, const QString& what);
    /// The edits between these two merge into one step.
    void beginGesture() { gesture_ = ++gestures_; }
    void endGesture() { gesture_ = noGesture; }
    /// Throws if it cannot; the old file is then whole.
    void saveAs(const QString& path);

    /// Takes in what the file holds now. An unedited document reloads. If the file is gone, broken or in conflict, the
    /// document counts as modified.
    OutsideChange reconcileWith(const SavedScenario& file);
    /// Takes the file's scenario as one undo step, so that what it replaces is not lost.
    void reload(Scenario inFile);

signals:
    void changed();
    /// The source, what is saved there, or whether the document is modified.
    void fileStateChanged();
    void lessonDraftChanged();

private:
    class Edit;
    static constexpr int noGesture = -1; // QUndoCommand's id for a command that never merges

    void markSaved();

    Scenario scenario_;
    QString source_;
    std::optional<Scenario> saved_;
    QJsonObject lessonDraft_;
    QUndoStack history_;
    int gesture_ = noGesture;
    int gestures_ = 0;
};

} // namespace hotlab
