#include "model/engine/latency_laws.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hotlab {
namespace {

/// A number's exponent and its leading bits.
std::uint64_t coarse(double value, unsigned bits) {
    return std::bit_cast<std::uint64_t>(value) >> (52 - bits);
}

std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ bits >> 32U) * 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ bits >> 29U) * 0xbf58476d1ce4e5b9ULL;
    return bits ^ bits >> 32U;
}

/// Never 0, and the same for any order of the parts.
std::uint64_t keyOf(const Law& law) {
    const ShardTime& time = law.time;
    // What is small beside the rest of the time need not tell two laws apart.
    const double floorS = time.fixedS / 128;
    const std::uint64_t form =
        static_cast<std::uint64_t>(law.form) + 8 * law.op + 16 * static_cast<std::uint64_t>(law.needed);
    const std::uint64_t first =
        coarse(time.fixedS, 7) << 40U | coarse(time.mostS, 7) << 20U | coarse(time.spreadS + floorS, 4);
    const std::uint64_t second = coarse(time.serviceS + floorS, 5) << 44U | coarse(time.busy + 0.25, 3) << 28U |
                                 coarse(time.queueS + floorS, 4) << 10U | form;
    std::uint64_t parts = 0;
    for (const LawTerm& term : law.parts)
        parts += mixed(coarse(term.weight, 6) << 32U | term.law);
    return mixed((mixed(first) + second) ^ parts) | 1U;
}

} // namespace

void addTerm(Mixture& mixture, LawId law, double weight) {
    if (weight <= 0)
        return;
    const auto recent = mixture.end() - std::min<std::ptrdiff_t>(8, std::ssize(mixture));
    const auto same = std::ranges::find(recent, mixture.end(), law, &LawTerm::law);
    if (same == mixture.end())
        mixture.push_back({law, weight});
    else
        same->weight += weight;
}

void gatherTerms(Mixture& mixture) {
    std::ranges::sort(mixture, {}, &LawTerm::law);
    std::size_t kept = 0;
    for (const LawTerm& term : mixture) {
        if (kept > 0 && mixture[kept - 1].law == term.law)
            mixture[kept - 1].weight += term.weight;
        else
            mixture[kept++] = term;
    }
    mixture.resize(kept);
}

LatencyLaws::Slot& LatencyLaws::slotFor(std::uint64_t key) {
    const std::size_t mask = known_.size() - 1;
    std::size_t index = key >> 1U & mask;
    while (known_[index].key != 0 && known_[index].key != key)
        index = (index + 1) & mask;
    return known_[index];
}

LawId LatencyLaws::add(Law law) {
    const std::uint64_t key = keyOf(law);
    Slot& slot = slotFor(key);
    if (slot.key == key)
        return slot.law;
    const auto id = static_cast<LawId>(laws_.size());
    slot = {key, id};
    law.parts.shrink_to_fit();
    laws_.push_back(std::move(law));
    if (2 * laws_.size() > known_.size())
        for (const Slot& old : std::exchange(known_, std::vector<Slot>(2 * known_.size())))
            if (old.key != 0)
                slotFor(old.key) = old;
    return id;
}

LawId LatencyLaws::addCombined(Law::Form form, Mixture parts) {
    partOfLaw_.resize(laws_.size());
    std::uint32_t kept = 0;
    for (const LawTerm part : parts) {
        std::uint32_t& index = partOfLaw_[part.law];
        if (index < kept && parts[index].law == part.law)
            parts[index].weight += part.weight;
        else
            parts[index = kept++] = part;
    }
    parts.resize(kept);
    double total = 0;
    for (const LawTerm& part : parts)
        total += part.weight;
    if (total <= 0)
        return instant;
    if (parts.size() == 1 && (form == Law::Form::Mix || total == 1))
        return parts.front().law;
    if (form == Law::Form::Mix)
        for (LawTerm& part : parts)
            part.weight /= total;
    return add({.form = form, .parts = std::move(parts)});
}

} // namespace hotlab
