#include "model/import/parse/series_labels.h"

#include "model/base/input_error.h"
#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/operations.h"

#include <fmt/format.h>

namespace hotlab {

LabelledSeries seriesOfLabels(const SeriesLabels& labels, const std::optional<std::string>& chosenKey) {
    LabelledSeries series;
    SeriesLabels others;
    SeriesLabels likely;
    for (const auto& [name, value] : labels) {
        const std::string plain = plainHeading(name);
        const std::optional<OperationMeaning> meaning =
            isAmong(plain, operationHeadings) ? meaningOfOperation(value) : std::nullopt;
        if (chosenKey ? plain == plainHeading(*chosenKey) : isAmong(plain, keyHeadings) || isLikelyKeyHeading(plain))
            likely.emplace(name, value);
        else if (meaning)
            std::tie(series.side, series.writes, series.isTransaction) =
                std::tuple{meaning->side.value_or(Side::Mixed), meaning->writes, meaning->isTransaction};
        else if (const std::optional<Outcome> outcome =
                     isAmong(plain, resultHeadings) ? outcomeOf(plain, value) : std::nullopt)
            series.outcome = outcome;
        else if (!isAmong(name, "__name__ le instance job pod namespace"))
            others.emplace(name, value);
    }
    if (series.outcome == Outcome::ConditionFailed && series.side != Side::Reads)
        series.writes = IsConditional;
    if (chosenKey && *chosenKey != noColumn && likely.empty())
        throw InputError("--key", fmt::format("a series has no label {}", cited(*chosenKey)));
    for (const auto& [name, value] : chosenKey || !likely.empty() ? likely : others) {
        series.key = series.key ? *series.key + "/" + value : value;
        series.keyLabel += (series.keyLabel.empty() ? "" : "/") + name;
    }
    return series;
}

LabelledSeries seriesOfName(std::string_view name) {
    name = trimmed(name);
    const std::size_t open = name.find('{');
    if (open == std::string_view::npos || !name.ends_with("\"}"))
        return {std::string(name)};
    SeriesLabels labels;
    for (std::string_view rest = name.substr(open + 1); rest.size() > 1;) {
        const std::size_t equals = rest.find("=\"");
        const std::size_t close = equals == std::string_view::npos
                                      ? equals
                                      : std::min(rest.find("\",", equals + 2), rest.find("\"}", equals + 2));
        if (close == std::string_view::npos)
            return {std::string(name)};
        labels.emplace(trimmed(rest.substr(0, equals)), rest.substr(equals + 2, close - equals - 2));
        rest.remove_prefix(close + 2);
    }
    if (const auto bound = labels.find("le"); bound != labels.end() && bound->second != "+Inf")
        throw InputError(
            cited(name) +
            " is a bucket of a histogram, and buckets cannot be added up; export only le=\"+Inf\", or the _count");
    return seriesOfLabels(labels);
}

} // namespace hotlab
