#include "app/exports/handout.h"

#include "model/base/input_error.h"
#include "model/lesson/steps.h"
#include "model/wording/vocabulary.h"
#include "views/plots/plot_picture.h"
#include "views/style/widgets.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QTextDocument>
#include <qcustomplot.h>

namespace hotlab {
namespace {

constexpr QSize handoutPictureSize(800, 370);
constexpr int sheetMarginPt = 40;

QString escaped(const std::string& text) {
    return unbroken(qt(text)).toHtmlEscaped().replace('\n', "<br>");
}

/// A diagnosis shows only its symptoms.
void paintPage(const FinishedPage& page, QSize size, QCPPainter& painter) {
    Intents unheard;
    if (page.walk.page().diagnosis) {
        const std::unique_ptr<Picture> plots(newPicture({qt(pictures::plots)}, &unheard));
        paintPicture(*plots, size, symptomsOf(*page.drawing), page.moment, painter);
        return;
    }
    const std::unique_ptr<Picture> picture(newPicture(pictureOn(page.walk.page(), page.walk.scenario()), &unheard));
    picture->showBackdrop(page.evidence.backdrop);
    paintPicture(*picture, size, page.drawing, page.moment, painter);
}

QString headingOf(const FinishedPage& page, int level) {
    return QString("<h%1>%2. %3</h%1>").arg(level).arg(page.walk.index() + 1).arg(escaped(page.walk.page().title));
}

QString figuresOf(const FinishedPage& page, const Figures& figures) {
    const LessonStep& step = page.walk.page();
    QStringList said;
    for (const Tile& tile :
         figureTiles(tileFiguresOf(step), figures, page.evidence.earlier ? &*page.evidence.earlier : nullptr,
                     page.moment.settings))
        said.push_back(escaped(tile.label) + ": <b>" + escaped(tile.value) + "</b>" +
                       (tile.detail.empty() ? "" : " (" + escaped(tile.detail) + ")"));
    QString html = step.working.empty() ? "" : "<p><i>" + escaped(figures.fill(step.working)) + "</i></p>";
    html += "<p>" + said.join(" &nbsp;·&nbsp; ") + "</p>";
    if (step.callout && !pointsIntoPicture(pictureOn(step, page.walk.scenario())))
        html += "<p><b>" + escaped(step.callout->text) + "</b></p>";
    return html;
}

/// What a student reads before answering.
QString wordsOf(const FinishedPage& page) {
    const LessonStep& step = page.walk.page();
    const Figures figures(page.moment.report);
    QString html = headingOf(page, page.walk.index() == 0 ? 2 : 3) + "<p>" + escaped(figures.fill(step.text)) + "</p>";
    if (step.question) {
        html += "<p><b>" + escaped(step.question->text) + "</b></p><ol type=\"A\">";
        for (const Answer& answer : step.question->answers)
            html += "<li>" + escaped(answer.text) + "</li>";
        return html + "</ol>";
    }
    for (const Goal& goal : step.goals)
        html += "<p>☐ " + escaped(goal.text) + "</p>";
    return step.picture == pictures::none ? html : html + figuresOf(page, figures);
}

/// Empty for a page that asks nothing.
QString answerOf(const FinishedPage& page) {
    const LessonStep& step = page.walk.page();
    const Figures figures(page.moment.report);
    QString html;
    if (step.question) {
        html = "<ol type=\"A\">";
        for (const Answer& answer : step.question->answers)
            html += QString("<li><b>%1.</b> %2</li>")
                        .arg(answer.right ? "Right" : "Wrong", escaped(figures.fill(answer.why)));
        html += "</ol>" + figuresOf(page, figures);
    }
    for (const Assignment& value : step.solution) {
        const Field field = fieldAt(value.pointer);
        html += "<p>" + escaped(labelWithKey(field, page.moment.settings) + ": " + field.setting->format(value.value)) +
                "</p>";
    }
    return html.isEmpty() ? html : headingOf(page, 3) + html;
}

/// Puts blocks down the sheets, each whole on one.
class Sheets {
public:
    explicit Sheets(QPdfWriter& pdf) : pdf_(&pdf), painter_(&pdf) {
        painter_.setMode(QCPPainter::pmVectorized);
        painter_.setMode(QCPPainter::pmNonCosmetic);
        painter_.setRenderHint(QPainter::LosslessImageRendering);
    }

