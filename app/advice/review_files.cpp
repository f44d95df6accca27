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

} // namespace

PreparedReview preparedReview(const Review& review, const QString& path, const Checkpoint& checkpoint) {
    PreparedReview prepared{path, {}, {}, tellingTimeS(review)};
    const QFileInfo file(path);
    const auto link = [&](const Design& design, const char* ending) {
        const QString name = file.completeBaseName() + ending;
        prepared.pictures.push_back({file.dir().filePath(name), drawingOf(design.run)});
        return QUrl::toPercentEncoding(name).toStdString();
    };
    const std::string before = link(review.before, review.after ? "-before.png" : "-run.png");
    prepared.page = reviewPage(review, before, review.after ? link(*review.after, "-after.png") : "", checkpoint);
    return prepared;
}

void saveReview(const PreparedReview& review) {
    saveFile(review.path, QByteArray::fromStdString(review.page));
    for (const PreparedReview::Picture& picture : review.pictures)
        saveFile(picture.path, runPicture(picture.drawing, review.timeS));
}

} // namespace hotlab
