#include "model/import/tables/row_tally.h"

#include "model/base/text.h"

#include <algorithm>
#include <boost/math/statistics/bivariate_statistics.hpp>
#include <chrono>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr std::size_t maxSampledKeys = 4096;
/// The correlation from which MongoDB's analyzeShardKey calls a key monotonic.
constexpr double monotonicCorrelation = 0.7;

std::string textOfHour(double hours) {
    const std::chrono::sys_time<std::chrono::hours> time{std::chrono::hours(static_cast<std::int64_t>(hours))};
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    return fmt::format("{:04}-{:02}-{:02}T{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()), (time - day).count());
}

/// Sorts order:9 before order:10.
auto naturalOrderOf(std::string_view key) {
    const std::size_t digits = key.find_last_not_of("0123456789") + 1;
    return std::tuple{key.substr(0, digits), key.size(), key};
}

} // namespace

std::string_view RowTally::nameOf(const KeyParts& parts, const CountedRow& row) {
    constexpr std::array<std::size_t, 3> lengths{13, 10, 7}; // of an hour, a day and a month
    values_.clear();
    bool lacksColumns = false;
    bool hasColumn = false;
    for (const KeyPart& part : parts) {
        if (part.of == KeyPart::Of::Column) {
            values_.emplace_back(row.cells[part.column]);
            (values_.back().empty() ? lacksColumns : hasColumn) = true;
            continue;
        }
        if (const double hour = std::floor(row.clockS / 3600); hour != std::exchange(hour_, hour))
            hourText_ = textOfHour(hour);
        values_.push_back(std::string_view(hourText_).substr(0, lengths.at(static_cast<std::size_t>(part.of))));
    }
    if (values_.empty() || (lacksColumns && !hasColumn))
        return {};
    if (values_.size() == 1)
        return values_.front();
    name_ = values_.front();
    for (const std::string_view value : std::span(values_).subspan(1))
        name_.append("#").append(value);
    return name_;
}

KeyId RowTally::idOf(std::string_view name, LineAt line) {
    const KeyId next = tally.keys();
    const KeyId id = checker.idOf(name, line);
    repeatedKeys_ += id < next ? 1 : 0;
    distinctValues_.resize(values_.size());
    for (std::size_t part = 0; id == next && part < values_.size(); ++part)
        if (distinctValues_[part].size() < maxPartValues)
            distinctValues_[part].emplace(values_[part]);
    return id;
}

void RowTally::add(const KeyParts& parts, std::span<const CountedRow> rows) {
    for (const CountedRow& row : rows) {
        const std::string_view name = nameOf(parts, row);
        // A row that lacks only this candidate still loads the cluster.
        const KeyId id = parts.empty() || (name.empty() && !row.isKeyless) ? unlistedKey : idOf(name, row.line);
        if (row.time.monthFirstS)
            sample(name, *row.time.monthFirstS);
        tally.setTime(row.time);
        if (row.counts.writes != 0)
            tally.noteWrite(id, row.counts.writes);
        for (const Side side : allSides)
            if (const std::optional<NumberCell>& amount = row.counts.amounts[static_cast<std::size_t>(side)])
                tally.add(id, side, *amount, row.counts.each);
    }
}

void RowTally::sample(std::string_view name, double timeS) {
    if (rows_++ % rowsForASample_ != 0)
        return;
    sampled_.emplace_back(cutUtf8(name, 256), timeS);
    if (sampled_.size() < maxSampledKeys)
        return;
    for (std::size_t kept = 1; kept < maxSampledKeys / 2; ++kept)
        sampled_[kept] = std::move(sampled_[2 * kept]);
    sampled_.resize(maxSampledKeys / 2);
    rowsForASample_ *= 2;
}

/// By the correlation of the keys' ranks with their times. Equal keys share a rank.
bool RowTally::isMonotonic() const {
    constexpr std::size_t minKeys = 20;
    std::vector<std::pair<std::string, double>> sorted = sampled_;
    std::ranges::sort(sorted, {}, [](const auto& one) { return naturalOrderOf(one.first); });
    std::vector<double> ranks;
    std::vector<double> timesS;
    std::size_t keys = 0;
    for (auto first = sorted.begin(); first != sorted.end(); ++keys) {
        const auto last = std::find_if(first, sorted.end(), [&](const auto& one) { return one.first != first->first; });
        const auto rank = static_cast<double>((first - sorted.begin()) + (last - sorted.begin()));
        for (; first != last; ++first) {
            ranks.push_back(rank);
            timesS.push_back(first->second - sorted.front().second);
        }
    }
    return keys >= minKeys &&
           std::abs(boost::math::statistics::correlation_coefficient(ranks, timesS)) >= monotonicCorrelation;
}

void RowTally::rankInto(Measurement& measurement, const KeyParts& parts, const Answers& answers) {
    checker.settle(measurement);
    tally.rankInto(measurement, answers);
    measurement.keyIsMonotonic =
        (!parts.empty() && parts.front().of != KeyPart::Of::Column) || (measurement.periodS && isMonotonic());
    distinctValues_.resize(parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part)
        measurement.keyParts.emplace_back(parts[part]).values = distinctValues_[part].size();
}

} // namespace hotlab
