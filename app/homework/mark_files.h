#pragma once

#include "model/lesson/marking.h"

#include <QStringList>
#include <span>

// What `hotlab mark` and the window share.
namespace hotlab {

/// Marks these files against the teacher's lessons and the presets. Throws as marksOf does.
std::vector<Mark> markFiles(const QStringList& paths, const std::vector<SharedLesson>& lessons,
                            const Checkpoint& checkpoint);

/// The marks of each file in turn.
std::vector<std::span<const Mark>> marksByFile(const std::vector<Mark>& marks);

/// "2 of 3 passed, 1 not marked". A page that is not marked still counts among all, or it would raise the score.
std::string totalOf(std::span<const Mark> marks);

/// "pass", "fail" or "not marked".
std::string_view resultOf(const Mark& mark);

QByteArray marksCsv(const std::vector<Mark>& marks);

} // namespace hotlab
