// Holds the fluid engine against the events engine on many random scenarios, and prints how well they agree.

#include "model/file/scenario_file.h"
#include "tests/agreement/comparison.h"
#include "tests/agreement/random_scenario.h"

#include <QCommandLineParser>
#include <algorithm>
#include <fmt/format.h>

namespace hotlab::agreement {
namespace {

struct ClassResults {
    int scenarios = 0;
    int agreeing = 0;
    std::array<std::vector<Check>, measureNames.size()> checks;
};

void printRow(const char* measure, std::vector<Check> checks) {
    if (checks.empty())
        return;
    std::ranges::sort(checks, {}, &Check::error);
    const auto percent = [&](auto test) {
        return 100.0 * static_cast<double>(std::ranges::count_if(checks, test)) / static_cast<double>(checks.size());
    };
    fmt::print("| | {} | {} | {:.1f}% | {:.1f}% | {:.3f} | {:.3f} | {:.3f} |\n", measure, checks.size(),
               percent([](const Check& check) { return check.agrees(); }),
               percent([](const Check& check) { return std::abs(check.fluid - check.events) <= check.tolerance; }),
               checks[checks.size() / 2].error(), checks[checks.size() * 95 / 100].error(), checks.back().error());
}

void printAgreement(const std::array<ClassResults, classNames.size()>& results) {
    fmt::print(
        "| Scenarios | Figures | Compared | Agree | With no allowance for noise | Median error | 95th percentile "
        "| Worst |\n|---|---|---|---|---|---|---|---|\n");
    for (std::size_t index = 0; index < results.size(); ++index) {
        fmt::print("| **{}**: {} of {} agree in every figure | | | | | | | |\n", classNames[index],
                   results[index].agreeing, results[index].scenarios);
        for (std::size_t measure = 0; measure < measureNames.size(); ++measure)
            printRow(measureNames[measure], results[index].checks[measure]);
    }
}

void compareSeeds(const QCommandLineParser& options) {
    std::vector<std::string> overrides;
    for (const QString& assignment : options.values("set"))
        overrides.push_back(assignment.toStdString());
    const unsigned first = options.value("first").toUInt();
    const unsigned count = options.value("count").toUInt();
    if (first == 0 || count == 0)
        throw std::invalid_argument("--first and --count must be whole numbers from 1");

    std::array<ClassResults, classNames.size()> results;
    for (unsigned seed = first; seed < first + count; ++seed) {
        const RandomScenario drawn = options.isSet("families") ? familiesScenario(seed)
                                     : options.isSet("harsh")  ? harshScenario(seed)
                                                               : randomScenario(seed);
        const Comparison comparison = compareEngines(readScenario(drawn.json, overrides), drawn.span);
        std::string disagreements;
        for (const Check& check : comparison.checks)
            disagreements += check.agrees() ? "" : check.describe();
        for (const Class each : comparison.classes) {
            ClassResults& its = results[static_cast<std::size_t>(each)];
            ++its.scenarios;
            its.agreeing += disagreements.empty() ? 1 : 0;
            for (const Check& check : comparison.checks)
                its.checks[static_cast<std::size_t>(check.measure)].push_back(check);
        }
        if (!disagreements.empty())
            fmt::print("seed {}, {} to {} s, {}\n{}\n{}\n", seed, drawn.span.fromS, drawn.span.toS,
                       classNames[static_cast<std::size_t>(comparison.classes.front())], drawn.json, disagreements);
    }
    printAgreement(results);
}

} // namespace
} // namespace hotlab::agreement

int main(int argc, char** argv) {
    try {
        const QCoreApplication application(argc, argv);
        QCommandLineParser options;
        options.setApplicationDescription("Compares the fluid engine with the events engine.");
        options.addHelpOption();
        options.addOptions({{"first", "The first scenario's seed.", "SEED", "1"},
                            {"count", "How many scenarios.", "N", "300"},
                            {"harsh", "Add many keys, profiles, large items, slow transactions and lost nodes."},
                            {"families", "Add more families of keys, and more indexes."},
                            {"set", "Change a setting in each, to shrink a disagreement.", "POINTER=VALUE"}});
        options.process(application);
        hotlab::agreement::compareSeeds(options);
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        std::fputs("\n", stderr);
        return 2;
    }
}
