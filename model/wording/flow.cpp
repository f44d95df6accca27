#include "model/wording/flow.h"

#include "model/base/quantity.h"
#include "model/results/totals.h"
#include "model/run/health.h"
#include "model/wording/readings.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <numeric>

namespace hotlab {
namespace {

/// A shorter wait is not mentioned.
constexpr double notableWaitS = 0.05;

std::string rateInWords(double perS, Op op, const Vocabulary& words) {
    const std::string rate = formatRate(perS);
    const std::string_view many = op == Read ? "reads" : words.lag.empty() ? "writes" : words.requests;
    return fmt::format("{} {} /s", rate, many.substr(0, many.size() - (rate == "1" ? 1 : 0)));
}

class FlowMaker {
public:
    FlowMaker(const Run& run, const Moment& moment, std::span<const float> peaks, Flow& flow)
        : run_(&run), moment_(&moment), frame_(&run.frameAt(moment.drawnAtS)), table_(&frame_->snapshot.plan->table()),
          words_(&vocabularyOf(moment.settings.cluster.kind)), peaks_(peaks), flow_(&flow) {}

    void addApplication() {
        const Settings& settings = moment_->settings;
        const KeyRates& rates = flow_->path.rates;
        const Source source = sourceAt(settings, rates.source);
        flow_->appServers = settings.client.appServers;
        flow_->flushS = source.isMerged() ? source.mitigations().flush.intervalS : 0;
        const std::string servers =
            countOf(flow_->appServers, words_->appServer, fmt::format("{}s", words_->appServer));
        flow_->apps = {servers.substr(0, servers.rfind(' ')), servers.substr(servers.rfind(' ') + 1)};
        if (const HotKey& key = source.key(); key.blocked || key.capPerS > 0)
            flow_->cap = key.blocked ? "blocked" : "cap: " + formatCount(key.capPerS) + " /s";
        for (const Op op : bothOps)
            if (rates.perS(OfGroup::Asked, op) > 0)
                flow_->asked[op] = {rateInWords(rates.perS(OfGroup::Asked, op), op, *words_),
                                    isBursty(moment_->report) ? "on average" : ""};
        if (flow_->flushS > 0 && rates.perS(OfGroup::Asked, Write) > 0)
            flow_->asked[Write].detail = "merged into " + formatRate(rates.perS(OfGroup::Passed, Write)) + " /s";

        const double reads = rates.perS(OfGroup::Admitted, Read);
        flow_->cache = source.mitigations().cache;
        if (source.isCached() && reads > 0) {
            flow_->hits = formatPercent(1 - shareOf(rates.perS(OfGroup::Passed, Read), reads)) + " hit";
            flow_->showsExpiries = entryLeftS(*run_, rates, flow_->cache, moment_->drawnAtS).has_value();
        }
    }

