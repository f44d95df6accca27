#include "model/systems/servers.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab::systems {
namespace {

/// Postgres's own default for `max_connections`.
constexpr int usualMostConnections = 100;
/// Assumed: past this, the processors and not the pool are the limit.
constexpr int mostConnectionsAdvised = 500;

void compileServers(const Settings& settings, Plan& plan) {
    const Cluster& cluster = settings.cluster;

    Tier servers{.place = placeWith<tokenModulo>, .shards = cluster.shards, .dedicated = dedicatedShardsOf(settings)};
    double connections = cluster.pool;
    for (const Source& source : sourcesOf(settings)) {
        const std::size_t index = source.number;
        const HotKey& key = source.key();
        Charge& read = plan.operations[index][Read].own();
        Charge& write = plan.operations[index][Write].own();
        read.work = cluster.queryMs / 1e3;
        write.work = cluster.transactionMs / 1e3;
        // A log or a collection adds rows, and each write locks only its own.
        write.lockS = isOneItem(source.data()) ? write.work : 0;
        if (key.reservedConnections > 0)
            servers.reserved.push_back({index, key.reservedConnections});
        connections -= key.reservedConnections;
    }
    servers.resources = {{.rule = Discipline::Pool,
                          .perS = connections,
                          .timeoutS = cluster.timeoutMs / 1e3,
                          .unit = "connections",
                          .pointer = "/cluster/pool"},
                         {.scope = Scope::Name,
                          .rule = Discipline::Pool,
                          .only = Write,
                          .perS = 1,
                          .dimension = Dimension::LockTime,
                          .unit = "row lock"}};
    addBandwidth(cluster, servers);
    plan.tiers.push_back(std::move(servers));
}

void checkPool(const Settings& settings, int /*shardsBefore*/) {
    int keys = 0;
    int reserved = 0;
    for (const Source& source : hotKeysOf(settings)) {
        const HotKey& key = source.key();
        keys += key.reservedConnections > 0 ? 1 : 0;
        reserved += key.reservedConnections;
    }
    if (keys > limits::keysWithReservedConnections)
        throw InputError("/workload/hot_keys", fmt::format("at most {} keys may have reserved connections, not {}",
                                                           limits::keysWithReservedConnections, keys));
    if (reserved >= settings.cluster.pool)
        throw InputError(
            "/cluster/pool",
            fmt::format("the hot keys reserve {} connections, which leaves none of the {} for the other keys", reserved,
                        settings.cluster.pool));
}

void fillServerTemplate(Settings& settings) {
    setTraffic(settings, "A Postgres server", {4000, 1000}, "counter:42", {200, 200});
    settings.cluster.shards = 1;
    settings.cluster.timeoutMs = 30000; // HikariCP's wait for a connection
}

std::vector<Lever> serverLevers(const Settings& now, const Trouble& trouble) {
    std::vector<Lever> levers = shardLevers(now, trouble);
    const int most = std::clamp(5 * now.cluster.pool, usualMostConnections, mostConnectionsAdvised);
    levers.push_back(numberLever(Remedy::Workers, fieldAt("/cluster/pool"),
                                 wholeRungs(now.cluster.pool + 1, most, 0.05), "enlarge the pool to ", " connections"));
    return levers;
}

std::vector<std::string> serverSteps(const Settings& from, const Settings& to) {
    std::vector<std::string> steps = moduloSteps(from, to);
    if (to.cluster.pool != from.cluster.pool)
        steps.push_back(
            fmt::format("Check that max_connections leaves room for {0} connections beside all others; raising it "
                        "needs a restart. Then size the app servers' pools so that they total {0} for each server.",
                        to.cluster.pool));
    return steps;
}

std::vector<std::string> serverAssumptions(const Settings& settings) {
    return {fmt::format("A write holds its connection for exactly {} ms and a read for {} ms, however many run at "
                        "once. The server's processors and disks are assumed never to be the limit.",
                        settings.cluster.transactionMs, settings.cluster.queryMs)};
}

} // namespace

System postgres() {
    return {
        .words = {.shard = "server", .shards = "servers"},
        .compile = compileServers,
        .fillTemplate = fillServerTemplate,
        .check = checkPool,
        .levers = serverLevers,
        .whyPlacesAreUnknown = "your application's hash may put the keys on other servers",
        .assumptions = serverAssumptions,
        .handOff = {.steps = serverSteps,
                    .salts = "A salt's row does not exist at first, so write with INSERT ... ON CONFLICT DO UPDATE. On "
                             "one server, a single SELECT over all of a key's rows sees them at one moment.",
                    .increments = "To make a retry safe, insert a unique id for the increment in the same transaction.",
                    .overwrites = "Add WHERE changed_at < the new time to the UPDATE.",
                    .alarm =
                        "Alarm on the sessions in pg_stat_activity whose wait_event_type is Lock, and on the time that "
                        "clients wait for a connection of the pool."}};
}

} // namespace hotlab::systems
