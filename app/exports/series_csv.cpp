#include "app/exports/series_csv.h"

#include "app/files/csv.h"
#include "model/wording/figure.h"
#include "views/plots/plot_specs.h"

#include <QStringList>
#include <cmath>
#include <functional>

namespace hotlab {
namespace {

struct SeriesColumn {
    QString name;
    std::function<QString(std::size_t frame)> cell;
};

using NamedLists = std::vector<std::pair<QString, const std::vector<double>*>>;

NamedLists plottedLists(const Series& series) {
    NamedLists lists{{"time_s", &series.timeS}};
    const auto add = [&](std::initializer_list<std::string_view> figures) {
        for (const std::string_view pointer : figures)
            lists.emplace_back(QString::fromStdString(figureAt(pointer)->column), &figureAt(pointer)->overTime(series));
    };
    add({"/reads/per_s", "/writes/per_s", "/store/reads_per_s", "/store/writes_per_s", "/reads/failed_share",
         "/writes/failed_share"});
    lists.emplace_back("hot_keys_failed_share", &series.hotKeysFailedShare);
    add({"/background/failed_share", "/store/backlog", "/cache/hit_share", "/flush/unflushed_writes",
         "/store/retry_amplification", "/hot_keys/0/tombstones", "/hot_keys/0/largest_name_mb", "/dynamodb/table_load",
         "/dynamodb/burst_bank_share"});
    return lists;
}

NamedLists meanLists(const FrameMeans& means) {
    return {{"reads_failed_per_s", &means.failedPerS[Read]},
            {"writes_failed_per_s", &means.failedPerS[Write]},
            {"hot_keys_asked_per_s", &means.hotKeysAskedPerS},
            {"hot_keys_failed_per_s", &means.hotKeysFailedPerS},
            {"background_asked_per_s", &means.backgroundAskedPerS},
            {"background_failed_per_s", &means.backgroundFailedPerS},
            {"hits_per_s", &means.hitsPerS},
            {"first_attempts_per_s", &means.firstAttemptsPerS},
            {"retries_per_s", &means.retriesPerS},
            {"hot_keys_largest_name_mb", &means.hotKeysLargestNameMb},
            {"table_mean_load", &means.tableLoad}};
}

void addFigures(const NamedLists& figures, std::vector<SeriesColumn>& columns) {
    for (const auto& [name, list] : figures)
        columns.push_back({name, [values = list](std::size_t frame) {
                               return values->empty() ? QString() : csvNumber((*values)[frame]);
                           }});
}

/// A point of latency covers a few frames, and each of them gets its value.
SeriesColumn latencyColumn(const Drawing& drawing, const char* name, Op op,
                           std::vector<double> LatencySeries::*values) {
    return {name, [&drawing, op, values](std::size_t frame) {
                const LatencySeries& latency = drawing.latency[op];
                const std::size_t points = latency.timeS.size();
                const std::size_t together = (drawing.series.timeS.size() + points - 1) / points;
                return anySucceed(drawing.series, op, frame) ? csvNumber((latency.*values)[frame / together])
                                                             : QString();
            }};
}

QString hottestNameAt(const Series& series, std::size_t frame) {
    const HotSpell* worst = nullptr;
    for (const HotSpell& spell : series.hotSpells)
        if (spell.span.fromS <= series.timeS[frame] && series.timeS[frame] <= spell.span.toS &&
            (!worst || spell.load > worst->load))
            worst = &spell;
    return worst ? csvText(QString::fromStdString(worst->name)) : QString();
}

void addLoads(const Heat& heat, const QString& name, std::vector<SeriesColumn>& columns) {
    for (std::size_t row = 0; row < heat.rows; ++row)
        columns.push_back({name.arg(row), [&heat, row](std::size_t frame) {
                               const double load = heat.at(frame, row);
                               return load < 0 ? QString() : csvNumber(std::round(load * 1e5) / 1e5);
                           }});
}

} // namespace

QByteArray seriesCsv(const Drawing& plotted) {
    // The plots' noise would keep the columns from adding up to the run report.
    const Drawing drawing{plotted.run, seriesOf(*plotted.run, false), plotted.latency};
    const Series& series = drawing.series;
    const FrameMeans means = frameMeansOf(*drawing.run);
    std::vector<SeriesColumn> columns;
    addFigures(plottedLists(series), columns);
    columns.push_back(latencyColumn(drawing, "reads_p50_ms", Read, &LatencySeries::p50Ms));
    columns.push_back(latencyColumn(drawing, "reads_p99_ms", Read, &LatencySeries::p99Ms));
    columns.push_back(latencyColumn(drawing, "writes_p50_ms", Write, &LatencySeries::p50Ms));
    columns.push_back(latencyColumn(drawing, "writes_p99_ms", Write, &LatencySeries::p99Ms));
    columns.push_back({"overloading_name", [&series](std::size_t frame) { return hottestNameAt(series, frame); }});
    addLoads(series.shards, "shard_%1_load", columns);
    addLoads(series.indexPartitions, "index_%1_load", columns);
    addFigures(meanLists(means), columns);
    addLoads(means.shards, "shard_%1_mean_load", columns);
    addLoads(means.indexPartitions, "index_%1_mean_load", columns);

    QByteArray csv;
    const auto addRow = [&](const auto& cellOf) {
        QStringList cells;
        for (const SeriesColumn& column : columns)
            cells.push_back(cellOf(column));
        csv += cells.join(',').toUtf8() + '\n';
    };
    addRow([](const SeriesColumn& column) { return column.name; });
    for (std::size_t frame = 0; frame < series.timeS.size(); ++frame)
        addRow([frame](const SeriesColumn& column) { return column.cell(frame); });
    return csv;
}

} // namespace hotlab