    /// One from each shard in turn, the hottest first. They are then put in the order of their shards, so that the
    /// lines to the rows do not cross.
    std::vector<const PathName*> namesToShow(std::size_t most) const {
        const KeyPath& path = flow_->path;
        std::vector<const PathName*> names;
        std::map<int, int> namesOn;
        std::map<const PathName*, int> turns;
        for (const PathName& name : path.names) {
            names.push_back(&name);
            turns[&name] = namesOn[name.shards.front()]++;
        }
        std::ranges::stable_sort(names, std::greater<>(), [&](const PathName* name) {
            return std::tuple(name->isOldName, name->share[Write] > 0, -turns[name], peakOf(name->shards.front()));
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
        const bool hasIndex =
            !frame_->snapshot.plan->indexes().empty() || !run_->frames.back().snapshot.plan->indexes().empty();
        most -= (hasTable ? 1 : 0) + (hasIndex ? 1 : 0);

        // Shards get rows in this order. Among equals, those with the higher peak come first.
        enum Priority : int { Marked, HoldsAName, HoldsACopy, Other };
        std::vector<Priority> priorities(std::max<std::size_t>(table_->layout->shardCount(), peaks_.size()), Other);
        for (const PathName* name : names)
            for (const int shard : name->shards) {
                Priority& priority = priorities.at(static_cast<std::size_t>(shard));
                priority = std::min(priority, shard == name->shards.front() ? HoldsAName : HoldsACopy);
            }
        priorities.at(static_cast<std::size_t>(moment_->shard)) = Marked;

        std::vector<int> shards(priorities.size());
        std::iota(shards.begin(), shards.end(), 0);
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
                left[row][op] += shareOn(path, shard, op);
        FlowName others{{}, {namesPerRead(), static_cast<double>(path.salts.namesForAWrite())}};
        double count = path.allNames;

        for (const PathName* name : names) {
            const bool isEntry = path.cacheEntry && name == &*path.cacheEntry;
            FlowName box{name->label + (name->isOldName ? " (old name)" : ""), name->share,
                         isEntry ? OfGroup::CacheEntry : OfGroup::Passed};
            box.description = describe(*name);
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
            for (std::size_t row = 0; row < left.size(); ++row)
                if (left[row][Read] + left[row][Write] > 0)
                    others.toRows.emplace_back(row, left[row]);
            flow_->names.push_back(std::move(others));
        }
    }

    /// Where keys are sorted, the other hot keys stand beside this one's names, since a split point is what parts them.
    void addSplitPoints(std::size_t most) {
        const Placement& placement = table_->layout->placement();
        std::vector<FlowName>& names = flow_->names;
        const bool hasRest =
            static_cast<double>(names.size()) - (flow_->path.cacheEntry ? 1 : 0) < flow_->path.allNames;
        if (!words_->hash.empty())
            return;
        for (const Source& source : hotKeysOf(moment_->settings))
            if (names.size() < most && !hasRest && source.name() != flow_->path.key) {
                const Landing landing = keyMapAt(*run_, moment_->drawnAtS, source.name()).names.front();
                names.push_back({.title = landing.name,
                                 .toRows = {{rowOf_.at(landing.shards.front()), {}}},
                                 .isOfAnotherKey = true});
            }
        const std::span<FlowName> sorted = std::span(names).first(names.size() - (hasRest ? 1 : 0));
        std::ranges::sort(sorted, {}, &FlowName::title);
        std::string last;
        for (FlowName& name : sorted)
            if (const std::string split = placement.splitBefore(name.title); std::exchange(last, split) != split)
                name.splitPoint = split;
    }

    void addHeadings(std::size_t mostPools) {
        const Placement& placement = table_->layout->placement();
        Caption& names = flow_->namesHeading;
        names = {flow_->path.salts.namesForAWrite() > 1 ? "Copies" : "Stored names", ""};
        if (words_->hash.empty())
            names = {"Sorted rows", "and their split points"};
        else
            names.detail = placement.positionOf({}) < 0 ? fmt::format("{} mod {}", words_->hash, placement.shardCount())
                                                        : fmt::format("by {} range", words_->hash);
        flow_->loadHeading = showsPeaks(moment_->report, moment_->byMeanLoad) ? "Peak" : "Load";
        flow_->fullWaitS = fullWaitS(*run_, *frame_->snapshot.plan);
        flow_->queuesHeading = {"Queues", table_->copies.readReplicas > 1
                                              ? fmt::format("of 1 of {} copies", table_->copies.readReplicas)
                                              : "time out after " + formatDuration(flow_->fullWaitS)};
        if (table_->rule() == Discipline::TokenBucket) {
            flow_->form = Flow::Form::Tokens;
            flow_->queuesHeading = {"Capacity left", "throttles when empty"};
        } else if (table_->rule() == Discipline::Log) {
            flow_->form = Flow::Form::Log;
            names.title = "Keys";
            flow_->queuesHeading = {fmt::format("Unread {}", words_->requests),
                                    fmt::format("in each {}", words_->shard)};
            flow_->serversHeading = capitalized(words_->servers);
        } else if (table_->rule() == Discipline::Pool) {
            flow_->connections = moment_->settings.cluster.pool;
            flow_->reserved = sourceAt(moment_->settings, flow_->path.rates.source).key().reservedConnections;
            flow_->hasLocks = frame_->snapshot.plan->chargeOf(flow_->path.rates.source, Write).lockS > 0;
            flow_->serversHeading = countOf(flow_->connections, "connection", "connections");
            flow_->queuesHeading = {"Queue and pool", flow_->serversHeading};
            if (flow_->rows.size() <= mostPools) {
                flow_->form = Flow::Form::Pool;
                flow_->queuesHeading = {"Waiting", ""};
                names = {flow_->hasLocks ? "Row locks" : "Rows", ""};
            }
        }
    }

    void addTrouble() {
        const Report& report = moment_->report;
        const auto shard = static_cast<std::size_t>(moment_->shard);
        if (flow_->form == Flow::Form::Log) {
            flow_->trouble = report.store.lagS > notableWaitS ? readingOf(*moment_, "/store/lag_s") + " behind" : "";
            return;
        }
        // A token bucket that is under its limit refuses only on behalf of the table or an index.
        if (flow_->form == Flow::Form::Tokens && report.shards[shard].peakLoad <= 1) {
            if (worstFailedShare(report) > healthyFailedShare &&
                std::max(report.units.peakIndexLoad, report.units.peakTableLoad) > 1)
                flow_->trouble = report.units.peakIndexLoad > report.units.peakTableLoad
                                     ? "the index throttles"
                                     : "the table's limit throttles";
            return;
        }
        if (report.shards[shard].failedShare <= healthyFailedShare)
            return;
        flow_->trouble =
            fmt::format("{} {}{} on {} {}", readingOf(*moment_, "/shards/0/failed_share", shard),
                        report.store.retryAmplification > 1 + healthyFailedShare ? "of attempts " : "",
                        flow_->form == Flow::Form::Tokens ? "are throttled" : "time out", words_->shard, shard);
        if (flow_->form == Flow::Form::Pool && !report.hotKeys.empty() &&
            failedShareOfAll(report.background) > healthyFailedShare)
            flow_->trouble += ", other keys too";
    }

    /// The waiting requests arrived earlier, when the key may have had other names and rates.
    void addBacklogs() {
        const double lagS = frame_->snapshot.stocks.lagS;
        const double thenS = std::max(0.0, moment_->drawnAtS - lagS);
        const KeyPath then =
            lagS > notableWaitS ? pathOf(*run_, thenS, spanUpTo(*run_, thenS), flow_->path.key) : KeyPath();
        for (FlowRow& row : flow_->rows)
            for (const Op op : bothOps) {
                double perS = 0;
                for (const int shard : row.station.shards)
                    perS += shareOn(then, shard, op) * then.rates.perS(OfGroup::Passed, op);
                row.waitingPerS[op] = std::max(row.keyPerS[op], perS);
            }
    }

    void addFanOut() {
        const double legs = namesPerRead();
        if (flow_->path.rates.perS(OfGroup::Admitted, Read) <= 0)
            return;
        if (const int copies = flow_->path.salts.namesForAWrite(); copies > 1)
            flow_->asked[Write].detail = fmt::format("each goes to all {}", copies);
        if (legs < 1.5)
            return;
        double longestS = notableWaitS;
        for (std::size_t row = 0; row < flow_->rows.size(); ++row)
            if (const double waitS = stateOf(flow_->rows[row].station, *run_, *frame_).waitS;
                flow_->rows[row].keyPerS[Read] > 0 && waitS > longestS) {
                longestS = waitS;
                flow_->slowestRow = row;
            }

        flow_->asked[Read].detail =
            fmt::format("{} fetches all {}", flow_->hits.empty() ? "each" : "a miss", formatCount(legs));
    }

private:
    static void takeFrom(PerOp<double>& shares, const PerOp<double>& taken) {
        constexpr double rounding = 1e-9;
        for (const Op op : bothOps)
            shares[op] = shares[op] - taken[op] > rounding ? shares[op] - taken[op] : 0;
    }

    /// Of a key's requests. A shard that has yet to join has none.
    static double shareOn(const KeyPath& path, int shard, Op op) {
        return shard < std::ssize(path.shardShares) ? path.shardShares[static_cast<std::size_t>(shard)][op] : 0;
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
        row.isInUse = row.station.shards.empty();
        for (const int shard : row.station.shards) {
            rowOf_[shard] = flow_->rows.size();
            row.isInUse = row.isInUse || (shard < table_->layout->shardCount() && table_->layout->inUse(shard));
            const bool hasEntry = path.cacheEntry && std::ranges::count(path.cacheEntry->shards, shard) > 0;
            for (const Op op : bothOps)
                row.keyPerS[op] += shareOn(path, shard, op) * path.rates.perS(OfGroup::Passed, op) +
                                   (hasEntry ? path.cacheEntry->perS[op] * table_->shareOfACopy(op) : 0);
        }
        row.isMarked = row.station.shards == std::vector{moment_->shard};
        row.load = loadOf(row.station, *moment_);
        row.loadLabel = loadLabel(row.station, *moment_);
        const auto sharesItsServer = [&](const FlowRow& other) {
            return row.station.shards.size() == 1 && other.station.shards.size() == 1 &&
                   table_->leaders.of(row.station.shards.front()) == table_->leaders.of(other.station.shards.front());
        };
        row.server = static_cast<std::size_t>(std::ranges::find_if(flow_->rows, sharesItsServer) - flow_->rows.begin());
        row.othersPerS = othersPerSAt(row.station, state);
        row.retriesPerS = state.retriesPerS > healthyFailedShare * state.attemptsPerS ? state.retriesPerS : 0;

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
                perS -= shareOn(flow_->path, shard, op) * flow_->path.rates.perSIn(*frame_, OfGroup::Passed, op);
        return std::max(perS, 0.0);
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
    flow.path = pathOf(run, moment.drawnAtS, moment.report.span, key);

    FlowMaker maker(run, moment, peaks, flow);
    maker.addApplication();
    const std::vector<const PathName*> names = maker.namesToShow(std::max<std::size_t>(room.names, 3));
    maker.addRows(names, std::max<std::size_t>(room.rows, 4));
    maker.addNames(names);
    maker.addSplitPoints(room.names);
    maker.addHeadings(room.pools);
    maker.addTrouble();
    maker.addBacklogs();
    maker.addFanOut();
    return flow;
}

} // namespace hotlab
