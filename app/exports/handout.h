#pragma once

#include "app/lessons/page_evidence.h"
#include "views/style/pictures.h"

namespace hotlab {

/// A page of a lesson with its runs done, so that it can be drawn at once.
struct FinishedPage {
    LessonWalk walk;
    DrawingPtr drawing;
    Moment moment;
    PageEvidence evidence;
};

/// These two may take seconds, and touch no widget.
FinishedPage finishPage(LessonWalk walk, const std::vector<DrawingPtr>& known, const Checkpoint& checkpoint);
std::vector<FinishedPage> finishPages(const SharedLesson& lesson, const Checkpoint& checkpoint);

/// The page's picture alone, with its ghost and its callout. Throws InputError if it has none.
QByteArray pagePicture(const FinishedPage& page, PictureFormat format, QSize size);

/// A PDF on A4: each page's words, figures and picture. The answers and solutions stand together at the end.
QByteArray handoutOf(const std::vector<FinishedPage>& pages);

} // namespace hotlab
