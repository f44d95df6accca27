#pragma once

#include "model/import/parse/operations.h"

#include <map>
#include <optional>
#include <string>

namespace hotlab {

/// A time series' labels, as Prometheus has them.
using SeriesLabels = std::map<std::string, std::string>;

struct LabelledSeries {
    std::optional<std::string> key; // nothing for a sum over all keys
    Side side = Side::Mixed;
    WriteKinds writes = 0;
    bool isTransaction = false;
    std::optional<Outcome> outcome = {};
    std::string keyLabel = {}; // the names of the labels that make the key

    RequestFacts each() const { return {.isTransaction = isTransaction, .failed = outcome == Outcome::Failed}; }
};

/// The key is the chosen label, or one that is named like a key, or else all that are not an operation, a result or the
/// place of scraping. Throws InputError if a chosen label is missing.
LabelledSeries seriesOfLabels(const SeriesLabels& labels, const std::optional<std::string>& chosenKey = {});

/// For a column's name: `acme`, or `requests{tenant="acme", op="get"}`.
LabelledSeries seriesOfName(std::string_view name);

} // namespace hotlab