    void newSheet() {
        pdf_->newPage();
        y_ = 0;
    }

    /// `pictured` may be null.
    void add(const QString& html, const FinishedPage* pictured) {
        QTextDocument words;
        QFont font = fontOf(TextRole::Body);
        font.setPixelSize(10);
        words.setDefaultFont(font);
        words.setDefaultStyleSheet(
            "p, ol { margin-top: 3px; margin-bottom: 3px } h2 { font-size: 16px } h3 { font-size: 12px }");
        words.setHtml("<body style=\"color: black\">" + html + "</body>");
        words.setTextWidth(pdf_->width());
        const double scale = static_cast<double>(pdf_->width()) / handoutPictureSize.width();
        const double height = words.size().height() + (pictured != nullptr ? scale * handoutPictureSize.height() : 0);
        if (y_ > 0 && y_ + height > pdf_->height())
            newSheet();
        painter_.save();
        painter_.translate(0, y_);
        words.drawContents(&painter_);
        if (pictured != nullptr) {
            painter_.translate(0, words.size().height());
            painter_.scale(scale, scale);
            painter_.fillRect(QRect({}, handoutPictureSize), theme().card);
            paintPage(*pictured, handoutPictureSize, painter_);
        }
        painter_.restore();
        y_ += height + 12;
    }

private:
    QPdfWriter* pdf_;
    QCPPainter painter_;
    double y_ = 0;
};

} // namespace

FinishedPage finishPage(LessonWalk walk, const std::vector<DrawingPtr>& known, const Checkpoint& checkpoint) {
    walk.answer(std::nullopt);
    const DrawingPtr drawing = finishedDrawingOf(walk.scenario(), known, checkpoint);
    Moment moment =
        momentOf(*drawing->run, {.timeS = walk.span().toS,
                                 .at = followedKeyOf(walk.page(), drawing->scenario().start).value_or(Subscripts()),
                                 .page = walk.pageSpan()});
    PageEvidence evidence = evidenceFor(walk, known, checkpoint);
    return {std::move(walk), drawing, std::move(moment), std::move(evidence)};
}

std::vector<FinishedPage> finishPages(const SharedLesson& lesson, const Checkpoint& checkpoint) {
    LessonWalk walk(lesson);
    const auto count = static_cast<double>(walk.pages().size());
    std::vector<FinishedPage> pages;
    std::vector<DrawingPtr> known;
    for (std::size_t index = 0; index < walk.pages().size(); ++index) {
        walk.goTo(index);
        pages.push_back(finishPage(walk, known, Checkpoint([&](double share) {
                                       checkpoint.pass((static_cast<double>(index) + share) / count);
                                   })));
        known.push_back(pages.back().drawing);
    }
    return pages;
}

QByteArray pagePicture(const FinishedPage& page, PictureFormat format, QSize size) {
    if (page.walk.page().picture == pictures::none)
        throw InputError("this page of the lesson has no picture");
    return pictureOf(format, size, [&](QCPPainter& painter) { paintPage(page, size, painter); });
}

QByteArray handoutOf(const std::vector<FinishedPage>& pages) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    {
        QPdfWriter pdf(&file);
        pdf.setCreator("Hotlab");
        pdf.setTitle(qt(pages.front().walk.page().title));
        pdf.setResolution(72);
        pdf.setPageSize(QPageSize(QPageSize::A4));
        pdf.setPageMargins(QMarginsF() + sheetMarginPt, QPageLayout::Point);
        Sheets sheets(pdf);
        // A question's picture would give its answer away, so it stands with the answer.
        for (const FinishedPage& page : pages) {
            const LessonStep& step = page.walk.page();
            sheets.add(wordsOf(page),
                       step.picture != pictures::none && (!step.question || step.diagnosis) ? &page : nullptr);
        }
        QString heading = "<h2>Answers</h2>";
        for (const FinishedPage& page : pages)
            if (const QString answer = answerOf(page); !answer.isEmpty()) {
                if (!heading.isEmpty())
                    sheets.newSheet();
                const LessonStep& step = page.walk.page();
                sheets.add(std::exchange(heading, {}) + answer,
                           step.question && !step.diagnosis && step.picture != pictures::none ? &page : nullptr);
            }
    }
    return file.data();
}

} // namespace hotlab
