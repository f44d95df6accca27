#pragma once

#include "app/exports/handout.h"

namespace hotlab {

/// A picture of a page as it will be presented, taken of the same widgets. Its accessible description has the page's
/// words.
class PagePreview : public QWidget {
public:
    PagePreview();

    /// `asked` is the page before its question is answered, and is shown in the finished page's place if it is given.
    void showPage(const FinishedPage& page, const LessonWalk* asked);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage picture_;
};

} // namespace hotlab
