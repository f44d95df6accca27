#pragma once

// A plain simulator that walks every request, to hold the counting engine against. It shares the scenario, the
// placement and the shape of the report with the engine, and no logic. docs/accuracy.md lists what it covers.

#include "model/analysis/report.h"

namespace hotlab::reference {

struct Figures {
    /// Traffic, the store's rates, fan-out and backlog, hit share, unflushed writes, each shard's load and failed
    /// share, and DynamoDB's units and table load. There is no verdict.
    Report report;
    /// Under 0.1% of reads and of writes fail, no shard stays above 80%, and no burst bank is running down.
    bool healthy = false;
};

/// Runs a valid scenario from its start, and reports on the requests that arrive in the span. Each `stream` is an
/// independent sample on the same placement. Throws std::invalid_argument for a setting that it does not cover.
Figures simulateRequests(const Scenario& scenario, Span span, unsigned stream = 0);

} // namespace hotlab::reference
