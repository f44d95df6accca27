#include "app/web/tab_state.h"

#include "app/lessons/lesson_controller.h"
#include "app/recovery/unsaved_work.h"
#include "app/web/page.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "views/style/widgets.h"

#include <QAction>
#include <QJsonDocument>

namespace hotlab {

TabState::TabState(MainWindow* window) : QObject(window), window_(window) {
    const auto keepSoon = [this] { pause_.start(); };
    Lab* lab = window->lab();
    connect(lab, &Lab::scenarioChanged, this, keepSoon);
    connect(lab, &Lab::fileStateChanged, this, keepSoon);
    connect(lab->document(), &Document::lessonDraftChanged, this, keepSoon);
    connect(window->lessons(), &LessonController::moved, this, keepSoon);
    // The answer is whether closing the tab would lose anything. What is tried in homework is kept with the answers.
    answerPage("leaving", [this, lab](const QJsonValue& /*nothing*/) {
        ValueField::enterTypedText();
        window_->lessons()->keepAttemptNow();
        if (pause_.isActive())
            keep();
        return lab->document()->hasUnsavedWork();
    });
}

void TabState::keep() {
    pause_.stop();
    Lab* lab = window_->lab();
    bool isKept = false;
    try {
        QJsonObject state{{"document", unsavedWorkToJson(unsavedWorkIn(*lab->document()))},
                          {"is_edited", lab->document()->hasUnsavedWork()},
                          {"is_presenting", window_->lessons()->isPresenting()}};
        if (lab->showsCopy())
            state["copy"] = unsavedWorkToJson(unsavedWorkIn(*lab->copy()));
        if (const LessonWalk* walk = window_->lessons()->walk()) {
            QJsonObject answers;
            for (const auto& [page, choice] : walk->answers())
                answers[QString::number(page)] = choice ? QJsonValue(static_cast<int>(*choice)) : QJsonValue();
            state["lesson"] = QJsonObject{{"page", static_cast<int>(walk->index())}, {"answers", answers}};
        }
        // A tab has about 5 MB for this, and a scenario may have 8.
        const QString packed = qCompress(QJsonDocument(state).toJson(QJsonDocument::Compact), 1).toBase64();
        isKept = callPage("keepTabState", {{"state", packed}}).toBool();
    } catch (const std::exception&) {
        callPage("keepTabState", {{"state", ""}});
    }
    if (!std::exchange(isFailing_, !isKept) && !isKept)
        emit lab->noted(
            "The browser has no room to keep this scenario, so a reload would lose your edits. Save often.");
}

bool TabState::restore() {
    const QByteArray packed = QByteArray::fromBase64(callPage("tabState").toString().toLatin1());
    if (packed.isEmpty())
        return false;
    const QJsonObject state = QJsonDocument::fromJson(qUncompress(packed)).object();
    return attempt(window_, "What this tab had before could not be opened again.", [&] {
        const UnsavedWork work = unsavedWorkFromJson(state["document"].toObject());
        if (state["is_edited"].toBool())
            reopen(work, window_->lab());
        else
            window_->lab()->open(work.scenario, work.source);
        if (state.contains("copy"))
            resumeCopy(state);
        else if (window_->lessons()->walk() != nullptr) // homework starts by itself
            window_->findChild<QAction*>("lesson")->trigger();
    });
}

void TabState::resumeCopy(const QJsonObject& state) {
    const UnsavedWork copy = unsavedWorkFromJson(state["copy"].toObject());
    LessonController* lessons = window_->lessons();
    if (state.contains("lesson") && copy.scenario.lesson) {
        LessonWalk walk(copy.scenario.lesson);
        const QJsonObject answers = state["lesson"]["answers"].toObject();
        for (const QString& page : answers.keys()) {
            walk.goTo(page.toUInt());
            walk.answer(answers[page].isNull() ? std::nullopt : std::optional<std::size_t>(answers[page].toInt()));
        }
        walk.goTo(state["lesson"]["page"].toInt());
        lessons->resume(walk, copy.source);
    }
    if (state["is_presenting"].toBool())
        lessons->togglePresenting();
    window_->lab()->copy()->edit(copy.scenario, "Edits from before the reload");
}

} // namespace hotlab
