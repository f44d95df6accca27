#include "app/import/zones.h"

#include <QTimeZone>

namespace hotlab {

ZoneOffset systemZone(const std::string& name) {
    const QTimeZone zone(QByteArray::fromStdString(name));
    // Qt takes any single word, such as Berlin, for a rule with no offset.
    if (!zone.isValid() ||
        (name.find('/') == std::string::npos && !QTimeZone::availableTimeZoneIds().contains(zone.id())))
        return {};
    return [zone](std::int64_t timeS) {
        return zone.offsetFromUtc(QDateTime::fromSecsSinceEpoch(timeS, QTimeZone::utc()));
    };
}

} // namespace hotlab
