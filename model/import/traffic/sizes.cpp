#include "model/import/traffic/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/systems/system.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <span>

namespace hotlab {
namespace {

struct ItemSize {
    int bytes = 0; // 0 if it is not known
    int itemsPerRead = 1;
    double writeUnitsFactor = 1;
    double readUnitsFactor = 1;
};

double roundedFactor(double factor) {
    return std::clamp(std::round(1e3 * factor) / 1e3, 0.001, 1000.0);
}

/// What the requests cost, over what they would if each had this size.
double unitsFactorOf(const Sizes& sizes, double bytes, Op op) {
    return roundedFactor(sizes.units / Sizes::of(sizes.requests, bytes, op).units);
}

/// A read of a log or a collection returns several items. One item is as large as the larger of its reads and writes.
ItemSize itemSizeOf(const KeyFacts& facts, Data data, Kind kind) {
    const bool hasUnits = isBilledByUnit(kind);
    const Sizes& reads = facts.sizes[Read];
    const double readBytes = reads.meanBytes();
    const Sizes& writes = facts.sizes[Write];
    const double mostRead = hasUnits ? limits::dynamoItemBytes : 1e9; // a query returns more than an item holds
    const double bytes =
        std::max(writes.meanBytes(), isOneItem(data) || writes.requests == 0 ? std::min(readBytes, mostRead) : 0);
    ItemSize size{static_cast<int>(std::clamp(std::round(bytes), 1.0, 1e9))};
    if (!isOneItem(data))
        size.itemsPerRead = static_cast<int>(std::clamp(std::round(readBytes / size.bytes), 1.0, 1e6));
    if (hasUnits && writes.requests > 0)
        size.writeUnitsFactor = unitsFactorOf(writes, size.bytes, Write);
    if (hasUnits && reads.requests > 0) {
        const double least = writes.meanBytes() > readBytes ? 1 : 0; // a part of an item is charged as all of it
        size.readUnitsFactor = std::max(least, unitsFactorOf(reads, 1.0 * size.bytes * size.itemsPerRead, Read));
    }
    return size;
}

bool tellsOfCosts(const KeyFacts& facts) {
    return facts.itemBytes() > 0 || facts.transactions[Read].ofAll > 0;
}

/// With the reads in transactions, which cost twice as much as strong ones. Without sizes, the factors that were given
/// still hold; that for reads may already allow for the transactions.
ItemSize costsOf(const KeyFacts& facts, const Source& source, const FamilyTraffic& family, const Cluster& cluster) {
    const double share = isBilledByUnit(cluster.kind) ? facts.transactions[Read].share() : 0;
    const double byTransactions = 1 + share * (cluster.strongReads ? 1 : 3);
    if (facts.itemBytes() == 0) {
        const double given = source.key().readUnitsFactor > 0 ? source.key().readUnitsFactor : family.givenReadFactor;
        return {.writeUnitsFactor = source.writeUnitsFactor(),
                .readUnitsFactor = std::max(given, roundedFactor(byTransactions))};
    }
    ItemSize size = itemSizeOf(facts, source.data(), cluster.kind);
    size.readUnitsFactor = roundedFactor(size.readUnitsFactor * byTransactions);
    return size;
}

/// A time in which the reads or the writes were larger than usual.
struct SizeBurst {
    double fromShare = 0; // of the period
    double toShare = 0;
    Sizes sizes;
};

/// Windows are joined so that each has enough requests for a mean.
constexpr double requestsForAMean = 100;
/// By which a window's cost must exceed what the most requests in a window would cost at the overall mean.
constexpr double notablyLarger = 1.25;

Sizes sumOfSizes(std::span<const Sizes> windows) {
    Sizes sum;
    for (const Sizes& window : windows)
        sum.add(window);
    return sum;
}

/// The time in which requests were so much larger than usual that their cost a second peaked there, if there is one. A
/// mean size would hide that peak.
std::optional<SizeBurst> burstIn(std::span<const Sizes> fine, double Sizes::*cost) {
    const auto meanOf = [&](const Sizes& sizes) { return sizes.requests > 0 ? sizes.*cost / sizes.requests : 0; };
    const Sizes all = sumOfSizes(fine);
    const auto joined = static_cast<std::size_t>(
        std::ceil(requestsForAMean / std::max(std::ranges::max(fine, {}, &Sizes::requests).requests, 0.01)));
    std::vector<Sizes> windows;
    for (std::size_t at = 0; at < fine.size(); at += joined)
        windows.push_back(sumOfSizes(fine.subspan(at, std::min(joined, fine.size() - at))));
    const auto peak = std::ranges::max_element(windows, {}, cost);
    if ((*peak).*cost <= notablyLarger * meanOf(all) * std::ranges::max(windows, {}, &Sizes::requests).requests)
        return std::nullopt;
    const auto isUsual = [&](const Sizes& window) { return meanOf(window) < 0.8 * meanOf(*peak); };
    const auto first = std::find_if(std::make_reverse_iterator(peak), windows.rend(), isUsual).base();
    const auto last = std::find_if(peak, windows.end(), isUsual);
    const auto shareAt = [&](auto window) {
        return std::min(1.0, static_cast<double>(window - windows.begin()) * static_cast<double>(joined) /
                                 static_cast<double>(fine.size()));
    };
    return SizeBurst{shareAt(first), shareAt(last), sumOfSizes({first, last})};
}

/// The sizes of some keys, outside their bursts and in them.
class SizeHistory {
public:
    SizeHistory(const KeyFacts& facts, Kind kind) : usual_(facts) {
        for (const Op op : bothOps) {
            if (facts.sizesOverTime[op] && facts.sizes[op].requests > 0)
                bursts_[op] = burstIn(*facts.sizesOverTime[op], isBilledByUnit(kind) ? &Sizes::units : &Sizes::bytes);
            // Without the burst's requests, unless hardly any others are left.
            if (const std::optional<SizeBurst>& burst = bursts_[op];
                burst && usual_.sizes[op].requests > 1.1 * burst->sizes.requests)
                usual_.sizes[op].add(burst->sizes, -1);
        }
    }

