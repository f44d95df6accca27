#pragma once

#include "model/review/review.h"
#include "views/drawing.h"

#include <QStringList>

namespace hotlab {

enum class ReviewFormat : std::uint8_t { Markdown, Html, Pdf };

/// By the path's ending. Throws InputError for any other.
ReviewFormat reviewFormatOf(const QString& path);

/// A review with all the slow work done, which any thread may do.
struct PreparedReview {
    struct Picture {
        QString name; // as the page links it
        DrawingPtr drawing;
        QString path = {}; // where it is a file of its own
    };
    QString path;
    std::string page;
    std::vector<Picture> pictures;
    std::vector<Span> closeUps;
    VerdictKind trouble = VerdictKind::Healthy; // before the change
    /// Files that the pictures would replace, and that no earlier report at this path links.
    QStringList filesInTheWay = {};
};

/// HTML and PDF hold their pictures. Those of NAME.md are NAME-before.png and NAME-after.png, or NAME-run.png where
/// there is only one.
PreparedReview preparedReview(const Review& review, const QString& path, const Checkpoint& checkpoint = {});

/// Draws the pictures, which only the window's thread may, and writes all the files or none. Throws std::runtime_error.
void saveReview(const PreparedReview& review);

} // namespace hotlab
