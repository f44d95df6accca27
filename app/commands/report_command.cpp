#include "app/advice/review_files.h"
#include "app/commands/command_table.h"
#include "app/commands/overwriting.h"
#include "model/base/input_error.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

void writeReview(const Invocation& call) {
    const QString path = call.required("out");
    reviewFormatOf(path);
    const Bounds bounds = call.bounds();
    const Scenario scenario = call.scaledScenario();
    const Standard standard = call.standard();
    const Advice advice = advise(scenario, bounds, progressOnStderr("searched"), standard);
    const std::size_t rank = call.options->isSet("fix") ? call.options->value("fix").toUInt() : 1;
    if (call.options->isSet("fix") && (rank < 1 || rank > advice.fixes.size()))
        throw InputError("--fix", fmt::format("must be the number of a fix that `hotlab advise` lists; it lists {}",
                                              advice.fixes.size()));
    Review facts = reviewOf(scenario, bounds, advice, rank - 1, {}, standard);
    facts.scale = call.number("scale", Unit::None).value_or(1);
    const PreparedReview review = preparedReview(facts, path);
    for (const PreparedReview::Picture& picture : review.pictures)
        refuseToReplaceInput(call, picture.path);
    refuseUnlessForced(call, review.filesInTheWay, "already there, and not from an earlier report of this name");
    saveReview(review);
}

} // namespace

Command reportCommand() {
    return {.name = "report",
            .summary = "Write a page for a design review, as HTML, PDF or Markdown.",
            .needs = Needs::Offscreen,
            .options =
                QList<QCommandLineOption>{
                    {"out", "The .html, .pdf or .md file to write. Markdown's pictures go beside it.", "FILE"},
                    {"fix", "Which of the advisor's fixes to show. Default: 1.", "NUMBER"},
                    {"force", "Replace existing pictures even if they are not from an earlier report of this name."}} +
                standardOptions() + boundOptions(),
            .run = writeReview};
}

} // namespace hotlab
