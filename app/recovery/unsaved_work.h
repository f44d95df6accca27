#pragma once

#include "model/scenario/scenario.h"

#include <QJsonObject>
#include <optional>

namespace hotlab {

class Document;
class Lab;

/// A document with unsaved edits, as a recovery copy holds it.
struct UnsavedWork {
    QString source;
    Scenario scenario;
    std::optional<Scenario> saved; // what the source held, by which a later change to the file is noticed
    QJsonObject lessonDraft;
};

UnsavedWork unsavedWorkIn(const Document& document);

/// Makes it the lab's document, with the lesson editor as it was.
void reopen(const UnsavedWork& work, Lab* lab);

QJsonObject unsavedWorkToJson(const UnsavedWork& work);
/// Throws InputError.
UnsavedWork unsavedWorkFromJson(const QJsonObject& fields);

} // namespace hotlab
