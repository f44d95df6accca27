#pragma once

#include "model/wording/verdict_words.h"
#include "tests/support/runs.h"

#include <QTest>

namespace hotlab::test {

/// One row for each engine.
inline void addEngines() {
    QTest::addColumn<EngineChoice>("engine");
    QTest::newRow("fluid") << EngineChoice::Fluid;
    QTest::newRow("events") << EngineChoice::Events;
}

/// The report under the engine of the present row.
inline Report judged(std::string_view json, Span span, const std::vector<std::string>& overrides = {}) {
    QFETCH(EngineChoice, engine);
    return reportOf(json, span, overrides, engine);
}

inline QString textOf(const Report& report) {
    return QString::fromStdString(verdictText(report));
}

} // namespace hotlab::test
