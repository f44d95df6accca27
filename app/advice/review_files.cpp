#include "app/advice/review_files.h"

#include "app/files/files.h"
#include "model/review/review_page.h"
#include "views/panels/transport.h"
#include "views/plots/plots_card.h"
#include "views/run_view.h"
#include "views/style/pictures.h"
#include "views/style/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace hotlab {
namespace {

QByteArray runPicture(const DrawingPtr& drawing, double timeS) {
    Intents unheard;
    QWidget page;
    page.setAttribute(Qt::WA_DontShowOnScreen);
    page.setStyleSheet(styleSheetOf(theme()));
    setLook(&page, "page");
    auto* view = new RunView(&unheard);
    (new QVBoxLayout(&page))->addWidget(view);
    view->transport()->hide();
    page.setFixedSize(1200, 740);
    page.show();
    view->showDrawing(drawing);
    view->showMoment(momentOf(*drawing->run, {timeS}));
    view->showPlayhead(timeS);
    // Layouts, then the plots' queued replots.
    for (int pass = 0; pass < 3; ++pass)
        QApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    return pngOf(page);
}

/// What the file at this path links as a report's pictures. The words are matched too, since a page of the user's own
/// may link a picture of the same name.
QStringList picturesLinkedBy(const QString& path) {
    constexpr qint64 longestPageBytes = 64'000'000;
    static const QRegularExpression link(R"((?:!\[The run[^\]\n]*\]\(|\[Earlier picture[^\]\n]*\]: )([^\s)]+))");
    QFile page(path);
    QStringList links;
    if (QFileInfo(path).isFile() && page.open(QIODevice::ReadOnly))
        for (const QRegularExpressionMatch& match : link.globalMatch(QString(page.read(longestPageBytes))))
            links.push_back(match.captured(1));
    return links;
}

} // namespace

PreparedReview preparedReview(const Review& review, const QString& path, const Checkpoint& checkpoint) {
    PreparedReview prepared{path, {}, {}, tellingTimeS(review)};
    const QFileInfo file(path);
    const QStringList linkedEarlier = picturesLinkedBy(path);
    std::string earlierPictures;
    const auto link = [&](const QString& part, const Design* design) {
        const QString name = file.completeBaseName() + "-" + part + ".png";
        const QString picture = file.dir().filePath(name);
        const QString url = QUrl::toPercentEncoding(name);
        const bool exists = QFile::exists(picture);
        if (design) {
            prepared.pictures.push_back({picture, drawingOf(design->run)});
            if (exists && !linkedEarlier.contains(url))
                prepared.filesInTheWay.push_back(picture);
        } else if (exists && linkedEarlier.contains(url)) {
            // A link definition is not shown. It lets a later report replace this picture, which is no user's.
            earlierPictures += ("\n[Earlier picture, " + part + "]: " + url + "\n").toStdString();
        }
        return url.toStdString();
    };
    const std::string before = link("before", review.after ? &review.before : nullptr);
    const std::string after = link("after", review.after ? &*review.after : nullptr);
    const std::string only = link("run", review.after ? nullptr : &review.before);
    prepared.page = reviewPage(review, review.after ? before : only, after, checkpoint) + earlierPictures;
    return prepared;
}

void saveReview(const PreparedReview& review) {
    saveFile(review.path, QByteArray::fromStdString(review.page));
    for (const PreparedReview::Picture& picture : review.pictures)
        saveFile(picture.path, runPicture(picture.drawing, review.timeS));
}

} // namespace hotlab
