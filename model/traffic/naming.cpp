#include "model/traffic/naming.h"

#include "model/base/limits.h"

#include <fmt/format.h>

namespace hotlab {

Naming namingAt(const Source& source, const Salts& salts, double timeS) {
    return {source.key().timestamp ? std::optional(periodAt(timeS, source.workload().timestampS)) : std::nullopt,
            bucketsAt(source.mitigations().bucket, timeS), salts};
}

std::string stampedKey(const std::string& key, const Naming& naming, double timestampS) {
    if (!naming.timestamp)
        return key;
    const auto last = static_cast<std::int64_t>(limits::longestS / timestampS);
    return fmt::format("{}:{:0{}}", key, *naming.timestamp, fmt::format_int(last).size());
}

void storedName(std::string& name, std::string_view key, const Naming& naming, std::int64_t bucket, const Salt& salt,
                int saltValue) {
    const auto append = [&name](std::int64_t number) {
        const fmt::format_int digits(number);
        name.append(digits.data(), digits.size());
    };
    name.clear();
    if (saltValue != unsalted && salt.position == SaltPosition::Prefix) {
        append(saltValue);
        name += salt.separator;
    }
    name += key;
    if (naming.buckets.on) {
        name += ':';
        append(bucket);
    }
    if (saltValue != unsalted && salt.position == SaltPosition::Suffix) {
        name += salt.separator;
        append(saltValue);
    }
}

std::string cacheName(std::string_view key) {
    return std::string(key) + ":cache";
}

} // namespace hotlab
