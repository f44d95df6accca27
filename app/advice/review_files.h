#pragma once

#include "model/review/review.h"
#include "views/drawing.h"

#include <QStringList>

namespace hotlab {

/// A review with all the slow work done, which any thread may do.
struct PreparedReview {
    struct Picture {
        QString path;
        DrawingPtr drawing;
    };
    QString path;
    std::string page;
    std::vector<Picture> pictures;
    double timeS = 0;
    /// Files that the pictures would replace, and that no earlier report at this path links.
    QStringList filesInTheWay = {};
};

/// The pictures of NAME.md are NAME-before.png and NAME-after.png, or NAME-run.png where there is only one.
PreparedReview preparedReview(const Review& review, const QString& path, const Checkpoint& checkpoint = {});

/// Draws the pictures, which only the window's thread may, and writes the files. Throws std::runtime_error.
void saveReview(const PreparedReview& review);

} // namespace hotlab
