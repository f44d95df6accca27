#include "model/import/tally/allowed_names.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/parse/lines.h"

#include <boost/locale/utf.hpp>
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

} // namespace

bool isAllowedName(const std::string& key) {
    return !key.empty() && key.size() <= limits::textBytes && asUtf8(key) == key;
}

void expectDecoded(std::string_view key, std::int64_t line) {
    if (key.find("\xef\xbf\xbd") != std::string_view::npos)
        throw lineError(line, cited(key) + " is not UTF-8 text; save the file as UTF-8");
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
        measurement.notes.push_back(
            fmt::format("Keys that are empty, not UTF-8 or over {} bytes were renamed, so they may land on other "
                        "shards than they really do. There are {}, and the busiest is now called {}.",
                        limits::textBytes, renamed.size(), cited(renamed.front())));
}

} // namespace hotlab
