#include "app/commands/command_table.h"
#include "app/files/files.h"
#include "app/homework/mark_files.h"
#include "model/base/input_error.h"
#include "model/base/text.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

nlohmann::ordered_json marksToJson(const std::vector<Mark>& marks) {
    using Json = nlohmann::ordered_json;
    Json rows = Json::array();
    for (const Mark& mark : marks)
        rows.push_back({{"student", mark.student},
                        {"lesson", mark.lesson},
                        {"page", mark.page ? Json(*mark.page) : Json()},
                        {"passes", mark.passes ? Json(*mark.passes) : Json()},
                        {"why", mark.why},
                        {"file", mark.file}});
    return rows;
}

std::string marksTable(const std::vector<Mark>& marks) {
    std::string table;
    for (const std::span<const Mark> file : marksByFile(marks)) {
        const Mark& first = file.front();
        table += fmt::format("{}: {}\n",
                             printable(first.student.empty() ? first.file : first.student + " (" + first.file + ")"),
                             totalOf(file));
        if (first.isOfWholeFile()) {
            table += fmt::format("  {}\n", printable(first.why));
            continue;
        }
        for (const Mark& mark : file)
            table += fmt::format("  {:<10}  {:<8} {:<24}  {}\n", resultOf(mark),
                                 mark.page ? fmt::format("page {}", *mark.page) : "", printable(mark.lesson),
                                 printable(mark.why));
    }
    return table;
}

void markHandIns(const Invocation& call) {
    std::vector<SharedLesson> lessons;
    for (const QString& source : call.options->values("lesson")) {
        lessons.push_back(loadScenario(source).lesson);
        if (!lessons.back())
            throw InputError(source.toStdString(), "this scenario has no lesson to mark against");
    }
    const QString path = call.options->isSet("out") ? call.required("out") : "";
    const std::vector<Mark> marks =
        markFiles(QStringList{call.source} + call.keys, lessons, progressOnStderr("marked"));
    if (!path.isEmpty())
        saveFile(path, marksCsv(marks));
    if (call.options->isSet("json"))
        printJson(marksToJson(marks));
    else
        print(path.isEmpty() ? marksTable(marks) : totalOf(marks) + "\n");
}

} // namespace

Command markCommand() {
    return {.name = "mark",
            .summary = "Mark students' hand-ins.",
            .operands = Operands::HandIns,
            .options =
                {{"lesson",
                  "Your own copy of a lesson that you set, or a preset's name. Everyone is marked on it. Repeatable.",
                  "FILE"},
                 {"json", "Print the marks as JSON."},
                 {"out", "Write the marks to this file, as CSV.", "FILE"}},
            .run = markHandIns};
}

} // namespace hotlab
