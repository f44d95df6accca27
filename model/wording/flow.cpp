#include "model/wording/flow.h"

#include "model/base/quantity.h"
#include "model/results/totals.h"
#include "model/run/health.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <numeric>

namespace hotlab {
namespace {

/// A shorter wait is not mentioned.
constexpr double notableWaitS = 0.05;

std::string rateInWords(double perS, Op op) {
    const std::string rate = formatRate(perS);
    return fmt::format("{} {}{} /s", rate, op == Read ? "read" : "write", rate == "1" ? "" : "s");
}

class FlowMaker {
public:
    FlowMaker(const Run& run, const Moment& moment, std::span<const float> peaks, Flow& flow)
        : run_(&run), moment_(&moment), frame_(&run.frameAt(moment.timeS)), table_(&frame_->snapshot.plan->table()),
          words_(&vocabularyOf(moment.settings.cluster.kind)), peaks_(peaks), flow_(&flow) {}

    void addApplication() {
        const Settings& settings = moment_->settings;
        const KeyRates& rates = flow_->path.rates;
        const Source source = sourceAt(settings, rates.source);
        flow_->appServers = settings.client.appServers;
        flow_->flushS = source.isMerged() ? source.mitigations().flush.intervalS : 0;
        flow_->apps = {countOf(flow_->appServers, "app server", "app servers"),
                       flow_->flushS > 0 ? (source.data() == Data::Item ? "last value every " : "flush every ") +
                                               formatDuration(flow_->flushS)
                                         : ""};
        if (const HotKey& key = source.key(); key.blocked || key.capPerS > 0)
            flow_->cap = {key.blocked ? "Blocked" : "Cap", key.blocked ? "" : formatCount(key.capPerS) + " /s"};

        for (const Op op : bothOps)
            flow_->passed[op] = rateInWords(rates.perS(OfGroup::Passed, op), op);
        const double reads = rates.perS(OfGroup::Admitted, Read);
        flow_->cache = source.mitigations().cache;
        if (source.isCached() && reads > 0) {
            flow_->cacheHeading = {"Cache", "TTL " + formatDuration(flow_->cache.ttlS)};
            flow_->hits = formatPercent(1 - shareOf(rates.perS(OfGroup::Passed, Read), reads)) + " hit";
        }
    }

    /// Those on the hottest shards, in the order of their shards, so that the lines to the rows do not cross.
    std::vector<const PathName*> namesToShow(std::size_t most) const {
        const KeyPath& path = flow_->path;
        std::vector<const PathName*> names;
        for (const PathName& name : path.names)
            names.push_back(&name);
        std::ranges::stable_sort(names, std::greater<>(), [&](const PathName* name) {
            return std::tuple(name->isOldName, name->share[Write] > 0, peakOf(name->shards.front()));
        });
        most -= path.cacheEntry ? 1 : 0;
        if (names.size() > most)
            names.resize(most - 1);
        if (path.cacheEntry)
            names.push_back(&*path.cacheEntry);
        std::ranges::stable_sort(names, {}, [](const PathName* name) { return name->shards.front(); });
        return names;
    }

