#include "tests/agreement/random_scenario.h"
#include "tests/commands/program.h"
#include "tests/support/suites.h"

#include <numeric>

namespace hotlab::test {

/// Works out `hotlab run`'s figures from the CSV of `hotlab series`, as docs/commands.md says to.
class SeriesTest : public QObject {
    Q_OBJECT
    Program program_;
    QMap<QString, std::vector<double>> columns_; // without their empty cells
    QStringList misses_;

    void read(const QString& csv) {
        columns_.clear();
        const QStringList rows = csv.trimmed().split('\n');
        const QStringList names = rows[0].split(',');
        for (const QString& row : rows.sliced(1)) {
            const QStringList cells = row.split(',');
            for (qsizetype column = 0; column < names.size(); ++column)
                if (!cells[column].isEmpty())
                    columns_[names[column]].push_back(cells[column].toDouble());
        }
    }

    double sum(const QString& name) { return std::reduce(columns_[name].begin(), columns_[name].end()); }
    double mean(const QString& name) { return sum(name) / std::max(1.0, static_cast<double>(columns_[name].size())); }
    double most(const QString& name) { return columns_[name].empty() ? 0 : std::ranges::max(columns_[name]); }
    double ratio(const QString& part, const QString& whole) { return sum(whole) > 0 ? sum(part) / sum(whole) : 0; }

    /// Loads are written to five decimals.
    void expect(const QString& what, double fromCsv, double reported, double share = 1e-5) {
        if (std::abs(fromCsv - reported) > share * reported + 1e-5)
            misses_ << QString("%1 is %2, not %3").arg(what).arg(fromCsv).arg(reported);
    }

    void expectRequests(const nlohmann::json& report) {
        for (const std::string op : {"reads", "writes"}) {
            const QString name = QString::fromStdString(op);
            expect(name, mean(name + "_asked_per_s"), report[op]["per_s"]);
            expect(name + " sent", mean(name + "_sent_per_s"), report["store"][op + "_per_s"]);
            expect(name + " failed", ratio(name + "_failed_per_s", name + "_asked_per_s"), report[op]["failed_share"]);
        }
        const auto expectFailures = [&](const QString& name, const nlohmann::json& groups) {
            double askedPerS = 0;
            double failedPerS = 0;
            for (const nlohmann::json& group : groups)
                for (const char* op : {"reads", "writes"}) {
                    askedPerS += group[op]["per_s"].get<double>();
                    failedPerS += group[op]["per_s"].get<double>() * group[op]["failed_share"].get<double>();
                }
            expect(name, mean(name + "_asked_per_s"), askedPerS);
            expect(name + " failed", mean(name + "_failed_per_s"), failedPerS);
        };
        expectFailures("hot_keys", report["hot_keys"]);
        expectFailures("background", nlohmann::json::array({report["background"]}));
        expect("hits", ratio("hits_per_s", "reads_asked_per_s"), report["cache"]["hit_share"]);
        expect("retries", 1 + ratio("retries_per_s", "first_attempts_per_s"), report["store"]["retry_amplification"]);
    }

    void expectLevels(const nlohmann::json& report) {
        expect("unflushed", mean("unflushed_writes"), report["flush"]["unflushed_writes"]);
        expect("backlog", columns_["backlog"].back(), report["store"]["backlog"]);
        if (!columns_["burst_bank_share"].empty())
            expect("bank", columns_["burst_bank_share"].back(), report["dynamodb"]["burst_bank_share"]);
        for (const auto& [column, field] :
             {std::pair{"tombstones", "tombstones"}, std::pair{"hot_keys_largest_name_mb", "largest_name_mb"}}) {
            double reported = 0;
            for (const nlohmann::json& key : report["hot_keys"])
                reported = std::max(reported, key[field].get<double>());
            expect(column, most(column), reported);
        }
    }

    void expectLoads(const nlohmann::json& report) {
        for (std::size_t shard = 0; shard < report["shards"].size(); ++shard) {
            const QString name = QString("shard_%1_mean_load").arg(shard);
            // The frame in which a shard joins or leaves counts as a whole row.
            const auto rows = static_cast<double>(columns_[name].size());
            expect(name, mean(name), report["shards"][shard]["load"], rows < 600 ? 2 / rows : 1e-5);
        }
        expect("table", mean("table_mean_load"), report["dynamodb"]["table_load"]);
        double indexLoad = 0;
        for (int row = 0; columns_.contains(QString("index_%1_mean_load").arg(row)); ++row)
            indexLoad = std::max(indexLoad, mean(QString("index_%1_mean_load").arg(row)));
        expect("index", indexLoad, report["dynamodb"]["index_load"]);
    }

private slots:
    void theColumnsGiveTheRunsFigures_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("engine");
        const auto addRow = [](const QString& source, const QString& engine) {
            QTest::newRow(qPrintable(source + ", " + engine)) << source << engine;
        };
        for (const QFileInfo& preset : QDir(HOTLAB_SOURCE_DIR "/presets").entryInfoList({"*.json"}))
            addRow(preset.baseName(), "fluid");
        for (unsigned seed = 0; seed < 24; ++seed) {
            const QString source = QString("%1.json").arg(seed);
            program_.write(source, QByteArray::fromStdString(agreement::randomScenario(seed).json));
            addRow(source, "fluid");
            addRow(source, "events");
        }
        // Long frames, in which reads and then writes fill the table and its index.
        program_.write("long.json", R"({"duration_s": 1500, "mitigations": {"cache": {"ttl_s": 0.01}},
            "workload": {"reads_per_s": 150, "writes_per_s": 5, "item_bytes": 40000},
            "cluster": {"kind": "dynamodb", "index": {"key": "status", "reads_per_s": 20}},
            "changes": [{"at_s": 701, "set": {"/workload/reads_per_s": 5, "/workload/writes_per_s": 40}}]})");
        addRow("long.json", "fluid");
        addRow("long.json", "events");
    }
    void theColumnsGiveTheRunsFigures() {
        QFETCH(QString, source);
        QFETCH(QString, engine);
        const nlohmann::json report = program_.run({"run", source, "--json", "--engine", engine}).json();
        read(program_.run({"series", source, "--engine", engine}).out);
        misses_.clear();
        expectRequests(report);
        expectLevels(report);
        expectLoads(report);
        QVERIFY2(misses_.isEmpty(), qPrintable(misses_.join("; ")));
    }
};

HOTLAB_SUITE(SeriesTest);

} // namespace hotlab::test

#include "series_test.moc"
