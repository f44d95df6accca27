#include "model/import/key_tally.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/lines.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cmath>
#include <fmt/format.h>
#include <set>

namespace hotlab {
namespace {

/// Bytes that are not UTF-8 become \xNN.
std::string asUtf8(const std::string& key) {
    namespace utf = boost::locale::utf;
    std::string text;
    for (auto at = key.begin(); at != key.end() && text.size() <= limits::textBytes;) {
        auto after = at;
        if (utf::is_valid_codepoint(utf::utf_traits<char>::decode(after, key.end()))) {
            text.append(at, after);
            at = after;
        } else {
            text += fmt::format("\\x{:02x}", static_cast<unsigned char>(*at++));
        }
    }
    return text;
}

bool isAllowedName(const std::string& key) {
    return !key.empty() && key.size() <= limits::textBytes && asUtf8(key) == key;
}

void renameWhereNeeded(Measurement& measurement) {
    std::set<std::string> taken;
    for (const MeasuredKey& measured : measurement.busiest)
        taken.insert(measured.key);
    std::vector<std::string> renamed;
    for (MeasuredKey& measured : measurement.busiest) {
        if (isAllowedName(measured.key))
            continue;
        const std::string whole = measured.key.empty() ? "(empty key)" : asUtf8(measured.key);
        const std::string stem(cutUtf8(whole, limits::textBytes - 8));
        measured.key = stem;
        for (int copy = 2; !taken.insert(measured.key).second; ++copy)
            measured.key = fmt::format("{}~{}", stem, copy);
        renamed.push_back(measured.key);
    }
    if (!renamed.empty())
        measurement.notes.push_back(fmt::format("Keys that are empty, not UTF-8 or over {} bytes were renamed, so they "
                                                "land on other shards than the real ones: {}, the busiest now {}.",
                                                limits::textBytes, renamed.size(), cited(renamed.front())));
}

} // namespace

void expectDecoded(std::string_view key, std::int64_t line) {
    if (key.find("\xef\xbf\xbd") != std::string_view::npos)
        throw lineError(line, cited(key) + " is not UTF-8 text; save the file as UTF-8");
}

bool KeyTally::add(std::string_view key, const Amount& amount) {
    lookedUp_ = key;
    const auto [entry, isNew] = amounts_.try_emplace(lookedUp_);
    entry->second += amount;
    sum_ += amount;
    return isNew;
}

void KeyTally::rankInto(Measurement& measurement) const {
    if (!std::isfinite(sum_.total()))
        throw InputError("its numbers are too large to add up");
    std::vector<const std::pair<const std::string, Amount>*> ranked;
    for (const auto& entry : amounts_)
        if (entry.second.total() > 0)
            ranked.push_back(&entry);
    if (ranked.empty())
        throw InputError(fmt::format("it looks like {}, but no key in it has any requests", measurement.format));
    const auto named = std::min<std::ptrdiff_t>(std::ssize(ranked), limits::importedKeys);
    std::partial_sort(ranked.begin(), ranked.begin() + named, ranked.end(), [](const auto* a, const auto* b) {
        return a->second.total() != b->second.total() ? a->second.total() > b->second.total() : a->first < b->first;
    });
    OtherKeys& others = measurement.others;
    for (const auto* entry : ranked) {
        if (std::ssize(measurement.busiest) < named) {
            measurement.busiest.push_back({entry->first, entry->second});
            continue;
        }
        others.amount += entry->second;
        others.busiest = std::max(others.busiest, entry->second.total());
        ++others.keys;
    }
    renameWhereNeeded(measurement);
}

} // namespace hotlab
