#pragma once

#include "model/file/scenario_file.h"
#include "model/results/report.h"

namespace hotlab::test {

/// The report on a span of a scenario, given as JSON with `POINTER=VALUE` overrides. Only the fluid engine gives a
/// closed form's very digits.
inline Report reportOf(std::string_view json, Span span, const std::vector<std::string>& overrides = {},
                       EngineChoice engine = EngineChoice::Fluid) {
    return reportOn(*simulate(readScenario(json, overrides), {.span = span, .engine = engine}), span);
}

} // namespace hotlab::test
