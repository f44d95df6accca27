#include "app/advice/review_files.h"

#include "app/files/files.h"
#include "model/base/input_error.h"
#include "model/review/review_page.h"
#include "views/plots/plot_picture.h"
#include "views/style/pictures.h"

#include <QAbstractTextDocumentLayout>
#include <QDir>
#include <QImage>
#include <QMap>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextList>
#include <QTextTable>
#include <QUrl>
#include <algorithm>

namespace hotlab {
namespace {

/// The plot that shows the harm: as a rule the one after the heatmap.
QString symptomPlotOf(const PlottedRuns& runs, VerdictKind trouble) {
    const std::vector<PlotName> names = plotNamesOf(runs);
    const QString own = trouble == VerdictKind::TooLarge ? "size" : (trouble == VerdictKind::WritesLost ? "lost" : "");
    return std::ranges::count(names, own, &PlotName::id) > 0 ? own : names.at(1).id;
}

/// The heatmap of the whole run. Under it are the heatmap and the harm of each incident, or else the harm of the whole
/// run.
QImage runPicture(const DrawingPtr& drawing, const PreparedReview& review) {
    struct Strip {
        QString id;
        std::optional<Span> shown;
        int height;
    };
    constexpr int width = 900;
    constexpr int heatHeight = 230;
    constexpr int harmHeight = 160;
    const QString heat = plotNamesOf({drawing}).front().id;
    const QString harm = symptomPlotOf({drawing}, review.trouble);
    std::vector<Strip> strips{{heat, {}, heatHeight}};
    if (review.closeUps.empty())
        strips.push_back({harm, {}, harmHeight});
    for (const Span shown : review.closeUps)
        strips.insert(strips.end(), {{heat, shown, heatHeight}, {harm, shown, harmHeight}});

    std::vector<QImage> images;
    QSize size(0, 0);
    for (const Strip& strip : strips) {
        const QSize points(width, strip.height);
        images.push_back(imageOf(points, [&](QCPPainter& painter) {
            paintPlot({.drawing = drawing, .shown = strip.shown}, strip.id, points, painter);
        }));
        size = {images.back().width(), size.height() + images.back().height()};
    }
    QImage picture(size, QImage::Format_RGB32);
    QPainter painter(&picture);
    for (const QImage& image : images) {
        painter.drawImage(0, 0, image);
        painter.translate(0, image.height());
    }
    painter.end();
    return picture;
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

/// A Markdown page with its pictures, by the names under which it links them.
struct IllustratedPage {
    QString markdown;
    QMap<QString, QImage> pictures;
};

constexpr int documentDpi = 96;

void styleTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderBrush(QColor(0xc8, 0xcc, 0xd2));
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(4);
    format.setTopMargin(6);
    format.setBottomMargin(10);
    format.setHeaderRowCount(1);
    table.setFormat(format);
}

/// It has no name if the block does not start with a picture.
QTextImageFormat pictureIn(const QTextBlock& block) {
    return block.length() > 1 ? block.begin().fragment().charFormat().toImageFormat() : QTextImageFormat();
}

void styleBlock(const QTextBlock& block, double pictureWidth, const QMap<QString, QImage>& pictures) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(16);
        format.setBottomMargin(6);
    }
    // A heading stays with its picture. The first starts a page, and so does any that is too tall to share one.
    if (const QString next = pictureIn(block.next()).name(); format.headingLevel() > 0 && pictures.contains(next) &&
                                                             (!pictures.contains(pictureIn(block.previous()).name()) ||
                                                              3 * pictures[next].height() > 2 * pictures[next].width()))
        format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
    // A task's box becomes a character, which every browser, mail reader and printer can show.
    if (const QTextBlockFormat::MarkerType box = format.marker(); box != QTextBlockFormat::MarkerType::NoMarker) {
        format.setMarker(QTextBlockFormat::MarkerType::NoMarker);
        format.setObjectIndex(-1);
        if (QTextList* list = block.textList()) { // Qt also leaves a box on text that comes after a list of tasks
            cursor.insertText(box == QTextBlockFormat::MarkerType::Checked ? "☑ " : "☐ ", QTextCharFormat());
            list->remove(block);
        }
    }
    cursor.setBlockFormat(format);

    QTextImageFormat image = pictureIn(block);
    if (!pictures.contains(image.name()))
        return;
    const QSize size = pictures[image.name()].size();
    image.setWidth(pictureWidth);
    image.setHeight(pictureWidth * size.height() / size.width());
    cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
    cursor.setCharFormat(image);
}

