#include "tests/real/experiment.h"

#include "model/file/scenario_file.h"
#include "model/results/inspect.h"
#include "tests/real/counter_rollout.h"
#include "tests/real/server.h"

#include <QRegularExpression>
#include <deque>
#include <fmt/format.h>
#include <hiredis/hiredis.h>
#include <map>
#include <poll.h>
#include <thread>

namespace hotlab::real {
namespace {

constexpr int nodeCount = 4;
constexpr Span spike{5, 35};

using Reply = std::unique_ptr<redisReply, decltype(&freeReplyObject)>;

/// One connection, on which commands queue up as a multiplexing client's do.
class Node {
public:
    explicit Node(int port) : context_(redisConnect(loopback, port), redisFree) {}

    int socket() const { return context_->fd; }

    std::string ask(const std::string& command) {
        const Reply reply(static_cast<redisReply*>(redisCommand(context_.get(), command.c_str())), freeReplyObject);
        return reply && reply->str != nullptr ? reply->str : "";
    }
    /// Throws where the node does not own the name.
    std::int64_t number(const char* command, const std::string& name) {
        const Reply reply(static_cast<redisReply*>(redisCommand(context_.get(), command, name.c_str())),
                          freeReplyObject);
        if (!reply || reply->type == REDIS_REPLY_ERROR)
            throw std::runtime_error(reply ? reply->str : context_->errstr);
        return reply->type == REDIS_REPLY_STRING ? std::stoll(reply->str) : reply->integer;
    }
    /// The seconds that it has spent on commands, and how many increments those were.
    std::pair<double, double> work() {
        static const QRegularExpression line(R"(cmdstat_(debug|incr):calls=(\d+),usec=(\d+))");
        std::pair<double, double> sums;
        for (const QRegularExpressionMatch& match : line.globalMatch(QString::fromStdString(ask("INFO commandstats"))))
            sums = {sums.first + match.captured(3).toDouble() / 1e6, match.captured(2).toDouble()};
        return sums;
    }

    /// The sleep stands for the work, so that a busy processor matters little.
    void increment(const std::string& name, std::size_t request, double nowS) {
        redisAppendCommand(context_.get(), "DEBUG SLEEP 0.005");
        redisAppendCommand(context_.get(), "INCR %s", name.c_str());
        for (int done = 0; done == 0;)
            if (redisBufferWrite(context_.get(), &done) != REDIS_OK)
                throw std::runtime_error(context_->errstr);
        sent_.push_back({request, nowS});
    }
    /// Takes the answers that have come. Returns the requests whose attempt has now timed out.
    std::vector<std::size_t> receive(std::vector<Arrival>& arrivals, double nowS, double timeoutS) {
        std::vector<std::size_t> late;
        for (; givenUp_ < sent_.size() && nowS > sent_[givenUp_].atS + timeoutS; ++givenUp_)
            late.push_back(sent_[givenUp_].request);
        if (pollfd ready{socket(), POLLIN, 0}; poll(&ready, 1, 0) > 0 && redisBufferRead(context_.get()) != REDIS_OK)
            throw std::runtime_error(context_->errstr);
        for (void* next = nullptr; redisGetReplyFromReader(context_.get(), &next) == REDIS_OK && next != nullptr;) {
            const Reply reply(static_cast<redisReply*>(next), freeReplyObject);
            if (reply->type == REDIS_REPLY_ERROR) // MOVED, if the model has put a key on the wrong node
                throw std::runtime_error(reply->str);
            if (reply->type != REDIS_REPLY_INTEGER)
                continue;
            if (givenUp_ == 0)
                arrivals[sent_.front().request].failed = false;
            else
                --givenUp_;
            sent_.pop_front();
        }
        return late;
    }

private:
    struct Attempt {
        std::size_t request;
        double atS;
    };

    std::unique_ptr<redisContext, decltype(&redisFree)> context_;
    std::deque<Attempt> sent_;
    std::size_t givenUp_ = 0; // so many of those, from the front
};

class Cluster {
public:
    Cluster() {
        QStringList addresses;
        for (int node = 0; node < nodeCount; ++node) {
            int port = 0;
            const auto arguments = [&port] {
                port = freePort();
                return QStringList{"--bind",
                                   loopback,
                                   "--port",
                                   QString::number(port),
                                   "--cluster-enabled",
                                   "yes",
                                   "--cluster-port",
                                   QString::number(freePort()),
                                   "--cluster-config-file",
                                   QString("nodes-%1.conf").arg(port),
                                   "--cluster-node-timeout",
                                   "600000",
                                   "--enable-debug-command",
                                   "local",
                                   "--save",
                                   ""};
            };
            scratch_.start("redis-server", arguments, "Ready to accept connections");
            nodes.emplace_back(port);
            ports.push_back(port);
            addresses << QString("%1:%2").arg(loopback).arg(port);
        }
        scratch_.run("redis-cli", QStringList{"--cluster", "create"} + addresses + QStringList{"--cluster-yes"});
        const Clock clock;
        for (Node& node : nodes)
            while (node.ask("CLUSTER INFO").find("cluster_state:ok") == std::string::npos && clock.nowS() < 20)
                std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }

    /// From a second or so of commands, which are then forgotten.
    double measureOpsPerS() {
        constexpr int commands = 200;
        for (int command = 0; command < commands; ++command)
            nodes.front().ask("DEBUG SLEEP 0.005");
        const double workS = nodes.front().work().first;
        nodes.front().ask("CONFIG RESETSTAT");
        return commands / workS;
    }

