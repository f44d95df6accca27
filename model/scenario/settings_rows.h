#pragma once

// What the files that declare the settings table share.

#include "model/base/limits.h"
#include "model/scenario/setting.h"

#include <cmath>
#include <tuple>
#include <type_traits>
#include <utility>

namespace hotlab::setting_rows {

/// The numbers that a setting takes.
struct Amount {
    Unit unit = Unit::None;
    Range range = {};
    SliderScale slider = {};
};

constexpr Range positiveRate{0.001, limits::ratePerS};

constexpr Amount requestRate{Unit::PerSecond, {0, limits::ratePerS}, {1, 1e6, true}};
constexpr Amount anyShare{Unit::Share, {0, 1}, {0, 1}};
constexpr Amount zipfExponent{Unit::None, {0, 3}, {0, 3}};
constexpr Amount eventCount{Unit::None, {0, 1e9}};

constexpr Amount seconds(double sliderMin, double sliderMax) {
    return {Unit::Seconds, {limits::shortestS, limits::longestS}, {sliderMin, sliderMax, true}};
}

constexpr Amount milliseconds(double sliderMin, double sliderMax) {
    return {Unit::Milliseconds, {limits::shortestS * 1e3, limits::longestS * 1e3}, {sliderMin, sliderMax, true}};
}

constexpr Amount megabytes(double sliderMax) {
    return {Unit::Megabytes, {0.000001, 1e9}, {1, sliderMax, true}};
}

constexpr Amount countUpTo(double most, double sliderMax) {
    return {Unit::None, {1, most}, {1, sliderMax, true}};
}

constexpr KindSet serverKinds{Kind::Hash, Kind::Cassandra, Kind::Redis, Kind::Bigtable};
constexpr KindSet queueKinds = serverKinds.with(Kind::Kafka);

template <typename T, typename... Those>
concept OneOf = (std::is_same_v<T, Those> || ...);

/// The value that a member pointer names, in whichever part of the settings has that member.
template <typename T, typename Part, typename MaybeConstSettings>
auto& valueIn(MaybeConstSettings& settings, ListIndexes at, T Part::*member) {
    using Wanted = std::conditional_t<std::is_const_v<MaybeConstSettings>, const Part&, Part&>;
    auto& cluster = settings.cluster;
    if constexpr (OneOf<Part, HotKey>) {
        return settings.families.at(at.family).workload.hotKeys.at(at.hotKey).*member;
    } else if constexpr (OneOf<Part, GlobalIndex>) {
        return cluster.indexes.at(at.index).*member;
    } else if constexpr (OneOf<Part, Workload, Salt, Bucket, Cache, Flush>) {
        auto& [workload, fixes] = settings.families.at(at.family);
        return std::get<Wanted>(std::tie(workload, fixes.salt, fixes.bucket, fixes.cache, fixes.flush)).*member;
    } else {
        auto parts =
            std::tie(settings, settings.client, cluster, cluster.tombstones, cluster.autoScaling, cluster.prices);
        return std::get<Wanted>(parts).*member;
    }
}

template <typename T>
constexpr Type typeOf() {
    if (std::is_same_v<T, bool>)
        return Type::Flag;
    if (std::is_enum_v<T>)
        return Type::Choice;
    if (std::is_arithmetic_v<T>)
        return std::is_integral_v<T> ? Type::Whole : Type::Number;
    if (std::is_same_v<T, std::string>)
        return Type::Text;
    return std::is_same_v<T, std::vector<double>> ? Type::Numbers : Type::Texts;
}

/// Enums travel as their index.
template <auto Member>
Binding bindingTo() {
    using T = std::remove_cvref_t<decltype(valueIn(std::declval<Settings&>(), {}, Member))>;
    static constexpr bool counted = typeOf<T>() == Type::Whole || typeOf<T>() == Type::Choice;
    return {typeOf<T>(),
            [](const Settings& settings, ListIndexes at) -> Value {
                if constexpr (counted)
                    return static_cast<double>(static_cast<std::int64_t>(valueIn(settings, at, Member)));
                else
                    return valueIn(settings, at, Member);
            },
            [](Settings& settings, ListIndexes at, const Value& value) {
                if constexpr (counted)
                    valueIn(settings, at, Member) = static_cast<T>(std::llround(std::get<double>(value)));
                else
                    valueIn(settings, at, Member) = std::get<T>(value);
            }};
}

/// A row under construction.
struct Row {
    Setting* setting;

    Row& help(std::string_view text) { return set(&Setting::help, text); }
    Row& zeroMeans(std::string_view word) { return set(&Setting::zeroMeans, word); }
    Row& choices(std::vector<Choice> all) { return set(&Setting::choices, std::move(all)); }
    Row& onlyFor(KindSet kinds) { return set(&Setting::kinds, kinds); }
    Row& timing(Timing timing) { return set(&Setting::timing, timing); }
    Row& assumed() { return set(&Setting::assumed, true); }

    template <typename Member>
    Row& set(Member Setting::*member, Member value) {
        setting->*member = std::move(value);
        return *this;
    }
};

/// Adds rows to the table. Unless a row says otherwise, it applies to these kinds, and a change can ramp it if it is a
/// number, and otherwise switch it.
struct Rows {
    std::vector<Setting>* table;
    KindSet kinds = {};

    Rows onlyFor(KindSet fewer) const { return {table, fewer}; }

    template <auto Member>
    Row add(std::string_view pointer, std::string_view label, const Amount& amount = {}) const {
        Setting& setting =
            table->emplace_back(Setting{pointer, bindingTo<Member>(), label, "", amount.unit, amount.range});
        setting.slider = amount.slider;
        return Row{&setting}.onlyFor(kinds).timing(setting.isNumber() ? Timing::Ramp : Timing::Step);
    }
};

void addWorkload(Rows rows);
void addCluster(Rows rows);
void addDynamoDb(Rows rows);
void addClient(Rows rows);
void addMitigations(Rows rows);

} // namespace hotlab::setting_rows
