// Holds the engine against the reference on many random scenarios, and prints how well they agree.

#include "model/scenario/scenario_file.h"
#include "tests/agreement/comparison.h"
#include "tests/agreement/random_scenario.h"

#include <QCommandLineParser>
#include <algorithm>
#include <fmt/format.h>

namespace hotlab::reference {
namespace {

struct RegimeResults {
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
               percent([](const Check& check) { return std::abs(check.engine - check.reference) <= check.tolerance; }),
               checks[checks.size() / 2].error(), checks[checks.size() * 95 / 100].error(), checks.back().error());
}

void printAgreement(const std::array<RegimeResults, regimeNames.size()>& results) {
    fmt::print(
        "| Scenarios | Figures | Compared | Agree | With no allowance for noise | Median error | 95th percentile "
        "| Worst |\n|---|---|---|---|---|---|---|---|\n");
    for (std::size_t regime = 0; regime < results.size(); ++regime) {
        fmt::print("| **{}**: {} of {} agree in every figure | | | | | | | |\n", regimeNames[regime],
                   results[regime].agreeing, results[regime].scenarios);
        for (std::size_t measure = 0; measure < measureNames.size(); ++measure)
            printRow(measureNames[measure], results[regime].checks[measure]);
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

    std::array<RegimeResults, regimeNames.size()> results;
    for (unsigned seed = first; seed < first + count; ++seed) {
        const RandomScenario drawn = randomScenario(seed);
        const Comparison comparison = compareWithReference(readScenario(drawn.json, overrides), drawn.span);
        const auto regime = static_cast<std::size_t>(comparison.regime);
        const std::string disagreements = comparison.disagreements();
        ++results[regime].scenarios;
        results[regime].agreeing += disagreements.empty() ? 1 : 0;
        for (const Check& check : comparison.checks)
            results[regime].checks[static_cast<std::size_t>(check.measure)].push_back(check);
        if (!disagreements.empty())
            fmt::print("seed {}, {} to {} s, {}\n{}\n{}\n", seed, drawn.span.fromS, drawn.span.toS, regimeNames[regime],
                       drawn.json, disagreements);
    }
    printAgreement(results);
}

} // namespace
} // namespace hotlab::reference

int main(int argc, char** argv) {
    try {
        const QCoreApplication application(argc, argv);
        QCommandLineParser options;
        options.setApplicationDescription("Compares the engine with the request-by-request reference.");
        options.addHelpOption();
        options.addOptions({{"first", "The first scenario's seed.", "SEED", "1"},
                            {"count", "How many scenarios.", "N", "300"},
                            {"set", "Change a setting in each, to shrink a disagreement.", "POINTER=VALUE"}});
        options.process(application);
        hotlab::reference::compareSeeds(options);
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        std::fputs("\n", stderr);
        return 2;
    }
}
