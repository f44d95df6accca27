#pragma once

#include "model/analysis/report.h"
#include "model/scenario/scenario_file.h"

namespace hotlab::test {

/// The report on a span of a scenario, given as JSON with `POINTER=VALUE` overrides.
inline Report reportOf(std::string_view json, Span span, const std::vector<std::string>& overrides = {}) {
    return reportOn(*simulate(readScenario(json, overrides), {.span = span}), span);
}

} // namespace hotlab::test
