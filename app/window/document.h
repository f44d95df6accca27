#pragma once

#include "model/scenario/scenario.h"

#include <QUndoStack>

namespace hotlab {

/// The open scenario, which is always valid, with its history and its file.
class Document : public QObject {
    Q_OBJECT
public:
    const Scenario& scenario() const { return scenario_; }
    /// The file or the preset's name.
    const QString& source() const { return source_; }
    bool isModified() const { return !history_.isClean(); }
    QUndoStack* history() { return &history_; }

    /// Starts afresh, with no history.
    void open(Scenario scenario, const QString& source);
    /// One undo step, unless nothing differs. Throws InputError, and changes nothing, if the scenario is not valid.
    void edit(Scenario edited, const QString& what);
    /// The edits between these two merge into one step.
    void beginGesture() { gesture_ = ++gestures_; }
    void endGesture() { gesture_ = noGesture; }
    /// Throws if it cannot; the old file is then whole.
    void saveAs(const QString& path);

signals:
    void changed();
    void sourceChanged();

private:
    class Edit;
    static constexpr int noGesture = -1; // QUndoCommand's id for a command that never merges

    Scenario scenario_;
    QString source_;
    QUndoStack history_;
    int gesture_ = noGesture;
    int gestures_ = 0;
};

} // namespace hotlab
