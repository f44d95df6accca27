#pragma once

#include "app/lessons/page_evidence.h"
#include "views/style/pictures.h"

#include <array>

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

struct HandoutPart {
    struct Block {
        QString html;                 // empty where a page adds nothing to this part
        const FinishedPage* pictured; // may be null
    };
    QString heading;
    std::vector<Block> blocks = {};
};

/// The questions and challenges; each page's words, figures and picture; the answers and solutions.
std::array<HandoutPart, 3> partsOfHandout(const std::vector<FinishedPage>& pages);

/// A PDF on A4, with each of those parts on sheets of its own.
QByteArray handoutOf(const std::vector<FinishedPage>& pages);

} // namespace hotlab
