#include "app/import/zones.h"

#include <cmath>

/// In bridge.js, and for any thread: the seconds by which a zone is ahead of UTC, or NaN.
extern "C" double hotlabZoneOffset(const char* zone, double timeS);

namespace hotlab {

ZoneOffset systemZone(const std::string& name) {
    // A browser takes BST for Dhaka and IST for Kolkata, which a log's author may well not have meant.
    const bool isAName = name.find('/') != std::string::npos || name == "UTC" || name == "GMT";
    if (!isAName || std::isnan(hotlabZoneOffset(name.c_str(), 0)))
        return {};
    return [name](std::int64_t timeS) {
        const double offsetS = hotlabZoneOffset(name.c_str(), static_cast<double>(timeS));
        return std::isnan(offsetS) ? 0 : static_cast<int>(offsetS);
    };
}

} // namespace hotlab
