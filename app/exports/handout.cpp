#include "app/exports/handout.h"

#include "model/base/input_error.h"
#include "model/lesson/homework.h"
#include "model/lesson/steps.h"
#include "model/wording/vocabulary.h"
#include "views/plots/plot_picture.h"
#include "views/style/widgets.h"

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

QString headingOf(const FinishedPage& page) {
    return QString("<h3>%1. %2</h3>").arg(page.walk.index() + 1).arg(escaped(page.walk.page().title));
}

QString paragraph(const std::string& text, const char* style = "span") {
    return text.empty() ? QString() : QString("<p><%1>%2</%1></p>").arg(style, escaped(text));
}

bool hasPicture(const FinishedPage& page) {
    return page.walk.page().picture != pictures::none;
}

/// What a student reads before answering, with nothing of the run but what the text itself gives. Empty for a page
/// that asks nothing.
QString taskOf(const FinishedPage& page) {
    const LessonStep& step = page.walk.page();
    if (!asksSomething(step))
        return {};
    QString html = headingOf(page) + paragraph(Figures(page.moment.report).fill(step.text));
    if (step.question) {
        html += paragraph(step.question->text, "b") + "<ol type=\"A\">";
        for (const Answer& answer : step.question->answers)
            html += "<li>" + escaped(answer.text) + "</li>";
        html += "</ol>";
    }
    for (const Goal& goal : step.goals)
        html += paragraph("☐ " + goal.text);
    QStringList controls;
    for (const Field& field : controlsOf(step))
        controls.push_back(escaped(labelWithKey(field, page.moment.settings)));
    return step.goals.empty() ? html : html + "<p>You may change: " + controls.join("; ") + ".</p>";
}

/// The page's words and figures, to stand above its picture.
QString findingsOf(const FinishedPage& page) {
    const LessonStep& step = page.walk.page();
    const Figures figures(page.moment.report);
    QString html = headingOf(page) + paragraph(figures.fill(step.text));
    if (!asksSomething(step))
        html += paragraph(figures.fill(step.working), "i");
    if (!hasPicture(page))
        return html;
    QStringList said;
    for (const Tile& tile :
         figureTiles(tileFiguresOf(step), figures, page.evidence.baseline ? &*page.evidence.baseline : nullptr,
                     page.moment.settings))
        said.push_back(escaped(tile.label) + ": <b>" + escaped(tile.value) + "</b>" +
                       (tile.detail.empty() ? "" : " (" + escaped(tile.detail) + ")"));
    html += "<p>" + said.join(" &nbsp;·&nbsp; ") + ". " + escaped(page.walk.spanNote()) + "</p>";
    if (step.callout && !pointsIntoPicture(pictureOn(step, page.walk.scenario())))
        html += paragraph(step.callout->text, "b");
    return html;
}

/// Empty for a page that asks nothing, and in the students' copy.
QString answerOf(const FinishedPage& page) {
    const LessonStep& step = page.walk.page();
    if (page.walk.lesson()->isForStudents)
        return {};
    const Figures figures(page.moment.report);
    QString html;
    if (step.question) {
        html = paragraph(step.question->text) + "<ol type=\"A\">";
        for (const Answer& answer : step.question->answers)
            html += QString("<li><b>%1.</b> %2</li>")
                        .arg(answer.right ? "Right" : "Wrong", escaped(figures.fill(answer.why)));
        html += "</ol>";
    }
    for (const Assignment& value : step.solution) {
        const Field field = fieldAt(value.pointer);
        html += paragraph(labelWithKey(field, page.moment.settings) + ": " + field.setting->format(value.value));
    }
    if (step.question || !step.goals.empty())
        html += paragraph(figures.fill(step.working), "i");
    return html.isEmpty() ? html : headingOf(page) + html;
}

/// Puts blocks down the sheets, each whole on one.
class Sheets {
public:
    explicit Sheets(QPdfWriter& pdf) : pdf_(&pdf), painter_(&pdf) {
        painter_.setMode(QCPPainter::pmVectorized);
        painter_.setMode(QCPPainter::pmNonCosmetic);
        painter_.setRenderHint(QPainter::LosslessImageRendering);
    }

    /// The next block starts a new sheet, under this heading. A part with no blocks leaves no trace.
    void startPart(QString heading) { heading_ = std::move(heading); }

    /// `pictured` may be null.
    void add(const QString& html, const FinishedPage* pictured) {
        if (html.isEmpty())
            return;
        const QString heading = std::exchange(heading_, {});
        QTextDocument words;
        QFont font = fontOf(TextRole::Body);
        font.setPixelSize(10);
        words.setDefaultFont(font);
        words.setDefaultStyleSheet(
            "p, ol { margin-top: 3px; margin-bottom: 3px } h2 { font-size: 16px } h3 { font-size: 12px }");
        words.setHtml("<body style=\"color: black\">" + heading + html + "</body>");
        words.setTextWidth(pdf_->width());
        const double scale = static_cast<double>(pdf_->width()) / handoutPictureSize.width();
        const double height = words.size().height() + (pictured != nullptr ? scale * handoutPictureSize.height() : 0);
        if (y_ > 0 && (!heading.isEmpty() || y_ + height > pdf_->height())) {
            pdf_->newPage();
            y_ = 0;
        }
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
    QString heading_;
    double y_ = 0;
};

} // namespace

FinishedPage finishPage(LessonWalk walk, const std::vector<DrawingPtr>& known, const Checkpoint& checkpoint) {
    walk.answer(std::nullopt);
    const DrawingPtr drawing = finishedDrawingOf(walk.scenario(), known, checkpoint);
    Moment moment =
        momentOf(*drawing->run, {.timeS = walk.span().toS,
                                 .at = followedKeyOf(walk.page(), drawing->scenario().start).value_or(ListIndexes()),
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

/// Any page may answer an earlier page's question, in its words, its figures or its picture. So every question is asked
/// before any page is shown.
std::array<HandoutPart, 3> partsOfHandout(const std::vector<FinishedPage>& pages) {
    HandoutPart questions{"<h2>Questions: " + escaped(pages.front().walk.page().title) +
                          "</h2><p>Answer all of these before you read on.</p>"};
    HandoutPart findings{"<h2>What happens</h2>"};
    HandoutPart answers{"<h2>Answers</h2>"};
    for (const FinishedPage& page : pages) {
        const bool isDiagnosis = page.walk.page().diagnosis;
        questions.blocks.push_back({taskOf(page), isDiagnosis ? &page : nullptr});
        if (!isDiagnosis)
            findings.blocks.push_back({findingsOf(page), hasPicture(page) ? &page : nullptr});
        answers.blocks.push_back({answerOf(page), nullptr});
    }
    return {questions, findings, answers};
}

QByteArray handoutOf(const std::vector<FinishedPage>& pages) {
    return pdfWrittenBy(72, [&](QPdfWriter& pdf) {
        pdf.setTitle(qt(pages.front().walk.page().title));
        pdf.setPageSize(QPageSize(QPageSize::A4));
        pdf.setPageMargins(QMarginsF() + sheetMarginPt, QPageLayout::Point);
        Sheets sheets(pdf);
        for (const HandoutPart& part : partsOfHandout(pages)) {
            sheets.startPart(part.heading);
            for (const HandoutPart::Block& block : part.blocks)
                sheets.add(block.html, block.pictured);
        }
    });
}

} // namespace hotlab
