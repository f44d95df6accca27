#include "tests/real/experiment.h"

#include "model/file/scenario_file.h"
#include "tests/real/counter_rollout.h"
#include "tests/real/server.h"

#include <QDir>
#include <QUuid>
#include <deque>
#include <fmt/format.h>
#include <postgresql/libpq-fe.h>

namespace hotlab::real {
namespace {

/// The sleep comes after the row is locked, and stands for the rest of the transaction.
constexpr const char* increment =
    "INSERT INTO counters VALUES ($1, 1) ON CONFLICT (name) DO UPDATE SET n = counters.n + 1 RETURNING pg_sleep(0.005)";

class Connection {
public:
    explicit Connection(const std::string& address) : connection_(PQconnectdb(address.c_str()), PQfinish) {}

    int socket() const { return PQsocket(connection_.get()); }
    bool isBusy() const { return busy_; }
    void send(const char* statement, const char* name = nullptr) {
        busy_ = true;
        if (PQsendQueryParams(connection_.get(), statement, name != nullptr ? 1 : 0, nullptr, &name, nullptr, nullptr,
                              0) == 0)
            throw std::runtime_error(PQerrorMessage(connection_.get()));
    }
    void receive() {
        while (busy_ && PQconsumeInput(connection_.get()) != 0 && PQisBusy(connection_.get()) == 0) {
            const std::unique_ptr<PGresult, decltype(&PQclear)> result(PQgetResult(connection_.get()), PQclear);
            busy_ = result != nullptr;
            if (result && PQresultStatus(result.get()) == PGRES_FATAL_ERROR)
                throw std::runtime_error(PQresultErrorMessage(result.get()));
        }
        if (PQstatus(connection_.get()) != CONNECTION_OK)
            throw std::runtime_error(PQerrorMessage(connection_.get()));
    }
    /// The first value of the statement's result, or 0 if it has no row.
    std::int64_t number(const char* statement, const std::string& name) {
        const char* const parameter = name.c_str();
        const std::unique_ptr<PGresult, decltype(&PQclear)> result(
            PQexecParams(connection_.get(), statement, 1, nullptr, &parameter, nullptr, nullptr, 0), PQclear);
        if (PQresultStatus(result.get()) != PGRES_TUPLES_OK)
            throw std::runtime_error(PQerrorMessage(connection_.get()));
        return PQntuples(result.get()) > 0 ? std::stoll(PQgetvalue(result.get(), 0, 0)) : 0;
    }
    void finish() {
        for (; busy_; receive())
            waitForAny({socket()});
    }

private:
    std::unique_ptr<PGconn, decltype(&PQfinish)> connection_;
    bool busy_ = false;
};

/// Requests wait in line for one of some connections, and leave at the timeout.
struct Pool {
    std::span<Connection> connections;
    std::deque<Arrival*> waiting = {};

    void serve(double nowS, double timeoutS) {
        while (!waiting.empty() && nowS > waiting.front()->atS + timeoutS)
            waiting.pop_front();
        for (Connection& connection : connections) {
            connection.receive();
            if (connection.isBusy() || waiting.empty())
                continue;
            waiting.front()->failed = false;
            connection.send(increment, waiting.front()->name.c_str());
            waiting.pop_front();
        }
    }
};

class Server {
public:
    explicit Server(int connections) {
        // Debian keeps each version's programs in a folder of its own.
        const QDir versions("/usr/lib/postgresql");
        const QString programs =
            versions.filePath(versions.entryList(QDir::Dirs | QDir::NoDotAndDotDot).value(0)) + "/bin/";
        const std::string password = QUuid::createUuid().toString(QUuid::Id128).toStdString();
        scratch_.run(programs + "initdb",
                     {"--username=hotlab", "--auth=scram-sha-256",
                      "--pwfile=" + scratch_.write("password", QByteArray::fromStdString(password)), "--no-sync",
                      "--no-locale", "data"});
        int port = 0;
        const auto arguments = [&port] {
            port = freePort();
            return QStringList{"-D", "data", "-h", loopback, "-p", QString::number(port), "-k", "", "-F"};
        };
        scratch_.start(programs + "postgres", arguments, "ready to accept connections");
        address_ =
            fmt::format("host={} port={} user=hotlab password={} dbname=postgres sslmode=disable gssencmode=disable",
                        loopback, port, password);
        for (int connection = 0; connection < connections; ++connection)
            connections_.emplace_back(address_);
        connections_.front().send("CREATE TABLE counters (name text PRIMARY KEY, n bigint)");
        connections_.front().finish();
    }

