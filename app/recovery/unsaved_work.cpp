#include "app/recovery/unsaved_work.h"

#include "app/window/lab.h"
#include "model/file/scenario_file.h"

namespace hotlab {

UnsavedWork unsavedWorkIn(const Document& document) {
    return {document.source(), document.scenario(), document.saved(), document.lessonDraft()};
}

void reopen(const UnsavedWork& work, Lab* lab) {
    lab->open(work.scenario, work.source);

    lab->document()->markUnsaved(work.saved);
    lab->document()->setLessonDraft(work.lessonDraft);
    if (!work.lessonDraft.isEmpty())
        emit lab->lessonDraftRecovered();
}

QJsonObject unsavedWorkToJson(const UnsavedWork& work) {
    QJsonObject fields{{"source", work.source}, {"scenario", QString::fromStdString(writeScenario(work.scenario))}};
    if (work.saved)
        fields["saved"] = QString::fromStdString(writeScenario(*work.saved));
    if (!work.lessonDraft.isEmpty())
        fields["lesson_draft"] = work.lessonDraft;
    return fields;
}

UnsavedWork unsavedWorkFromJson(const QJsonObject& fields) {
    const auto scenarioAt = [&](const char* name) { return readScenario(fields[name].toString().toStdString()); };
    return {fields["source"].toString(), scenarioAt("scenario"),
            fields.contains("saved") ? std::optional(scenarioAt("saved")) : std::nullopt,
            fields["lesson_draft"].toObject()};
}

} // namespace hotlab