    void addRows(const std::vector<const PathName*>& names, std::size_t most) {
        const bool hasTable = table_->tableLimitOn(Write) != nullptr;
        const bool hasIndex = !frame_->snapshot.plan->indexes().empty();
        most -= (hasTable ? 1 : 0) + (hasIndex ? 1 : 0);

        // Shards get rows in this order. Among equals, those with the higher peak come first.
        enum Priority : int { HottestNow, HoldsAName, HoldsACopy, Other };
        std::vector<Priority> priorities(std::max<std::size_t>(table_->layout->shardCount(), moment_->loads.size()),
                                         Other);
        for (const PathName* name : names)
            for (const int shard : name->shards) {
                Priority& priority = priorities.at(static_cast<std::size_t>(shard));
                priority = std::min(priority, shard == name->shards.front() ? HoldsAName : HoldsACopy);
            }
        priorities.at(static_cast<std::size_t>(std::ranges::max_element(moment_->loads) - moment_->loads.begin())) =
            HottestNow;
        std::vector<int> shards;
        for (int shard = 0; shard < table_->layout->shardCount(); ++shard)
            if (table_->layout->inUse(shard))
                shards.push_back(shard);
        std::ranges::stable_sort(shards, {}, [&](int shard) {
            return std::pair(priorities[static_cast<std::size_t>(shard)], -peakOf(shard));
        });

        const auto rest = shards.size() > most ? shards.begin() + static_cast<std::ptrdiff_t>(most) - 1 : shards.end();
        std::sort(shards.begin(), rest);
        for (auto shard = shards.begin(); shard != rest; ++shard)
            addRow({Station::Of::Shards, {*shard}}, std::to_string(*shard));
        if (rest != shards.end())
            addRow({Station::Of::Shards, {rest, shards.end()}}, fmt::format("+{}", shards.end() - rest));
        if (hasTable)
            addRow({Station::Of::Table}, "table");
        if (hasIndex)
            addRow({Station::Of::Index}, "index");
    }

    void addNames(const std::vector<const PathName*>& names) {
        const KeyPath& path = flow_->path;
        std::vector<PerOp<double>> left(flow_->rows.size()); // of the names that have no box
        for (const auto& [shard, row] : rowOf_)
            for (const Op op : bothOps)
                left[row][op] += path.shardShares[static_cast<std::size_t>(shard)][op];
        FlowName others{{}, {namesPerRead(), static_cast<double>(path.salts.namesForAWrite())}};
        double count = path.allNames;

        for (const PathName* name : names) {
            const bool isEntry = path.cacheEntry && name == &*path.cacheEntry;
            FlowName box{{name->label, fmt::format("{}→ {} {}", name->isOldName ? "old name " : "",
                                                   name->shards.size() > 1 ? words_->shards : words_->shard,
                                                   fmt::join(name->shards, ", "))},
                         name->share,
                         isEntry ? OfGroup::CacheEntry : OfGroup::Passed};
            const PerOp<double> ofACopy{name->share[Read] * table_->shareOfACopy(Read),
                                        name->share[Write] * table_->shareOfACopy(Write)};
            for (const int shard : name->shards)
                box.toRows.emplace_back(rowOf_.at(shard), ofACopy);
            if (!isEntry) {
                --count;
                takeFrom(others.share, name->share);
                for (const auto& [row, share] : box.toRows)
                    takeFrom(left[row], share);
            }
            flow_->names.push_back(std::move(box));
        }
        if (count > 0) {
            others.title = formatCount(count) + " more";
            others.detail = "names";
            for (std::size_t row = 0; row < left.size(); ++row)
                if (left[row][Read] + left[row][Write] > 0)
                    others.toRows.emplace_back(row, left[row]);
            flow_->names.push_back(std::move(others));
        }
    }

    void addHeadings() {
        const Placement& placement = table_->layout->placement();
        std::string rule = "in sorted order";
        if (!words_->hash.empty())
            rule = placement.positionOf({}) < 0 ? fmt::format("{} mod {}", words_->hash, placement.shardCount())
                                                : fmt::format("by {} range", words_->hash);
        flow_->namesHeading = {flow_->path.salts.namesForAWrite() > 1 ? "Copies" : "Stored names", rule};
        flow_->heatHeading = fmt::format("Load on each {}", words_->shard);
        flow_->rule = table_->rule();
        flow_->fullWaitS = fullWaitS(*run_, *frame_->snapshot.plan);
        flow_->failure = flow_->rule == Discipline::TokenBucket ? "throttled" : "timed out";
        const std::string fullWait = formatDuration(flow_->fullWaitS);
        switch (flow_->rule) {
        case Discipline::TokenBucket:
            flow_->queuesHeading = {"Capacity left", "throttles when empty"};
            break;
        case Discipline::Pool:
            flow_->connections = moment_->settings.cluster.pool;
            flow_->queuesHeading = {"Queue and pool", countOf(flow_->connections, "connection", "connections")};
            break;
        case Discipline::Log:
            flow_->queuesHeading = {"Unread messages", "full at " + fullWait + " behind"};
            flow_->failure.clear();
            break;
        default:
            flow_->queuesHeading = {table_->copies.readReplicas > 1
                                        ? fmt::format("Queues, 1 of {} copies", table_->copies.readReplicas)
                                        : "Queues",
                                    "time out after " + fullWait};
        }
    }

