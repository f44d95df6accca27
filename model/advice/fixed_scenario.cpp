#include "model/advice/fixed_scenario.h"

#include "model/scenario/overriding_changes.h"
#include "model/scenario/timeline.h"

#include <algorithm>
#include <utility>

namespace hotlab {
namespace {

bool isACache(const Field& field) {
    return field.setting->pointer == "/mitigations/cache/ttl_s";
}

bool canBeLost(const Field& field) {
    constexpr std::array<std::string_view, 4> counts{"/cluster/shards", "/cluster/replicas", "/cluster/consumers",
                                                     "/cluster/pool"};
    return isACache(field) || std::ranges::count(counts, field.setting->pointer) > 0;
}

/// As many are lost as without the fix, and what the scenario itself adds beyond the fix is still added.
double leftAfter(double fixed, const Stock& stock) {
    if (isACache(stock.field))
        return stock.left == 0 && stock.most > 0 ? 0 : fixed;
    return std::max(fixed, stock.most) - (stock.most - stock.left);
}

enum class IdleChanges : std::uint8_t { Keep, Drop };

/// Gives the scenario's changes to one setting the values that they have after the fix.
void rewriteChanges(Scenario& scenario, std::span<const std::size_t> order, const Assignment& fixed, IdleChanges idle) {
    const Field field = fieldAt(fixed.pointer);
    double most = canBeLost(field) ? std::get<double>(field.get(scenario.start)) : 0;
    Value before = fixed.value;
    for (const std::size_t change : order) {
        std::vector<Assignment>& set = scenario.changes[change].set;
        const auto own = std::ranges::find(set, fixed.pointer, &Assignment::pointer);
        if (own == set.end())
            continue;
        if (canBeLost(field)) {
            const double left = std::get<double>(own->value);
            most = std::max(most, left);
            own->value = leftAfter(std::get<double>(fixed.value), {field, most, left});
        } else {
            own->value = fixed.value;
        }
        if (std::exchange(before, own->value) == own->value && idle == IdleChanges::Drop)
            set.erase(own);
    }
}

} // namespace

std::vector<Stock> stocksAt(const Scenario& scenario, const Settings& now, double timeS) {
    std::vector<Stock> stocks;
    for (const Change& change : scenario.changes)
        for (const Assignment& assignment : change.set) {
            const Field field = fieldAt(assignment.pointer);
            if (!canBeLost(field))
                continue;
            const auto known = std::ranges::find(stocks, field, &Stock::field);
            const double left = std::get<double>(field.get(now));
            Stock& stock = known != stocks.end()
                               ? *known
                               : stocks.emplace_back(
                                     Stock{field, std::max(left, std::get<double>(field.get(scenario.start))), left});
            if (change.atS + change.rampS <= timeS)
                stock.most = std::max(stock.most, std::get<double>(assignment.value));
        }
    return stocks;
}

Settings withNothingLost(Settings settings, std::span<const Stock> stocks) {
    for (const Stock& stock : stocks)
        if (stock.left == 0 || !isACache(stock.field))
            stock.field.set(settings, stock.most);
    return settings;
}

Settings withAssignments(Settings settings, std::span<const Assignment> set, std::span<const Stock> stocks) {
    for (const Assignment& assignment : set) {
        const Field field = fieldAt(assignment.pointer);
        const auto stock = std::ranges::find(stocks, field, &Stock::field);
        field.set(settings,
                  stock == stocks.end() ? assignment.value : leftAfter(std::get<double>(assignment.value), *stock));
    }
    return settings;
}

Scenario withAssignments(Scenario scenario, std::span<const Assignment> set) {
    const std::vector<std::size_t> order = changesInOrder(scenario);
    for (const Assignment& assignment : set)
        rewriteChanges(scenario, order, assignment, IdleChanges::Drop);
    std::erase_if(scenario.changes, [](const Change& change) { return change.set.empty(); });
    scenario.start = withAssignments(std::move(scenario.start), set);
    return scenario;
}

std::vector<Assignment> overridesFor(const Scenario& scenario, std::span<const Assignment> set) {
    const std::vector<std::size_t> order = changesInOrder(scenario);
    std::vector<Assignment> overrides(set.begin(), set.end());
    Scenario fixed = scenario;
    for (const Assignment& assignment : set) {
        rewriteChanges(fixed, order, assignment, IdleChanges::Keep);
        const std::vector<OverridingChange> own = changesOverriding(scenario, assignment.pointer);
        const std::vector<OverridingChange> rewritten = changesOverriding(fixed, assignment.pointer);
        for (std::size_t i = 0; i < own.size(); ++i)
            if (rewritten[i].assignment != own[i].assignment)
                overrides.push_back({own[i].valuePointer, rewritten[i].assignment.value});
    }
    return overrides;
}

} // namespace hotlab