    const KeyFacts& usual() const { return usual_; }

    /// At a share of the period; with none, in both bursts at once.
    KeyFacts at(std::optional<double> share) const {
        KeyFacts facts = usual_;
        for (const Op op : bothOps)
            if (const std::optional<SizeBurst>& burst = bursts_[op];
                burst && (!share || (*share >= burst->fromShare && *share < burst->toShare)))
                facts.sizes[op] = burst->sizes;
        return facts;
    }

    /// The shares of the period at which a burst starts or ends.
    std::set<double> edges() const {
        std::set<double> shares;
        for (const std::optional<SizeBurst>& burst : bursts_)
            if (burst)
                shares.insert({burst->fromShare, burst->toShare});
        return shares;
    }

private:
    KeyFacts usual_;
    PerOp<std::optional<SizeBurst>> bursts_;
};

template <typename KeyOrWorkload>
void setSizeOf(KeyOrWorkload& target, const ItemSize& size) {
    target.writeUnitsFactor = size.writeUnitsFactor;
    target.readUnitsFactor = size.readUnitsFactor;
    if (size.bytes > 0)
        std::tie(target.itemBytes, target.itemsPerRead) = std::pair{size.bytes, size.itemsPerRead};
}

Change changeOfSize(const Source& source, const ItemSize& size, double atS, Kind kind) {
    Change change{atS, 0, {}};
    const auto set = [&](const char* row, double value) {
        const Field field = fieldAt(std::string(source.isHot() ? "/workload/hot_keys/0/" : "/workload/") + row);
        change.set.push_back({field.movedTo(source.at).pointer(), value});
    };
    set("item_bytes", size.bytes);
    if (!isOneItem(source.data()))
        set("items_per_read", size.itemsPerRead);
    if (isBilledByUnit(kind)) {
        set("write_units_factor", size.writeUnitsFactor);
        set("read_units_factor", size.readUnitsFactor);
    }
    return change;
}

/// A background without sizes takes those of its family's hot keys.
void setSizeOfFamily(MeasuredTraffic& traffic, std::size_t number, KeyFacts background, const Cluster& cluster) {
    const bool lacksSizes = background.itemBytes() == 0;
    for (const KeyTraffic& key : traffic.keys)
        if (lacksSizes && key.family == number)
            for (const Op op : bothOps)
                background.sizes[op].add(key.facts.sizes[op]);
    Family& family = traffic.families[number].family;
    if (tellsOfCosts(background))
        setSizeOf(family.workload, costsOf(background, {0, {number}, &family}, traffic.families[number], cluster));
}

void setWriteTransactions(MeasuredTraffic& traffic) {
    const auto shareOf = [](const Transactions& writes) { return std::round(1e3 * writes.share()) / 1e3; };
    std::vector<Transactions> ofHotKeys(traffic.families.size()); // for a background with no writes
    for (const KeyTraffic& key : traffic.keys)
        ofHotKeys[key.family].add(key.facts.transactions[Write]);
    for (std::size_t number = 0; number < traffic.families.size(); ++number) {
        const Transactions& own = traffic.families[number].facts.transactions[Write];
        if (const Transactions& writes = own.ofAll > 0 ? own : ofHotKeys[number]; writes.ofAll > 0)
            traffic.families[number].family.workload.transactionShare = shareOf(writes);
    }
    for (KeyTraffic& key : traffic.keys)
        if (const Transactions& writes = key.facts.transactions[Write]; writes.ofAll > 0)
            key.key.transactionFactor =
                shareOf(writes) == traffic.sourceOf(key).workload().transactionShare ? 0 : 1 + shareOf(writes);
}

} // namespace

void setSizes(MeasuredTraffic& traffic, const Cluster& cluster) {
    const Kind kind = cluster.kind;
    if (isBilledByUnit(kind))
        setWriteTransactions(traffic);
    std::vector<bool> isSteady;
    for (std::size_t number = 0; number < traffic.families.size(); ++number) {
        const SizeHistory background(traffic.families[number].facts, kind);
        isSteady.push_back(background.edges().empty());
        setSizeOfFamily(traffic, number, background.usual(), cluster);
    }
    for (KeyTraffic& key : traffic.keys) {
        if (!tellsOfCosts(key.facts))
            continue;
        const Source source = traffic.sourceOf(key);
        setSizeOf(key.key,
                  costsOf(SizeHistory(key.facts, kind).usual(), source, traffic.families[key.family], cluster));
        // At 0 a key has its family's value, and with that the background's bursts.
        const auto follow = [&](auto& own, auto ofFamily) { own = isSteady[key.family] && own == ofFamily ? 0 : own; };
        follow(key.key.itemBytes, source.workload().itemBytes);
        follow(key.key.writeUnitsFactor, source.workload().writeUnitsFactor);
        follow(key.key.readUnitsFactor, source.workload().readUnitsFactor);
        follow(key.key.itemsPerRead, source.workload().itemsPerRead);
        key.key.itemsPerRead = isOneItem(source.data()) ? 0 : key.key.itemsPerRead;
    }
}

HotKey atItsLargest(const MeasuredTraffic& traffic, const KeyTraffic& key, const Cluster& cluster) {
    HotKey largest = key.key;
    if (tellsOfCosts(key.facts))
        setSizeOf(largest, costsOf(SizeHistory(key.facts, cluster.kind).at({}), traffic.sourceOf(key),
                                   traffic.families[key.family], cluster));
    return largest;
}

std::vector<Change> sizeChanges(const MeasuredTraffic& traffic, const Cluster& cluster, ImportNotes& notes) {
    const Kind kind = cluster.kind;
    std::vector<Change> changes;
    std::vector<std::string> names;
    const auto add = [&](const Source& source, const KeyFacts& facts) {
        const SizeHistory history(facts, kind);
        for (const double share : history.edges())
            changes.push_back(
                changeOfSize(source, costsOf(history.at(share), source, traffic.families[source.at.family], cluster),
                             std::round(share * traffic.periodS.value_or(0)), kind));
        if (!history.edges().empty())
            names.push_back(source.isHot() ? cited(source.name()) : "the background");
    };
    std::vector<std::size_t> hotKeys(traffic.families.size());
    for (const KeyTraffic& key : traffic.keys) {
        Source source = traffic.sourceOf(key);
        source.at = {key.family, hotKeys[key.family]++};
        add(source, key.facts);
    }
    for (std::size_t number = 0; number < traffic.families.size(); ++number)
        add({0, {number}, &traffic.families[number].family}, traffic.families[number].facts);
    if (!names.empty())
        notes.push_back(fmt::format("The requests of {}{} are larger for a time, which the scenario has as changes. "
                                    "Only the worst such time of each key's reads, and of its writes, is kept.",
                                    names.front(), names.size() > 1 ? " and others" : ""));
    return changes;
}

} // namespace hotlab
