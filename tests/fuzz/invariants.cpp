#include "tests/fuzz/invariants.h"

#include "model/results/moment.h"
#include "model/results/series.h"
#include "model/wording/report_json.h"
#include "model/wording/tiles.h"

#include <QString>
#include <cmath>
#include <nlohmann/json.hpp>

namespace hotlab::test {
namespace {

void demandSoundFigures(const nlohmann::ordered_json& figures, const std::string& pointer) {
    if (figures.is_structured())
        for (const auto& [name, figure] : figures.items())
            demandSoundFigures(figure, (pointer + "/").append(name));
    if (!figures.is_number())
        return;
    const auto figure = figures.get<double>();
    if (!std::isfinite(figure) || figure < 0 || (pointer.ends_with("_share") && figure > 1 + 1e-6))
        demand(false, pointer + " is " + std::to_string(figure));
}

} // namespace

void demand(bool holds, const std::string& otherwise) {
    if (!holds)
        throw std::logic_error(otherwise);
}

void demandRoundTrip(const Scenario& scenario) {
    demand(readScenario(writeScenario(scenario)) == scenario, "the scenario differs once written and read again");
}

void demandSoundRun(const Scenario& scenario) {
    const Span span{0, std::min(scenario.start.durationS, 4.0)};
    int calls = 0;
    const Checkpoint whileShort([&](double) {
        if (++calls > 2000)
            throw Abandoned();
    });
    std::shared_ptr<const Run> run;
    try {
        run = simulate(scenario, {.span = span, .frames = 4, .checkpoint = whileShort, .engine = EngineChoice::Fluid});
    } catch (const Abandoned&) {
        return;
    }
    demandSoundFigures(reportToJson(reportOn(*run, span)), "");
    for (const float load : seriesOf(*run).shards.loads)
        demand(!std::isnan(load), "a load in the heatmap is NaN");
    mainTiles(momentOf(*run, {.timeS = span.toS / 2}));
}

std::string asUtf8(std::string_view bytes) {
    return QString::fromUtf8(bytes.data(), std::ssize(bytes)).toStdString();
}

} // namespace hotlab::test