    CounterClient connect() const {
        const auto connection = std::make_shared<Connection>(address_);
        return {
            std::bind_front(
                &Connection::number, connection,
                "INSERT INTO counters VALUES ($1, 1) ON CONFLICT (name) DO UPDATE SET n = counters.n + 1 RETURNING n"),
            std::bind_front(&Connection::number, connection, "SELECT n FROM counters WHERE name = $1")};
    }

    /// Of transactions that come one at a time.
    double measureTransactionMs() {
        constexpr int transactions = 200;
        const Clock clock;
        for (int transaction = 0; transaction < transactions; ++transaction) {
            connections_.front().send(increment, "alone");
            connections_.front().finish();
        }
        return clock.nowS() * 1e3 / transactions;
    }

    std::vector<Arrival> drive(const Scenario& scenario) {
        const double timeoutS = scenario.start.cluster.timeoutMs / 1e3;
        const auto reserved =
            static_cast<std::size_t>(scenario.start.families[0].workload.hotKeys.front().reservedConnections);
        Pool own{std::span(connections_).first(reserved)};
        Pool shared{std::span(connections_).subspan(reserved)};
        std::vector<int> sockets(connections_.size());
        std::ranges::transform(connections_, sockets.begin(), &Connection::socket);
        std::vector<Arrival> arrivals = arrivalsOf(scenario);
        auto next = arrivals.begin();
        for (const Clock clock; clock.nowS() < scenario.start.durationS + timeoutS; waitForAny(sockets)) {
            for (; next != arrivals.end() && next->atS <= clock.nowS(); ++next)
                (next->isHot && reserved > 0 ? own : shared).waiting.push_back(&*next);
            own.serve(clock.nowS(), timeoutS);
            shared.serve(clock.nowS(), timeoutS);
        }
        for (Connection& connection : connections_)
            connection.finish();
        return arrivals;
    }

private:
    Scratch scratch_;
    std::string address_;
    std::vector<Connection> connections_;
};

struct SetUp {
    const char* words;
    double durationS;
    double hotPerS;
    int rows;
    double othersPerS = 0;
    int reserved = 0;
};

constexpr int pool = 20;

Scenario scenarioFor(const SetUp& setUp, double transactionMs) {
    return readScenario(fmt::format(
        R"({{"duration_s": {}, "workload": {{"writes_per_s": {}, "keys": 10000, "skew": 0, "hot_keys": [{{"key": "counter", "writes_per_s": {}, "reserved_connections": {}}}]}},
            "cluster": {{"kind": "postgres", "shards": 1, "pool": {}, "transaction_ms": {}, "timeout_ms": 1000}}, "mitigations": {{"salt": {{"n": {}}}}}}})",
        setUp.durationS, setUp.othersPerS, setUp.hotPerS, setUp.reserved, pool, transactionMs, setUp.rows));
}

constexpr SetUp overloadedRow{"Postgres, 400 writes a second to a counter", 45, 400, 1, 100};

} // namespace

Findings postgresFix() {
    Server server(pool);
    return findingsOnAFix(overloadedRow.words, scenarioFor(overloadedRow, server.measureTransactionMs()), 25,
                          [&](const Scenario& fixed) { return server.drive(fixed); });
}

Findings postgresRollout() {
    const Server server(1);
    return findingsOnARollout("Postgres", scenarioFor(overloadedRow, 5), [&] { return server.connect(); });
}

Findings postgresRows() {
    constexpr double settlingS = 5;
    Server server(pool);
    Findings findings;
    for (const SetUp& setUp :
         {SetUp{"Postgres, 240 writes a second to 1 row", 25, 240, 1, 100},
          SetUp{"the same on 2 rows", 12, 240, 2, 100},
          SetUp{"the same on 1 row, with 4 connections reserved", 25, 240, 1, 100, 4},
          SetUp{"600 a second to 2 rows", 12, 600, 2}, SetUp{"1,000 a second to 4 rows", 12, 1000, 4},
          SetUp{"1,800 a second to 8 rows", 12, 1800, 8}}) {
        const Scenario scenario = scenarioFor(setUp, server.measureTransactionMs());
        const std::vector<Arrival> arrivals = server.drive(scenario);
        const Span settled{settlingS, setUp.durationS};
        const Report report = predictionFor(scenario, settled);
        findings.push_back({fmt::format("{}: those that fail", setUp.words), failedShareOf(arrivals, true, settled),
                            report.hotKeys[0].writes.failedShare});
        if (setUp.othersPerS > 0)
            findings.push_back({"the same: the bystanders' that fail", failedShareOf(arrivals, false, settled),
                                report.background.writes.failedShare});
    }
    return findings;
}

} // namespace hotlab::real
