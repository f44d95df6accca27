#include "app/window/document.h"

#include "app/files/files.h"
#include "model/scenario/validation.h"
#include "views/style/widgets.h"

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

void Document::open(Scenario scenario, const QString& source) {
    scenario_ = std::move(scenario);
    source_ = source;
    history_.clear();
    history_.setUndoLimit(200); // each step holds two whole scenarios
    emit sourceChanged();
    emit changed();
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
    history_.setClean();
    emit sourceChanged();
}

} // namespace hotlab