    /// The waiting requests arrived earlier, when the key may have had other names and rates.
    void addBacklogs() {
        const double lagS = frame_->snapshot.stocks.lagS;
        const double thenS = std::max(0.0, moment_->timeS - lagS);
        const KeyPath then =
            lagS > notableWaitS ? pathOf(*run_, thenS, spanUpTo(*run_, thenS), flow_->path.key) : KeyPath();
        for (FlowRow& row : flow_->rows)
            for (const Op op : bothOps) {
                double perS = 0;
                for (const int shard : row.station.shards)
                    if (shard < std::ssize(then.shardShares))
                        perS += then.shardShares[static_cast<std::size_t>(shard)][op] *
                                then.rates.perS(OfGroup::Passed, op);
                row.waitingPerS[op] = std::max(row.keyPerS[op], perS);
            }
    }

    void addGathering() {
        const double legs = namesPerRead();
        if (flow_->path.rates.perS(OfGroup::Admitted, Read) <= 0)
            return;
        if (const int copies = flow_->path.salts.namesForAWrite(); copies > 1)
            flow_->gathering = fmt::format("a read asks 1 copy;\na write goes to all {}", copies);
        if (legs < 1.5)
            return;
        double longestS = notableWaitS;
        for (std::size_t row = 0; row < flow_->rows.size(); ++row)
            if (const double waitS = stateOf(flow_->rows[row].station, *run_, *frame_).waitS;
                flow_->rows[row].keyPerS[Read] > 0 && waitS > longestS) {
                longestS = waitS;
                flow_->slowestRow = row;
            }
        const Source source = sourceAt(moment_->settings, flow_->path.rates.source);
        const bool isDivided = dividesReads(source.mitigations().salt) && source.itemsPerRead() > 1;
        flow_->gathering =
            fmt::format("a {} fetches all {},\n{}", flow_->cacheHeading ? "miss" : "read", formatCount(legs),
                        isDivided ? countOf(std::max(1.0, source.itemsPerRead() / legs), "item", "items") + " from each"
                                  : "and waits for the slowest");
    }

private:
    static void takeFrom(PerOp<double>& shares, const PerOp<double>& taken) {
        constexpr double rounding = 1e-9;
        for (const Op op : bothOps)
            shares[op] = shares[op] - taken[op] > rounding ? shares[op] - taken[op] : 0;
    }

    float peakOf(int shard) const { return shard < std::ssize(peaks_) ? peaks_[static_cast<std::size_t>(shard)] : 0; }

    double namesPerRead() const {
        double reads = 0;
        for (const PerOp<double>& shares : flow_->path.shardShares)
            reads += shares[Read];
        return reads / (table_->shareOfACopy(Read) * table_->layout->copies());
    }

    void addRow(Station station, std::string name) {
        const KeyPath& path = flow_->path;
        const StationState state = stateOf(station, *run_, *frame_);
        FlowRow row{std::move(station), std::move(name)};
        double load = 0;
        for (const int shard : row.station.shards) {
            rowOf_[shard] = flow_->rows.size();
            const auto index = static_cast<std::size_t>(shard);
            load = std::max(load, index < moment_->loads.size() ? moment_->loads[index] : state.load);
            const bool hasEntry = path.cacheEntry && std::ranges::count(path.cacheEntry->shards, shard) > 0;
            for (const Op op : bothOps)
                row.keyPerS[op] += path.shardShares[index][op] * path.rates.perS(OfGroup::Passed, op) +
                                   (hasEntry ? path.cacheEntry->perS[op] * table_->shareOfACopy(op) : 0);
        }
        if (row.station.of != Station::Of::Shards)
            load = row.station.of == Station::Of::Table ? moment_->report.units.tableLoad
                                                        : moment_->report.units.indexLoad;
        row.load = load;
        // A token bucket that is under its limit refuses only on behalf of the table or the index.
        row.fails = state.failedPerS >
                        std::max(healthyFailedShare * state.attemptsPerS, row.station.shards.empty() ? 1.0 : 0.0) &&
                    (table_->rule() != Discipline::TokenBucket || row.station.shards.empty() || state.load > 1);
        row.othersPerS = othersPerSAt(row.station, state);
        row.retriesPerS = state.retriesPerS > healthyFailedShare * state.attemptsPerS ? state.retriesPerS : 0;
        row.note = noteOn(row, state);
        flow_->rows.push_back(std::move(row));
    }

