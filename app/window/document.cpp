#include "app/window/document.h"

#include "app/files/files.h"
#include "model/systems/validation.h"
#include "views/style/widgets.h"

#include <QFileInfo>

namespace hotlab {

class Document::Edit : public QUndoCommand {
public:
    /// `what` is shown in the menu, and a fix's title may name a key.
    Edit(Document* document, Scenario after, const QString& what)
        : QUndoCommand(plainMenuText(what)), document_(document), gesture_(document->gesture_),
          before_(document->scenario_), after_(std::move(after)) {}

    int id() const override { return gesture_; }
    void undo() override { apply(before_); }
    void redo() override { apply(after_); }
    bool mergeWith(const QUndoCommand* next) override {
        after_ = static_cast<const Edit*>(next)->after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    void apply(const Scenario& scenario) {
        document_->scenario_ = scenario;
        emit document_->changed();
    }

    Document* document_;
    int gesture_;
    Scenario before_;
    Scenario after_;
};

Document::Document() {
    history_.setUndoLimit(200); // each step holds two whole scenarios
    connect(&history_, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
}

Document::~Document() {
    history_.disconnect(); // it clears itself as it goes, which is no save
}

bool Document::hasFile() const {
    return QFileInfo(source_).isAbsolute();
}

void Document::open(Scenario scenario, const QString& source) {
    scenario_ = std::move(scenario);
    source_ = source;
    history_.clear();
    markSaved();
    emit changed();
}

void Document::setLessonDraft(QJsonObject draft) {
    lessonDraft_ = std::move(draft);
    emit lessonDraftChanged();
}

void Document::markSaved() {
    saved_ = scenario_;
    history_.setClean();
    emit fileStateChanged();
}

void Document::markUnsaved(std::optional<Scenario> saved) {
    saved_ = std::move(saved);
    history_.resetClean();
}

void Document::edit(Scenario edited, const QString& what) {
    if (edited == scenario_)
        return;
    validate(edited);
    history_.push(new Edit(this, std::move(edited), what));
}

void Document::saveAs(const QString& path) {
    saveScenario(path, scenario_);
    source_ = path;
    markSaved();
}

OutsideChange Document::reconcileWith(const SavedScenario& file) {
    if (!file.scenario) {
        history_.resetClean();
        return file.problem.isEmpty() ? OutsideChange::Removed : OutsideChange::Unreadable;
    }
    if (file.scenario == scenario_) {
        if (isModified())
            markSaved();
        return OutsideChange::None;
    }
    if (file.scenario == saved_)
        return OutsideChange::None;
    if (saved_ == scenario_) {
        reload(*file.scenario);
        return OutsideChange::Reloaded;
    }
    history_.resetClean(); // no step of the history is what the file holds
    return OutsideChange::Conflict;
}

void Document::reload(Scenario inFile) {
    endGesture();
    edit(std::move(inFile), "Reload the file");
    markSaved();
}

} // namespace hotlab
