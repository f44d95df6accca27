#include "app/window/lab.h"

#include "model/base/input_error.h"
#include "model/scenario/edits.h"
#include "model/scenario/profile.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

/// Figures that change faster than this cannot be read.
constexpr qint64 lookEveryMs = 200;

std::ptrdiff_t changesUpTo(const Scenario& scenario, double timeS) {
    return std::ranges::count_if(scenario.changes, [timeS](const Change& change) { return change.atS <= timeS; });
}

QString entryName(List list) {
    return std::array{"a family", "a hot key", "an index"}.at(static_cast<std::size_t>(list));
}

} // namespace

Lab::Lab() {
    sinceLook_.start();
    for (Document* document : {&document_, &copy_}) {
        histories_.addStack(document->history());
        connect(document, &Document::fileStateChanged, this, &Lab::fileStateChanged);
        connect(document, &Document::changed, this, [this, document] {
            if (document == shown_)
                runScenario();
        });
    }
    connect(&playback_, &Playback::moved, this, &Lab::followPlayhead);
    connect(&playback_, &Playback::stateChanged, this, [this] { runner_.look(focus()); });
    connect(&runner_, &Runner::failed, this, &Lab::refused);
    connectEdits();
    connectLooking();
}

void Lab::connectEdits() {
    connect(&intents_, &Intents::setValue, this, &Lab::setValue);
    connect(&intents_, &Intents::expectValue, this, [this](const Field& field, const Value& value) {
        if (field.existsIn(scenario().start))
            runner_.expect(editor()(field, value));
    });
    connect(&intents_, &Intents::refuse, this, &Lab::refused);
    connect(&intents_, &Intents::addEvent, this,
            [this](const Field& field) { edit(withEvent(scenario(), field, editTimeS()), qt(field.setting->label)); });
    connect(&intents_, &Intents::timeChange, this, [this](std::size_t change, double atS, double rampS) {
        edit(withChangeTimed(scenario(), change, atS, rampS), "Move a change");
    });
    connect(&intents_, &Intents::removeChange, this, [this](std::size_t change) {
        if (change < scenario().changes.size())
            edit(withoutChange(scenario(), change), "Delete a change");
    });
    connect(&intents_, &Intents::addEntry, this, &Lab::addEntry);
    connect(&intents_, &Intents::removeEntry, this, &Lab::removeEntry);
    connect(&intents_, &Intents::setEditMode, this, [this](EditMode mode) {
        if (std::exchange(editMode_, mode) != mode)
            emit editModeChanged();
    });
    connect(&intents_, &Intents::beginDrag, this, [this] {
        shown_->beginGesture();
        playback_.hold(true);
        runner_.setDragging(true);
    });
    connect(&intents_, &Intents::endDrag, this, [this] {
        document_.endGesture(); // the other one may have been shown when the drag began
        copy_.endGesture();
        playback_.hold(false);
        runner_.setDragging(false);
    });
}

void Lab::connectLooking() {
    connect(&intents_, &Intents::chooseEngine, this, [this](EngineChoice chosen) {
        if (std::exchange(intents_.engine, chosen) != chosen)
            runner_.run(scenario(), focus(), chosen);
    });
    connect(&intents_, &Intents::seek, &playback_, &Playback::seek);
    connect(&intents_, &Intents::pauseAt, this, [this](double timeS) {
        playback_.setPlaying(false);
        playback_.seek(timeS);
    });
    connect(&intents_, &Intents::setSpeed, &playback_, &Playback::setSpeed);
    connect(&intents_, &Intents::togglePlaying, this, [this] { playback_.setPlaying(!playback_.isPlaying()); });
    connect(&intents_, &Intents::follow, this, &Lab::follow);
    connect(&intents_, &Intents::pickShard, this, [this](int shard) {
        shard_ = shard_ == shard ? std::nullopt : std::optional(shard);
        runner_.look(focus());
    });
}

void Lab::open(Scenario scenario, const QString& source) {
    shard_.reset();
    followed_ = mostSpikingKey(scenario.start);
    playback_.seek(0);
    switchTo(&document_);
    document_.open(std::move(scenario), source);
    runner()->skipPause();
    playback_.setPlaying(true);
    emit opened();
}

void Lab::openCopy(Scenario scenario, const QString& name, std::optional<PageSpan> page) {
    switchTo(&copy_);
    page_ = page;
    copy_.open(std::move(scenario), name);
    runner()->skipPause();
}

void Lab::closeCopy() {
    switchTo(&document_);
    emit fileStateChanged();
    runScenario();
}

void Lab::switchTo(Document* document) {
    shown_ = document;
    page_.reset();
    fixedEditTimeS_.reset();
    playback_.endLoop();
    histories_.setActiveStack(document->history());
    if (!showsCopy())
        copy_.open({}, {});
}

void Lab::runScenario() {
    followed_ = clamped(followed_, scenario().start);
    playback_.setDuration(scenario().start.durationS);
    runner_.run(scenario(), focus(), engine());
    changesPassed_ = changesUpTo(scenario(), playback_.timeS());
    emit controlsChanged();
    emit scenarioChanged();
}

void Lab::edit(Scenario edited, const QString& what) {
    try {
        shown_->edit(std::move(edited), what);
    } catch (const InputError& error) {
        emit controlsChanged(); // puts the control back
        emit refused(qt(error.what()));
    }
}

void Lab::setValue(const Field& field, const Value& value) {
    if (!field.existsIn(scenario().start))
        return;
    edit(editor()(field, value), qt(field.setting->label));
}

Lab::Editor Lab::editor() const {
    const bool wholeRun = editMode_ == EditMode::WholeRun;
    return [edited = wholeRun ? editedForWholeRun : editedFromNowOn, scenario = scenario(),
            timeS = wholeRun ? controlsTimeS() : editTimeS()](const Field& field, const Value& value) {
        return edited(scenario, field, value, timeS);
    };
}

/// A round time, but never before a change that the playhead has passed, which would then override the new one.
double Lab::editTimeS() const {
    double timeS = roundedTime(playback_.timeS(), scenario().start.durationS);
    for (const Change& change : scenario().changes)
        if (change.atS <= playback_.timeS())
            timeS = std::max(timeS, change.atS);
    return timeS;
}

void Lab::addEntry(List list) {
    const std::size_t added = sizeOf(scenario().start, list, followed_);
    edit(withNewEntry(scenario(), list, followed_), "Add " + entryName(list));
    if (sizeOf(scenario().start, list, followed_) > added)
        follow(withEntry(followed_, list, added));
}

void Lab::removeEntry(List list) {
    if (sizeOf(scenario().start, list, followed_) > 0)
        edit(withoutEntry(scenario(), list, followed_), "Remove " + entryName(list));
}

void Lab::follow(ListIndexes at) {
    followed_ = clamped(at, scenario().start);
    runner_.look(focus());
    emit controlsChanged();
}

void Lab::followPlayhead(bool byItself) {
    const std::ptrdiff_t passed = changesUpTo(scenario(), playback_.timeS());
    if (byItself && !sinceLook_.hasExpired(lookEveryMs))
        return;
    sinceLook_.start();
    runner_.look(focus());
    if (std::exchange(changesPassed_, passed) != passed)
        emit controlsChanged();
}

} // namespace hotlab
