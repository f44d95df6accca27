#include "app/advice/review_document.h"

#include "views/style/pictures.h"

#include <QAbstractTextDocumentLayout>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextList>
#include <QTextTable>
#include <QUrl>

namespace hotlab {
namespace {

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

} // namespace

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

} // namespace hotlab