    /// What is left of a station's first attempts in this frame once the followed key's are taken away.
    double othersPerSAt(const Station& station, const StationState& state) const {
        const Report& report = moment_->report;
        const PerOp<double> own = flow_->path.rates.at(OfGroup::Asked);
        constexpr double rounding = 1e-3;
        if (report.reads.perS + report.writes.perS <= (1 + rounding) * (own[Read] + own[Write]))
            return 0;
        double perS = state.attemptsPerS - state.retriesPerS;
        for (const int shard : station.shards)
            for (const Op op : bothOps)
                perS -= flow_->path.shardShares[static_cast<std::size_t>(shard)][op] *
                        flow_->path.rates.perSIn(*frame_, OfGroup::Passed, op);
        return std::max(perS, 0.0);
    }

    std::string noteOn(const FlowRow& row, const StationState& state) const {
        const bool refuses = table_->rule() == Discipline::TokenBucket;
        if (row.station.of != Station::Of::Shards)
            return row.fails ? "throttles " + formatCount(state.failedPerS) + " /s" : "";
        if (row.fails) {
            const std::vector<ShardReport>& shards = moment_->report.shards;
            const auto shard = static_cast<std::size_t>(row.station.shards.front());
            const double now = shareOf(state.failedPerS, state.attemptsPerS);
            // The report's share is steadier than one frame's, but it lags a change.
            const bool isSteady =
                row.station.shards.size() == 1 && shard < shards.size() && now < burstyPeak * shards[shard].failedShare;
            return fmt::format("{} {} on {}", formatPercent(isSteady ? shards[shard].failedShare : now),
                               refuses ? "throttled" : "time out",
                               row.station.shards.size() == 1 ? fmt::format("this {}", words_->shard)
                                                              : fmt::format("these {}", words_->shards));
        }
        return state.waitS > notableWaitS ? formatDuration(state.waitS) + " behind" : "";
    }

    const Run* run_;
    const Moment* moment_;
    const Frame* frame_;
    const Tier* table_;
    const Vocabulary* words_;
    std::span<const float> peaks_;
    Flow* flow_;
    std::map<int, std::size_t> rowOf_;
};

} // namespace

Flow flowOf(const Run& run, const Moment& moment, const std::string& key, std::span<const float> peaks, FlowRoom room) {
    Flow flow;
    // The flow shows the present, so it uses a lesson page's span only if nothing changes within that span.
    const Span now = spanUpTo(run, moment.timeS);
    const Span page = moment.report.span;
    const bool isSteady = std::ranges::none_of(run.scenario.changes, [&](const Change& change) {
        return change.atS < page.toS && change.atS + change.rampS > page.fromS;
    });
    flow.path = pathOf(run, moment.timeS, isSteady ? page : now, key);

    FlowMaker maker(run, moment, peaks, flow);
    maker.addApplication();
    const std::vector<const PathName*> names = maker.namesToShow(std::max<std::size_t>(room.names, 3));
    maker.addRows(names, std::max<std::size_t>(room.rows, 4));
    maker.addNames(names);
    maker.addHeadings();
    maker.addBacklogs();
    maker.addGathering();
    return flow;
}

} // namespace hotlab
