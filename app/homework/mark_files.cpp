#include "app/homework/mark_files.h"

#include "app/files/csv.h"
#include "app/files/files.h"
#include "model/base/input_error.h"

#include <QFileInfo>
#include <QVariant>
#include <fmt/format.h>

namespace hotlab {

std::vector<Mark> markFiles(const QStringList& paths, const std::vector<SharedLesson>& lessons,
                            const Checkpoint& checkpoint) {
    AnswerKey key{lessons, {}};
    for (const QString& name : presetNames())
        key.presets.emplace_back(name.toStdString(), loadPreset(name).lesson);
    std::vector<Submission> submissions;
    QStringList distinct = paths;
    distinct.removeDuplicates();
    for (const QString& path : distinct) {
        checkpoint.pass(0);
        Submission& submission = submissions.emplace_back(Submission{path.toStdString()});
        try {
            submission.handIn = readHandIn(textOfFile(path, "hand-in").toStdString());
        } catch (const InputError& error) {
            submission.problem = QFileInfo(path).fileName().toStdString() + ": " + error.what();
        }
    }
    return marksOf(submissions, key, checkpoint);
}

std::vector<std::span<const Mark>> marksByFile(const std::vector<Mark>& marks) {
    std::vector<std::span<const Mark>> files;
    for (auto first = marks.begin(); first != marks.end(); first += std::ssize(files.back()))
        files.emplace_back(
            first, std::find_if(first, marks.end(), [&](const Mark& mark) { return mark.file != first->file; }));
    return files;
}

std::string totalOf(std::span<const Mark> marks) {
    const auto unmarked = std::ranges::count(marks, std::optional<bool>(), &Mark::passes);
    if (unmarked == std::ssize(marks))
        return "not marked";
    return fmt::format("{} of {} passed", std::ranges::count(marks, std::optional(true), &Mark::passes),
                       std::ranges::count_if(marks, [](const Mark& mark) { return mark.page.has_value(); })) +
           (unmarked > 0 ? fmt::format(", {} not marked", unmarked) : "");
}

std::string_view resultOf(const Mark& mark) {
    if (!mark.passes)
        return "not marked";
    return *mark.passes ? "pass" : "fail";
}

/// With a byte order mark, without which Excel would garble a name such as Zoë.
QByteArray marksCsv(const std::vector<Mark>& marks) {
    QString csv = QChar(QChar::ByteOrderMark) + QString("student,lesson,page,passes,why,file\n");
    const auto text = [](const std::string& field) { return csvText(QString::fromStdString(field)); };
    for (const Mark& mark : marks)
        csv += QStringList{text(mark.student),
                           text(mark.lesson),
                           mark.page ? QString::number(*mark.page) : "",
                           mark.passes ? QVariant(*mark.passes).toString() : "",
                           text(mark.why),
                           text(mark.file)}
                   .join(',') +
               '\n';
    return csv.toUtf8();
}

} // namespace hotlab