void fillDocument(QTextDocument& document, const IllustratedPage& page, int pointSize, double pictureWidth) {
    QFont font = document.defaultFont();
    font.setPointSize(pointSize);
    document.setDefaultFont(font);
    document.setMarkdown(page.markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                            QTextDocument::MarkdownNoHTML);
    for (const QString& name : page.pictures.keys())
        document.addResource(QTextDocument::ImageResource, QUrl(name), page.pictures[name]);
    for (QTextFrame* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        if (block.length() > 1)
            styleBlock(block, pictureWidth, page.pictures);
}

/// One file, with the pictures inside it.
QByteArray htmlOf(const IllustratedPage& page) {
    constexpr int widthPx = 900;
    QTextDocument document;
    fillDocument(document, page, 11, widthPx);
    // Qt writes the title as it is.
    document.setMetaInformation(QTextDocument::DocumentTitle, document.firstBlock().text().toHtmlEscaped());
    QString html = document.toHtml();
    html.replace("</head>",
                 QString("<style>body { max-width: %1px; margin: 2em auto; padding: 0 1em; line-height: 1.4; } "
                         "img { max-width: 100%; height: auto; } td { overflow-wrap: anywhere; }</style></head>")
                     .arg(widthPx));
    // Users' text cannot match, since its brackets and quotes are escaped.
    for (const QString& name : page.pictures.keys())
        html.replace("<img src=\"" + name + '"',
                     "<img src=\"data:image/png;base64," + pngOf(page.pictures[name]).toBase64() + '"');
    return html.toUtf8();
}

QByteArray pdfOf(const IllustratedPage& page) {
    return pdfWrittenBy(documentDpi, [&](QPdfWriter& pdf) {
        pdf.setPageSize(QPageSize(QPageSize::A4));
        pdf.setPageMargins({16, 16, 16, 16}, QPageLayout::Millimeter);
        QTextDocument document;
        document.documentLayout()->setPaintDevice(&pdf);
        fillDocument(document, page, 9, pdf.width() - 2 * document.documentMargin());
        pdf.setTitle(document.firstBlock().text());
        document.setPageSize(QSizeF(pdf.width(), pdf.height()));
        document.print(&pdf);
    });
}

} // namespace

ReviewFormat reviewFormatOf(const QString& path) {
    const qsizetype index = QStringList{"md", "html", "pdf"}.indexOf(QFileInfo(path).suffix().toLower());
    if (index < 0)
        throw InputError(path.toStdString(), "a report's name must end in .html, .pdf or .md");
    return static_cast<ReviewFormat>(index);
}

PreparedReview preparedReview(const Review& review, const QString& path, const Checkpoint& checkpoint) {
    PreparedReview prepared{path, {}, {}, review.closeUps, review.before.report.verdict.kind};
    const bool isOneFile = reviewFormatOf(path) != ReviewFormat::Markdown;
    const QFileInfo file(path);
    const QStringList linkedEarlier = isOneFile ? QStringList() : picturesLinkedBy(path);
    std::string earlierPictures;
    const auto link = [&](const QString& part, const Design* design) {
        const QString name = (isOneFile ? "" : file.completeBaseName() + "-") + part + ".png";
        const QString picture = isOneFile ? "" : file.dir().filePath(name);
        const QString url = QUrl::toPercentEncoding(name);
        const bool exists = !isOneFile && QFile::exists(picture);
        if (design != nullptr) {
            auto drawing = std::make_shared<Drawing>();
            drawing->run = design->pictured;
            drawing->series = design->series;
            prepared.pictures.push_back({url, drawing, picture});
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
    IllustratedPage page{QString::fromStdString(review.page), {}};
    for (const PreparedReview::Picture& picture : review.pictures)
        page.pictures[picture.name] = runPicture(picture.drawing, review);
    const ReviewFormat format = reviewFormatOf(review.path);
    if (format != ReviewFormat::Markdown) {
        saveFile(review.path, format == ReviewFormat::Html ? htmlOf(page) : pdfOf(page));
        return;
    }
    std::vector<std::pair<QString, QByteArray>> files;
    files.reserve(review.pictures.size() + 1);
    files.emplace_back(review.path, QByteArray::fromStdString(review.page));
    for (const PreparedReview::Picture& picture : review.pictures)
        files.emplace_back(picture.path, pngOf(page.pictures[picture.name]));
    saveFiles(files);
}

} // namespace hotlab