    /// Goes on until the last request has had all its attempts.
    std::vector<Arrival> drive(const Scenario& scenario) {
        const Client& client = scenario.start.client;
        const double timeoutS = scenario.start.cluster.timeoutMs / 1e3;
        std::vector<Arrival> arrivals = arrivalsOf(scenario);
        std::vector<std::string> names(arrivals.size());
        std::ranges::transform(arrivals, names.begin(), &Arrival::name);
        const std::vector<Landing> landings = placeNames(scenario, names);
        std::vector<int> attempts(arrivals.size());
        std::multimap<double, std::size_t> due;
        for (std::size_t request = 0; request < arrivals.size(); ++request)
            due.emplace(arrivals[request].atS, request);
        std::vector<int> sockets(nodes.size());
        std::ranges::transform(nodes, sockets.begin(), &Node::socket);

        const double backoffS = client.backoffMs / 1e3;
        for (const Clock clock; clock.nowS() < scenario.start.durationS + client.maxAttempts * (timeoutS + backoffS);
             waitForAny(sockets)) {
            for (; !due.empty() && due.begin()->first <= clock.nowS(); due.erase(due.begin())) {
                const std::size_t request = due.begin()->second;
                ++attempts[request];
                nodes[landings[request].shards.front()].increment(names[request], request, clock.nowS());
            }
            for (Node& node : nodes)
                for (const std::size_t request : node.receive(arrivals, clock.nowS(), timeoutS))
                    if (attempts[request] < client.maxAttempts)
                        due.emplace(clock.nowS() + backoffS, request);
        }
        return arrivals;
    }

    std::vector<Node> nodes;
    std::vector<int> ports;

private:
    Scratch scratch_;
};

/// The key's node is at half its limit, but for the spike, in which it is at 130%.
Scenario scenarioFor(double opsPerS, double hotPerS, double spikePerS, int attempts) {
    return readScenario(fmt::format(
        R"({{"duration_s": 75, "workload": {{"writes_per_s": 160, "hot_keys": [{{"key": "post:24", "writes_per_s": {1}}}]}},
        "cluster": {{"kind": "redis", "shards": 4, "shard_ops_per_s": {0}, "timeout_ms": 1000, "base_latency_ms": 0.1}},
        "client": {{"max_attempts": {3}, "backoff": "fixed"}},
        "changes": [{{"at_s": {4}, "set": {{"/workload/hot_keys/0/writes_per_s": {2}}}}}, {{"at_s": {5}, "set": {{"/workload/hot_keys/0/writes_per_s": {1}}}}}]}})",
        opsPerS, hotPerS, spikePerS, attempts, spike.fromS, spike.toS));
}

} // namespace

Findings redisLoads() {
    Cluster cluster;
    const Scenario scenario = scenarioFor(cluster.measureOpsPerS(), 120, 120, 1);
    cluster.drive(scenario);
    const Report report = predictionFor(scenario, {0, scenario.start.durationS});
    Findings findings;
    for (int node = 0; node < nodeCount; ++node)
        findings.push_back({fmt::format("Redis, one warm key: the load on node {}", node),
                            cluster.nodes[node].work().first / scenario.start.durationS, report.shards[node].load});
    return findings;
}

Findings redisSpike() {
    Cluster cluster;
    const Scenario scenario = scenarioFor(cluster.measureOpsPerS(), 61.5, 218.3, 1);
    const std::vector<Arrival> arrivals = cluster.drive(scenario);
    const Span collapsed{15, spike.toS};
    const Report report = predictionFor(scenario, collapsed);

    double applied = 0;
    for (Node& node : cluster.nodes)
        applied += node.work().second;
    const Report whole = predictionFor(scenario, {0, scenario.start.durationS});
    return {{"Redis at 130%: the hot key's writes that fail", failedShareOf(arrivals, true, collapsed),
             report.hotKeys[0].writes.failedShare},
            {"the same: the bystanders' that fail", failedShareOf(arrivals, false, collapsed),
             report.background.writes.failedShare},
            {"the same: all writes that are applied", applied / static_cast<double>(arrivals.size()),
             whole.plan->appliesFailedWrites() ? 1 : 1 - whole.writes.failedShare},
            recoveryOf("the same: recovery, after 30 s of that", arrivals, scenario, spike.toS)};
}

Findings redisFix() {
    Cluster cluster;
    Scenario scenario = scenarioFor(cluster.measureOpsPerS(), 218.3, 218.3, 1);
    scenario.changes.clear();
    return findingsOnAFix("Redis, a counter at 130%", scenario, 25,
                          [&](const Scenario& fixed) { return cluster.drive(fixed); });
}

Findings redisRollout() {
    const Cluster cluster;
    const Scenario scenario = scenarioFor(200, 218.3, 218.3, 1);
    return findingsOnARollout("Redis", scenario, [&] {
        struct Connections {
            std::vector<Node> nodes;
            std::map<std::string, int> owners = {};
        };
        const auto its =
            std::make_shared<Connections>(Connections{std::vector<Node>(cluster.ports.begin(), cluster.ports.end())});
        const auto ask = [its, &scenario](const char* command, const std::string& name) {
            if (!its->owners.contains(name))
                its->owners[name] = placeNames(scenario, std::vector{name}).front().shards.front();
            return its->nodes[its->owners[name]].number(command, name);
        };
        return CounterClient{std::bind_front(ask, "INCR %s"), std::bind_front(ask, "GET %s")};
    });
}

Findings redisSpikeWithRetries() {
    Cluster cluster;
    const Scenario scenario = scenarioFor(cluster.measureOpsPerS(), 61.5, 218.3, 3);
    const Span end{65, 75};
    return {{"the same with 3 attempts: the hot key's that fail, 30 to 40 s later",
             failedShareOf(cluster.drive(scenario), true, end),
             predictionFor(scenario, end).hotKeys[0].writes.failedShare}};
}

} // namespace hotlab::real
