#pragma once

// What the files that declare the settings table share.

#include "model/base/limits.h"
#include "model/scenario/setting.h"

#include <cmath>
#include <type_traits>

namespace hotlab::rows {

std::vector<Setting> workload();
std::vector<Setting> cluster();
std::vector<Setting> dynamoDb();
std::vector<Setting> client();
std::vector<Setting> mitigations();

constexpr Range anyRate{0, limits::ratePerS};
constexpr Range positiveRate{0.001, limits::ratePerS};
constexpr Range anySeconds{limits::shortestS, limits::longestS};
constexpr Range anyMilliseconds{limits::shortestS * 1e3, limits::longestS * 1e3};
constexpr Range anyShare{0, 1};

template <typename Owner, typename Member>
auto& follow(Owner& owner, Subscripts at, Member member) {
    auto& found = owner.*member;
    using Found = std::remove_cvref_t<decltype(found)>;
    if constexpr (std::is_same_v<Found, std::vector<Family>>)
        return found.at(at.family);
    else if constexpr (std::is_same_v<Found, std::vector<HotKey>>)
        return found.at(at.hotKey);
    else if constexpr (std::is_same_v<Found, std::vector<GlobalIndex>>)
        return found.at(at.index);
    else
        return found;
}

template <typename Owner, typename Member, typename... Rest>
auto& follow(Owner& owner, Subscripts at, Member member, Rest... rest) {
    return follow(follow(owner, at, member), at, rest...);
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

/// Binds a row to the member at the end of a path of member pointers from Settings. Enums travel as their index.
template <auto... Path>
Binding member() {
    using T = std::remove_cvref_t<decltype(follow(std::declval<Settings&>(), {}, Path...))>;
    static constexpr bool counted = typeOf<T>() == Type::Whole || typeOf<T>() == Type::Choice;
    return {typeOf<T>(),
            [](const Settings& settings, Subscripts at) -> Value {
                if constexpr (counted)
                    return static_cast<double>(static_cast<std::int64_t>(follow(settings, at, Path...)));
                else
                    return follow(settings, at, Path...);
            },
            [](Settings& settings, Subscripts at, const Value& value) {
                if constexpr (counted)
                    follow(settings, at, Path...) = static_cast<T>(std::llround(std::get<double>(value)));
                else
                    follow(settings, at, Path...) = std::get<T>(value);
            }};
}

template <auto... Path>
constexpr auto inWorkload = member<&Settings::families, &Family::workload, Path...>;
template <auto Member>
constexpr auto inHotKey = member<&Settings::families, &Family::workload, &Workload::hotKeys, Member>;
template <auto... Path>
constexpr auto inCluster = member<&Settings::cluster, Path...>;
template <auto Member>
constexpr auto inClient = member<&Settings::client, Member>;
template <auto... Path>
constexpr auto inMitigations = member<&Settings::families, &Family::mitigations, Path...>;

constexpr KindSet serverKinds{Kind::Hash, Kind::Cassandra, Kind::Redis, Kind::Bigtable};
constexpr KindSet queueKinds{Kind::Hash, Kind::Cassandra, Kind::Redis, Kind::Kafka, Kind::Bigtable};

} // namespace hotlab::rows
